"""What an element tells of the text within it: its zone, its heading level, and whether it is hidden."""

import re
from functools import cache, lru_cache

from msgspec import Struct

from sitelore.model.document import Zone


class Context(Struct, frozen=True, cache_hash=True):
    zone: Zone = Zone.MAIN
    heading: int = 0
    hidden: bool = False
    switched: bool = False  # within a tab, menu or dialog, which a script shows on demand


_context = cache(Context)  # one object for each value, so that the walk can compare by identity
PLAIN = _context(Zone.MAIN, 0, False, False)

_ZONE_TAGS = {"header": Zone.HEADER, "nav": Zone.MENU, "aside": Zone.ASIDE, "footer": Zone.FOOTER}
_ZONE_NAMES = {
    "head": Zone.HEADER,
    "top": Zone.HEADER,
    "side": Zone.ASIDE,
    "foot": Zone.FOOTER,
    "copy": Zone.FOOTER,
}
# At the start of a class or id, so that "card-footer" and "has-sidebar" are not taken for the page's own.
_ZONE_NAME = re.compile(
    r'[" ](?:site|page|main|b|l|t)?[-_]?(head(?=er)|top(?=[-_]?bar)|side(?=bar)|foot|copy(?=right))'
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_SWITCHED = re.compile(
    "tab(?!le)|menu|nav|modal|popup|pop-up|dialog|drop|collaps|accordion|spoiler|toggle|slide|carousel|tooltip"
    "|form|alert|cookie|load|mobile|sr-only|screen-?reader|visually|skip|logo|itemprop|itemscope|vcard|aria-|role="
    "|testimonial|review|rotat|faq|answer|success|error|gm-style|ymaps"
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
    if name == "body":  # its classes describe the layout: "sidebar-left", "header-fixed"
        return outer
    attributes = attributes.lower()
    zone = outer.zone
    if name in ("main", "article"):
        zone = Zone.MAIN if zone != Zone.FOOTER else zone
    elif zone != Zone.FOOTER:
        named = _ZONE_NAME.search(attributes)
        zone = _ZONE_TAGS.get(name) or (_ZONE_NAMES[named[1]] if named else zone)
    hidden, switched = outer.hidden, outer.switched
    if not switched and not hidden:
        switched = name in ("nav", "form", "dialog", "details") or bool(_SWITCHED.search(attributes))
        hidden = (
            not switched
            and ("style=" in attributes or "hidden=" in attributes)
            and _conceals(name, attributes)
        )
    return _context(zone, _HEADINGS.get(name, outer.heading), hidden, switched)


def _conceals(name: str, attributes: str) -> bool:
    if _OUT_OF_SIGHT.search(attributes) or (name in ("p", "span", "a") and _NO_SIZE.search(attributes)):
        return True
    if "background" in attributes:
        colours = {role: _COLOUR_NAMES.get(value, value) for role, value in _COLOUR.findall(attributes)}
        if len(colours) == 2 and colours["color"] == colours["background"]:
            return True
    return bool(_NOT_DISPLAYED.search(attributes)) and not _HANDLE.search(attributes)
