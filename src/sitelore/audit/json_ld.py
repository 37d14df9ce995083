"""Checks that a page's JSON-LD parses, and that each thing in it has what its type needs."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from sitelore.document.layout import tidy
from sitelore.document.urls import page_key

_WRAPPER = re.compile(r"(?:/\*|//)?\s?(?:<!\[CDATA\[|\]\]>)(?:\s?\*/)?|<!--|-->")
_AROUND_AN_ERROR = 50  # characters
_MAX_FAULTS = 5
_REFERENCE = 4  # properties, with the @id, @type and @context

Node = dict[str, Any]


def check_json_ld(scripts: list[str], key: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The text around the first error, and each incomplete type with what it lacks. `key` is the page's."""
    error, nodes = "", dict[object, Node]()
    for script in scripts:
        try:
            for node in _nodes(_load(script)):
                nodes.setdefault(str(node.get("@id", len(nodes))), {}).update(node)
        except json.JSONDecodeError as failure:
            start = max(failure.pos - _AROUND_AN_ERROR, 0)
            error = error or tidy(failure.doc[start : failure.pos + _AROUND_AN_ERROR]) or "…"
    lacking = (_lacks(node) for node in nodes.values() if not _is_reference(node, key))
    return error, tuple(dict.fromkeys(filter(None, lacking)))[:_MAX_FAULTS]


@cache
def needs() -> dict[str, tuple[str, ...]]:
    """The properties without which search engines do not use a thing, by its schema.org type."""
    lines = Path(__file__).with_name("schema_types.txt").read_text("utf-8").splitlines()
    rows = (line.split(": ") for line in lines if line and line[0] != "#")
    return {kind: tuple(properties.split()) for properties, kinds in rows for kind in kinds.split()}


def _load(script: str) -> Any:
    """Readers forgive CDATA around it and line breaks in its strings. An empty one is left for a script."""
    with suppress(RecursionError):
        with suppress(ValueError):
            return msgspec.json.decode(script)
        return json.loads(_WRAPPER.sub("", script).strip() or "[]", strict=False, parse_int=float)
    return []


def _nodes(value: Any) -> Iterator[Node]:
    """Those at the top, each with its context. What stands inside them is often a mere mention."""
    for top in value if isinstance(value, list) else [value]:
        if isinstance(top, dict):
            graph = top.get("@graph", top)
            for node in graph if isinstance(graph, list) else [graph]:
                if isinstance(node, dict):
                    yield {"@context": top.get("@context"), **node}


def _is_reference(node: Node, key: str) -> bool:
    """Whether the node only refers to one that is described elsewhere, or adds to it."""
    name = str(node.get("@id", ""))
    return page_key(name) != key if name.startswith("http") else bool(name) and len(node) <= _REFERENCE


def _lacks(node: Node) -> tuple[str, str] | None:
    kinds = node.get("@type")
    if not kinds and node.get("name") and "schema.org" in str(node["@context"]) and "@id" not in node:
        return "", "@type"
    for written in kinds if isinstance(kinds, list) else [kinds]:
        if (kind := str(written).rpartition("/")[2]) in needs():
            required = dict.fromkeys(("@context", *needs()[kind]))
            if missing := [name for name in required if _is_blank(node.get(name))]:
                return kind, ", ".join(missing)
    return None


def _is_blank(value: Any) -> bool:
    """A plugin that was never set up writes an address with its type and empty parts."""
    if isinstance(value, dict):
        return not any(part for name, part in value.items() if name != "@type")
    return not value
