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
)
_OUT_OF_SIGHT = re.compile(
    r"(?:text-indent|left|top)\s*:\s*-\d{4}|font-size\s*:\s*[12]px|height\s*:\s*[01](?:px)?\s*;.{0,80}overflow\s*:\s*hidden"
)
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
            not switched and ("style=" in attributes or "hidden=" in attributes) and _conceals(attributes)
        )
    return _context(zone, _HEADINGS.get(name, outer.heading), hidden, switched)


def _conceals(attributes: str) -> bool:
    if _OUT_OF_SIGHT.search(attributes):
        return True
    return bool(_NOT_DISPLAYED.search(attributes)) and not _HANDLE.search(attributes)
