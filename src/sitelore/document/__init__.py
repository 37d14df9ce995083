"""From a page's bytes to its blocks of text, links and declared tags."""

from sitelore.document.encoding import decode
from sitelore.document.parser import parse

__all__ = ["decode", "parse"]
