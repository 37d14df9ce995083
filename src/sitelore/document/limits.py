"""Keeps from the HTML parser the few shapes on which its time or memory grows with the square of a page."""

import re
from collections import Counter

from sitelore.model.errors import SiteloreError

MAX_DEPTH = 5000
MAX_ATTRIBUTES = 5000
# Smaller pages take a second or two at worst, and checking them all would slow a scan by a tenth.
_LONG_PAGE = 150_000  # characters
_MANY_TAGS, _TAGS_WORTH_COPYING = 15_000, 4000

_SCRIPT = r"script\b[^<>]*+>(?:[^<]++|<(?!/script))*+"  # its comparisons and strings only look like tags
_ATTRIBUTE = r"""[^\s<>=]*+(?:=(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+\s*+(?=[^<>])"""
_CROWDED_TAG = re.compile(rf"<(?:{_SCRIPT}|([a-zA-Z])(?:{_ATTRIBUTE}){{{MAX_ATTRIBUTES}}})")
_TAG = re.compile(rf"<(?:{_SCRIPT}|(/?)([a-z][^\s/<>]*+)[^<>]*?(/?)>)")
_NEVER_NESTED = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track"),
    *("wbr", "a", "dd", "dt", "li", "option", "p"),
}
_CELLS = ("td", "th", "tr")
# The parser reopens each unclosed one of these in every later block. A span is closed once.
_FORMATTING = re.compile(r"<(/?)(?:b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\s/>])", re.I)
# Each option makes it look at all the others. A list's text is not read anyway.
_OPTION = re.compile(r"</?option\b[^<>]*+>", re.I)


def within_limits(html: str) -> str:
    """HTML with the same text that parses in linear time. Raises if the page is past a limit."""
    if len(html) > _LONG_PAGE and any(_CROWDED_TAG.findall(html)):
        raise SiteloreError(f"a tag has over {MAX_ATTRIBUTES:,} attributes")
    tags = html.count("<")
    if tags > _MANY_TAGS:
        if _is_too_deep(html):
            raise SiteloreError(f"tags are nested over {MAX_DEPTH:,} deep")
        html = _OPTION.sub(" ", html)
    return _FORMATTING.sub(r"<\1span", html) if tags > _TAGS_WORTH_COPYING else html


def _is_too_deep(html: str) -> bool:
    stack: list[str] = []
    opened: Counter[str] = Counter()
    for closes, name, is_empty in _TAG.findall(html.lower()):
        if not name or name in _NEVER_NESTED or (is_empty and opened["svg"]):
            continue
        # A cell or a row ends the one before it, with whatever was left open there.
        if closes or (name in _CELLS and opened[name] >= opened["table"]):
            count = opened[name]
            while count and opened[name] == count:
                opened[stack.pop()] -= 1
        if not closes:
            stack.append(name)
            opened[name] += 1
            if len(stack) > MAX_DEPTH:
                return True
    return False
