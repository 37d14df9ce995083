"""Reads the organisations and places that JSON-LD, microdata and hCard describe."""

import json
import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import Any

from resiliparse.parse.html import ElementNode, HTMLTree

from sitelore.document.layout import tidy
from sitelore.document.maps import as_point
from sitelore.model.document import Entity

_MAX_ENTITIES = 50
_MAX_DEPTH = 12
_MAX_LEVELS = 30  # of elements between an item and its property
# What stands in these types, or under these properties, is somebody else's.
_OTHERS_TYPES = re.compile(
    "Event|Review|ItemList|ListItem|JobPosting|Offer|Product|Listing|Residence|Trip|Festival"
)
_NOT_FOLLOWED = {
    *("about", "alumniOf", "birthPlace", "contentLocation", "event", "events", "funder", "itemReviewed"),
    *("memberOf", "mentions", "review", "sponsor"),
    *("address", "areaServed", "geo", "serviceArea"),  # read as parts of the entity that has them
}
_ADDRESS_PARTS = {
    "street": ("streetAddress", "street-address"),
    "locality": ("addressLocality", "locality"),
    "region": ("addressRegion", "region"),
    "postcode": ("postalCode", "postal-code"),
    "country": ("addressCountry", "country-name"),
}


def find_entities(tree: HTMLTree, html: str, json_ld: Iterable[str]) -> tuple[Entity, ...]:
    entities = [entity for script in json_ld for entity in _walk(_load(script), "json-ld", True, 0)]
    if tree.document and "itemprop" in html and ("streetAddress" in html or "addressLocality" in html):
        for scope in tree.document.query_selector_all("[itemscope]:not([itemprop])")[:_MAX_ENTITIES]:
            entities += _walk(_item(scope, 0), "microdata", True, 0)
    if tree.document and "locality" in html:
        entities += map(_hcard, tree.document.query_selector_all(".adr, .h-adr")[:_MAX_ENTITIES])
    return tuple(dict.fromkeys(entities))[:_MAX_ENTITIES]


def _load(script: str) -> Any:
    try:
        return json.loads(script, strict=False)
    except (ValueError, RecursionError):
        return None


def _text(value: Any) -> str:
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict):
        value = value.get("name")
    # A JSON escape can spell half a surrogate pair, which no encoder takes.
    return (
        tidy(unescape(str(value)).encode(errors="ignore").decode())[:200]
        if isinstance(value, str | int)
        else ""
    )


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _walk(node: Any, syntax: str, is_owner: bool, depth: int) -> Iterator[Entity]:
    if depth > _MAX_DEPTH:
        return
    if isinstance(node, list):
        for item in node:
            yield from _walk(item, syntax, is_owner, depth + 1)
    elif isinstance(node, dict):
        kind = _text(node.get("@type")).rpartition("/")[2]
        is_owner = is_owner and (kind == "EventVenue" or not _OTHERS_TYPES.search(kind))
        yield from _described(node, syntax, kind, is_owner)
        for name, value in node.items():
            if name not in _NOT_FOLLOWED:
                yield from _walk(value, syntax, is_owner, depth + 1)


def _described(node: dict[str, Any], syntax: str, kind: str, is_owner: bool) -> Iterator[Entity]:
    addresses = [node] if kind == "PostalAddress" else _as_list(node.get("address"))
    geo = node.get("geo")
    point = as_point(geo.get("latitude"), geo.get("longitude")) if isinstance(geo, dict) else None
    if not (addresses or point or kind.endswith(("Organization", "Business", "Corporation", "Store"))):
        return
    for address in addresses[:_MAX_ENTITIES] or [{}]:
        parts = address if isinstance(address, dict) else {"streetAddress": address}
        yield Entity(
            syntax,
            kind,
            is_owner,
            name=_text(node.get("name") or node.get("legalName")),
            url=_text(node.get("url")),
            phone=_text(node.get("telephone")),
            point=point,
            area_served=tuple(filter(None, map(_text, _as_list(node.get("areaServed"))[:_MAX_ENTITIES]))),
            **{part: _text(parts.get(names[0])) for part, names in _ADDRESS_PARTS.items()},
        )


def _item(scope: ElementNode, depth: int) -> dict[str, Any]:
    """A microdata item in the shape of JSON-LD."""
    item: dict[str, Any] = {"@type": scope.getattr("itemtype")}
    pending = [(child, 1) for child in scope.children[:]][::-1]
    while pending:
        element, level = pending.pop()
        name = element.getattr("itemprop")
        if element.hasattr("itemscope"):
            if name and name not in item and depth < _MAX_DEPTH:
                item[name] = _item(element, depth + 1)
        elif name or element.query_selector("[itemprop]"):
            if name and name not in item:
                item[name] = element.getattr("content") or element.text
            if level < _MAX_LEVELS:
                pending += [(child, level + 1) for child in element.children[:]][::-1]
    return item


def _hcard(card: ElementNode) -> Entity:
    found = {
        part: card.query_selector(f".{names[1]}, .p-{names[1]}") for part, names in _ADDRESS_PARTS.items()
    }
    parts: dict[str, Any] = {part: _text(element.text) for part, element in found.items() if element}
    return Entity("hcard", **parts)
