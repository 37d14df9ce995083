"""The scripts and the data that stand in a page itself, each brought to the shape of plain JSON or code."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from resiliparse.parse.html import ElementNode

HOLDERS = "script, template, [data-page], [data-props], [data-react-props], astro-island"
_PROPS = ("data-page", "data-props", "data-react-props", "props")
_MAX_CODE = 5 * 2**20  # characters, of all of a page's scripts
_SHORT_VALUE = 200
_NAME = re.compile(r"\s*(?:(?:var|let|const) |\(?self\.|window\.)?([\w$]{4,40})(?:\.push|\s*=)")
_FLIGHT = re.compile(r'self\.__next_f\.push\(\[1,\s*"(.*)"\]\)', re.DOTALL)
_FLIGHT_TEXT = re.compile(r'(?<![^\n])\w{1,8}:T[\da-f]+,(.*?)(?=[\da-f]{1,3}:[A-Z]{0,2}[\[{"]|\Z)', re.DOTALL)
_MARKUP = re.compile(r"\s*<[a-zA-Z]")
_TEMPLATE_TAG = re.compile(r"</?template\b[^<>]*>")
_JSX_TEXT = re.compile(r"(?<![=\s-])>([^<>{}=]*+)(?=<[/a-zA-Z]|\{)")


def inline_code(holders: Iterable[ElementNode]) -> Iterator[tuple[str, str]]:
    """The name and the code of each script, and of each attribute that holds a component's data."""
    left, flight = _MAX_CODE, []
    for element in holders:
        if element.tag == "template":
            yield "<template>", json.dumps(_TEMPLATE_TAG.sub("", (element.html or "")[:_MAX_CODE]))
            continue
        if element.tag != "script":
            yield from ((name, element[name][:_MAX_CODE]) for name in _PROPS if element.hasattr(name))
            continue
        kind, code = element.getattr("type") or "", (element.text or "")[:left]
        left -= len(code)
        if piece := _FLIGHT.match(code):
            flight.append(piece[1])
        elif code and "ld+json" not in kind:
            named = _NAME.match(code)
            name = element.id or element.getattr("data-name") or (named[1] if named else "<script>")
            yield name.replace("/", " ")[:40], as_plain_code(code, f"{name} {kind}")
    if flight:
        yield "__next_f", _joined_flight(flight)


def as_plain_code(code: str, name: str) -> str:
    """`name` is a file's URL, or a script's id and type."""
    if "__NUXT_DATA__" in name or "_payload.json" in name:
        return _inflated(code)
    if name.endswith(("babel", "jsx")):  # the text between tags becomes literals, as when it is compiled
        return _JSX_TEXT.sub(lambda text: f"> children:{json.dumps(' '.join(text[1].split()))} ", code)
    return json.dumps(code) if _MARKUP.match(code) else code  # a template


def _joined_flight(pieces: list[str]) -> str:
    """Next.js cuts its stream at any point. Its rows are JSON, but for long texts, which stand bare."""
    try:
        stream: str = json.loads(f'"{"".join(pieces)}"', strict=False)
    except ValueError:
        return ""
    return _FLIGHT_TEXT.sub(lambda text: f'{{"children":{json.dumps(text[1])}}}\n', stream)


def _inflated(code: str) -> str:
    """Nuxt lists every value once, and its objects hold indexes into that list."""
    used: set[int] = set()

    def value(index: Any) -> Any:
        if not isinstance(index, int) or not 0 <= index < len(values) or index in used:
            return None
        item = values[index]
        if isinstance(item, dict | list) or len(str(item)) > _SHORT_VALUE:
            used.add(index)  # so a cycle ends, and the result stays in proportion
        if isinstance(item, dict):
            return {key: value(each) for key, each in item.items()}
        return list(map(value, item)) if isinstance(item, list) else item

    with suppress(ValueError, RecursionError):
        if isinstance(values := json.loads(code), list):
            return json.dumps(value(0))
    return code
