"""Whether an element hides the text within it from every reader."""

import re
from functools import lru_cache

from msgspec import Struct


class Context(Struct, frozen=True, cache_hash=True):
    hidden: bool = False
    switched: bool = False  # within a tab, menu or dialog, which a script shows on demand


PLAIN = Context()

_SWITCHED = re.compile(
    "tab(?!le)|menu|nav|modal|popup|pop-up|dialog|drop|collaps|accordion|spoiler|toggle|slide|carousel|tooltip"
    "|form|load|alert|cookie|mobile|sr-only|screen-?reader|visually|skip|logo"
    "|itemprop|itemscope|vcard|aria-|role=|testimonial|review|rotat|faq|answer|success|error|gm-style|ymaps"
)
_OUT_OF_SIGHT = re.compile(
    r"(?:text-indent|left|top)\s*:\s*-(?:999|\d{4})|font-size\s*:\s*[12]p[xt]"
    r"|(?<!-)height\s*:\s*[01](?:px)?\s*;.{0,80}overflow\s*:\s*hidden"
    r'|overflow\s*:\s*hidden.{0,80}(?<!-)height\s*:\s*[01](?:px)?\s*[;"]'
)
# On a wrapper this only closes the gaps between its children, which set a size of their own.
_NO_SIZE = re.compile(r'font-size\s*:\s*0(?:px|pt|em)?\s*[;"]')
_COLOUR = re.compile(r'(background|(?<!-)color)(?:-color)?\s*:\s*(#\w{3,6}|white|black)\s*[;"]')
_COLOUR_NAMES = {"white": "#ffffff", "#fff": "#ffffff", "black": "#000000", "#000": "#000000"}
_NOT_DISPLAYED = re.compile(r'display\s*:\s*none|visibility\s*:\s*hidden|(?:^| )hidden="')
_HANDLE = re.compile(r'(?:^| )(?:id|data-[\w-]+)="')  # by which a script can show it


@lru_cache(maxsize=8192)
def context_within(outer: Context, name: str, attributes: str) -> Context:
    # The body's classes describe the layout, such as "menu-left", and a script uncovers it once loaded.
    if outer != PLAIN or name in ("html", "body"):
        return outer
    attributes = attributes.lower()
    if name in ("nav", "form", "dialog", "details") or _SWITCHED.search(attributes):
        return Context(switched=True)
    return Context(hidden=_conceals(name, attributes))


def _conceals(name: str, attributes: str) -> bool:
    if _OUT_OF_SIGHT.search(attributes) or (name in ("p", "span", "a") and _NO_SIZE.search(attributes)):
        return True
    if "background" in attributes:
        colours = {role: _COLOUR_NAMES.get(value, value) for role, value in _COLOUR.findall(attributes)}
        if len(colours) == 2 and colours["color"] == colours["background"]:
            return True
    return bool(_NOT_DISPLAYED.search(attributes)) and not _HANDLE.search(attributes)
