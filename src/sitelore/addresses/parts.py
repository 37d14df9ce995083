"""Gathers the tokens of a decoded span into the written parts of an address."""

from typing import NamedTuple

from sitelore.addresses.conventions import LanguageSettings
from sitelore.addresses.hmm import Span
from sitelore.addresses.tokens import Tokens

_OPENING = {"»": "«", ")": "(", '"': '"'}


class Reading(NamedTuple):
    """What the model read, before any check."""

    parts: dict[str, str]  # by the first half of a role: "street" for "street.type"
    roles: tuple[str, ...]
    symbols: list[str]
    previous_symbol: str  # these two are of the tokens around the address; "" where there is none
    next_symbol: str
    start: int
    end: int
    probability: float  # that the anchor is inside an address, given its left and right contexts
    settings: LanguageSettings

    def classes_of(self, part: str) -> list[str]:
        pairs = zip(self.roles, self.symbols, strict=True)
        return [symbol[1:] for role, symbol in pairs if role.partition(".")[0] == part]


def read_span(text: str, tokens: Tokens, span: Span, settings: LanguageSettings) -> Reading:
    runs: list[tuple[str, int, int]] = []
    for index, role in enumerate(span.roles, span.first):
        part = role.partition(".")[0]
        if runs and runs[-1][0] == part:
            runs[-1] = part, runs[-1][1], index
        else:
            runs.append((part, index, index))
    parts: dict[str, str] = {}
    end = 0
    for part, first, last in runs:
        start, end = tokens.starts[first], tokens.end(last)
        following = text[end : end + 1]
        if following == ".":
            end += _is_abbreviated(part, tokens, last, last < runs[-1][2])
        elif following in _OPENING:
            end += _OPENING[following] in text[start:end]
        written = text[start:end] if first == last else " ".join(text[start:end].split())
        if part not in parts:
            parts[part] = written
        elif part in ("street", "building", "unit"):  # "Большой проспект Петроградской стороны"
            parts[part] += f" {written}" if part == "street" else f", {written}"
    first, after = span.first, span.first + len(span.roles)
    return Reading(
        parts,
        span.roles,
        tokens.symbols[first:after],
        tokens.symbols[first - 1] if first else "",
        tokens.symbols[after] if after < len(tokens.symbols) else "",
        tokens.starts[first],
        end,
        span.probability,
        settings,
    )


def _is_abbreviated(part: str, tokens: Tokens, last: int, more_follows: bool) -> bool:
    """Whether the full stop after a part is its own: "Main St.", "Hauptstr.", "Тверская обл."."""
    is_marker = tokens.symbols[last].startswith(("letter", "marker", "compound"), 1)
    if part == "region":
        return more_follows and (is_marker or tokens.words[last].rpartition(" ")[2].islower())
    return part == "street" and is_marker and (more_follows or len(tokens.words[last]) < 3)
