"""From a page's bytes to its blocks of text, links and declared tags."""

from sitelore.document.parser import decode, parse

__all__ = ["decode", "parse"]
