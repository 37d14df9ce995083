"""Profiles as RDF, in JSON-LD and in Turtle. Both say the same."""

from collections.abc import Callable, Iterable
from typing import Any, BinaryIO

import msgspec

from sitelore.export.schema_org import Node, site_nodes
from sitelore.export.text import write_json_list
from sitelore.model.profile import Profile

_VOCABULARY = "http://schema.org/"  # what the context at https://schema.org expands to
_LINKS = ("url", "sameAs")
# Inline, so that readers need no network.
_CONTEXT = {"@vocab": _VOCABULARY} | {name: {"@type": "@id"} for name in _LINKS}


def write_json_ld(profiles: Iterable[Profile], out: BinaryIO) -> None:
    nodes = (node for profile in profiles for node in site_nodes(profile))
    write_json_list({"@context": _CONTEXT}, "@graph", nodes, out)


def write_turtle(
    profiles: Iterable[Profile], out: BinaryIO, nodes_of: Callable[[Profile], list[Node]] = site_nodes
) -> None:
    out.write(f"@prefix schema: <{_VOCABULARY}> .\n".encode())
    described: set[str] = set()  # places, so at most the size of the gazetteer
    for profile in profiles:
        places: list[Node] = []
        for node in nodes_of(profile):
            out.write(_statement(node, places))
        for place in places:  # grows by their points
            if (name := f"{place['@id']} {place.get('name')}") not in described:
                described.add(name)
                out.write(_statement(place, places))


def _statement(node: Node, referred: list[Node]) -> bytes:
    """The nodes within it that have URIs are added to `referred`, to get statements of their own."""
    return f"\n{_reference(node['@id'])}\n    {_predicates(node, referred, 1)} .\n".encode()


def _predicates(node: Node, referred: list[Node], depth: int) -> str:
    lines = [f"a {', '.join(f'schema:{kind}' for kind in _as_list(node['@type']))}"]
    for name, value in node.items():
        if name in _LINKS:
            lines.append(f"schema:{name} {', '.join(map(_reference, _as_list(value)))}")
        elif name[0] != "@":
            terms = (_term(each, referred, depth) for each in _as_list(value))
            lines.append(f"schema:{name} {', '.join(terms)}")
    return f" ;\n{'    ' * depth}".join(lines)


def _term(value: Node | str | float, referred: list[Node], depth: int) -> str:
    if isinstance(value, str):
        return msgspec.json.encode(value).decode()  # every escape of JSON is one of Turtle
    if not isinstance(value, dict):
        return f"{value:.6f}".rstrip("0") + "e0"  # with an exponent it is a double, as in JSON-LD
    if "@id" not in value:
        indent = "    " * depth
        return f"[\n{indent}    {_predicates(value, referred, depth + 1)}\n{indent}]"
    if "@type" in value:
        referred.append(value)
    return _reference(value["@id"])


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _reference(uri: str) -> str:
    return uri if uri.startswith("_:") else f"<{uri}>"
