"""Profiles in the formats that other tools read."""

from sitelore.export.formats import FORMATS, format_of, write

__all__ = ["FORMATS", "format_of", "write"]
