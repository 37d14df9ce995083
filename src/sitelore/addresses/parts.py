"""Gathers the tokens of a decoded span into the written parts of an address."""

import re
from typing import NamedTuple

from sitelore.addresses.hmm import Span
from sitelore.addresses.tokens import Tokens

_CLOSING = {"«": "»", "(": ")", '"': '"'}
_BLANKS = re.compile(r"\s+")


class Reading(NamedTuple):
    """What the model read, before any check."""

    parts: dict[str, str]  # by the first half of a role: "street" for "street.type"
    roles: tuple[str, ...]
    symbols: list[str]
    start: int
    end: int
    probability: float  # that the anchor is inside an address, given its left and right contexts

    def classes_of(self, part: str) -> list[str]:
        pairs = zip(self.roles, self.symbols, strict=True)
        return [symbol[1:] for role, symbol in pairs if role.partition(".")[0] == part]


def read_span(text: str, tokens: Tokens, span: Span) -> Reading:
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
        written = text[start:end]
        if not written.isalnum():
            end += _closes(written, text[end : end + 1], tokens.symbols[last], part)
            written = _BLANKS.sub(" ", text[start:end])
        if part not in parts:
            parts[part] = written
        elif part in ("street", "building", "unit"):  # "Большой проспект Петроградской стороны"
            parts[part] += f" {written}" if part == "street" else f", {written}"
    symbols = tokens.symbols[span.first : span.first + len(span.roles)]
    return Reading(parts, span.roles, symbols, tokens.starts[span.first], end, span.probability)


def _closes(written: str, following: str, last_symbol: str, part: str) -> bool:
    """Whether the sign after a part belongs to it: a closing quote, or the full stop of an abbreviation."""
    if following == ".":
        last_word = written.rpartition(" ")[2].rpartition("-")[2]
        is_short = len(last_word) < 5 and last_symbol.startswith(("letter", "marker"), 1)
        return part in ("street", "region") and (is_short or written.lower().endswith("str"))
    return any(following == closing and opening in written for opening, closing in _CLOSING.items())
