"""Reads the organisations and places that JSON-LD, microdata and hCard describe."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from resiliparse.parse.html import ElementNode, HTMLTree

from sitelore.document.layout import tidy
from sitelore.document.maps import Point, as_point
from sitelore.model.document import Entity

_MAX_ENTITIES = 50
_MAX_DEPTH = 12
_MAX_LINES = 8  # of one address, and of the elements that an item borrows
_MAX_LEVELS = 30  # of elements between an item and its property
# What stands in these types, or under these properties, is somebody else's.
_OTHERS_TYPES = re.compile(
    "Event|Review|ItemList|ListItem|JobPosting|Offer|Product|Listing|Residence|Trip|Festival"
)
_NOT_FOLLOWED = {
    *("about", "alumniOf", "birthPlace", "contentLocation", "event", "events", "funder", "itemReviewed"),
    *("memberOf", "mentions", "review", "sponsor", "spatial", "spatialCoverage", "containedInPlace"),
    *("creator", "parentOrganization"),
    *("address", "areaServed", "geo", "serviceArea"),  # read as parts of the entity that has them
}
_AREAS = ("City", "State", "Country", "AdministrativeArea")  # their point is nobody's door
_NAMED_KINDS = ("Organization", "Business", "Corporation", "Store", "WebSite")
_CALLED = ("Person", "ContactPoint", "")  # a phone alone does not make these a firm
_JSON = json.JSONDecoder(strict=False)
_JSON_START = re.compile(r'\{\s*"')
_SLIPS = re.compile(r"(?<!\S)//.*|,(?=\s*+[]}])")  # what JavaScript allows and JSON does not
_MICRODATA_OF_A_PLACE = ("streetAddress", "addressLocality", 'prop="latitude')
_ADDRESS_PARTS = {
    "street": ("streetAddress", "street-address"),
    "locality": ("addressLocality", "locality"),
    "region": ("addressRegion", "region"),
    "postcode": ("postalCode", "postal-code"),
    "country": ("addressCountry", "country-name"),
}


def find_entities(tree: HTMLTree, html: str, json_ld: Iterable[str]) -> tuple[Entity, ...]:
    entities = [entity for script in json_ld for entity in _walk(_load(script), "json-ld", True, 0)]
    if tree.document and "itemprop" in html and any(mark in html for mark in _MICRODATA_OF_A_PLACE):
        named = tree.document.query_selector_all("[id]")[:] if "itemref" in html else []
        by_id = {element.id or "": element for element in reversed(named)}
        for scope in tree.document.query_selector_all("[itemscope]:not([itemprop])")[:_MAX_ENTITIES]:
            entities += _walk(_item(scope, by_id, 0), "microdata", True, 0)
    if tree.document and "locality" in html:
        entities += map(_hcard, tree.document.query_selector_all(".adr, .h-adr")[:_MAX_ENTITIES])
    return tuple(dict.fromkeys(entities))[:_MAX_ENTITIES]


def _load(script: str) -> list[Any]:
    return _objects_in(script) or _objects_in(_SLIPS.sub("", script))


def _objects_in(script: str) -> list[Any]:
    """The script's JSON objects, whatever stands around them: CDATA, a comment, a semicolon."""
    values, position = [], 0
    with suppress(ValueError, RecursionError):
        while start := _JSON_START.search(script, position):
            value, position = _JSON.raw_decode(script, start.start())
            values.append(value)
    return values


def _text(value: Any) -> str:
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict):
        value = value.get("name") or value.get("@value")
    # A JSON escape can spell half a surrogate pair, which no encoder takes.
    return (
        tidy(unescape(str(value)).encode(errors="ignore").decode())[:200]
        if isinstance(value, str | int)
        else ""
    )


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(_text, _as_list(value)[:_MAX_ENTITIES])))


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
    addresses: list[Any] = [node] if kind == "PostalAddress" else _as_list(node.get("address"))
    if addresses and all(isinstance(line, str) for line in addresses) and not _are_whole(addresses):
        addresses = [", ".join(addresses)]
    point = next(filter(None, map(_point, (*_as_list(node.get("geo")), node))), None)
    desks = [each.get("telephone") for each in _as_list(node.get("contactPoint")) if isinstance(each, dict)]
    phone = "" if kind in _CALLED and not addresses else _text(node.get("telephone") or desks)
    if kind in _AREAS or not (addresses or point or phone or kind.endswith(_NAMED_KINDS)):
        return
    for address in addresses[:_MAX_ENTITIES] or [{}]:
        written = address if isinstance(address, dict) else {"streetAddress": address}
        parts = {part: _text(written.get(names[0])) for part, names in _ADDRESS_PARTS.items()}
        parts["street"] = ", ".join(_texts(written.get("streetAddress"))[:_MAX_LINES])
        yield Entity(
            syntax,
            kind,
            is_owner,
            name=_text(node.get("name") or node.get("legalName")),
            url=_text(node.get("url")),
            phone=phone,
            point=point,
            area_served=_texts(node.get("areaServed")),
            legal_name=_text(node.get("legalName")),
            same_as=_texts(node.get("sameAs")),
            tax_ids=_texts([node.get("vatID"), node.get("taxID")]),
            **parts,
        )


def _are_whole(addresses: list[str]) -> bool:
    """Whether a list of strings holds several addresses, and not the lines of one."""
    return all("," in address for address in addresses)


def _point(node: Any) -> Point | None:
    if not isinstance(node, dict) or "latitude" not in node:
        return None
    return as_point(*(next(iter(_as_list(node.get(axis))), 0) for axis in ("latitude", "longitude")))


def _item(scope: ElementNode, by_id: dict[str, ElementNode], depth: int) -> dict[str, Any]:
    """A microdata item in the shape of JSON-LD."""
    item: dict[str, Any] = {"@type": scope.getattr("itemtype")}
    references = (scope.getattr("itemref") or "").split()[:_MAX_LINES]
    borrowed = [by_id[name] for name in references if name in by_id]
    by_id = {} if depth and borrowed else by_id  # or items that borrow each other would never end
    pending = [(child, 1) for child in (*scope.children[:], *borrowed)][::-1]
    while pending:
        element, level = pending.pop()
        name = element.getattr("itemprop")
        if element.hasattr("itemscope"):
            if name and name not in item and depth < _MAX_DEPTH:
                item[name] = _item(element, by_id, depth + 1)
        elif name or element.query_selector("[itemprop]"):
            if name and (name not in item or name == "streetAddress"):  # a street may take several lines
                item[name] = [*_as_list(item.get(name)), element.getattr("content") or element.text]
            if level < _MAX_LEVELS:
                pending += [(child, level + 1) for child in element.children[:]][::-1]
    return item


def _hcard(card: ElementNode) -> Entity:
    found = {
        part: card.query_selector(f".{names[1]}, .p-{names[1]}") for part, names in _ADDRESS_PARTS.items()
    }
    parts: dict[str, Any] = {part: _text(element.text) for part, element in found.items() if element}
    return Entity("hcard", **parts)
