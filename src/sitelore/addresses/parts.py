"""Gathers the tokens of a decoded span into the written parts of an address."""

from math import exp
from typing import NamedTuple

from sitelore.addresses.conventions import LanguageSettings
from sitelore.addresses.hmm import Span
from sitelore.addresses.tokens import Tokens

_EVEN_ODDS, _TEMPERATURE = 0.0, 2.0
_SURROUNDINGS, _LONGEST_INTERRUPTION = 12, 25  # characters
_OPENING = {"»": "«", ")": "(", '"': '"', "“": "„", "”": "„"}


class Reading(NamedTuple):
    """What the model read, before any check."""

    parts: dict[str, str]  # by the first half of a role: "street" for "street.type"
    roles: tuple[str, ...]
    symbols: list[str]
    previous_symbol: str  # these two are of the tokens around the address; "" where there is none
    next_symbol: str
    before: str  # a few characters on either side
    after: str
    start: int
    end: int
    log_odds: float  # that the anchor is inside an address, given its left and right contexts
    settings: LanguageSettings

    @property
    def confidence(self) -> float:
        """The model takes tokens for independent witnesses, so its odds are too sure, and are tempered."""
        return 1 / (1 + exp((_EVEN_ODDS - self.log_odds) / _TEMPERATURE))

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
    city_start = None
    end = 0
    for part, first, last in runs:
        start, end = tokens.starts[first], tokens.end(last)
        following = text[end : end + 1]
        if following == ".":
            end += _is_abbreviated(part, tokens, last, last < runs[-1][2])
        elif following in _OPENING:
            end += _OPENING[following] in text[start:end]
        written = text[start:end] if first == last else " ".join(text[start:end].split())
        if part == "suburb" and city_start is not None and tokens.symbols[first][0] == " ":
            parts["city_and_suburb"] = text[city_start:end]  # they may be one name
        city_start = start if part == "city" else None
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
        text[max(tokens.starts[first] - _SURROUNDINGS, 0) : tokens.starts[first]],
        text[end : end + _SURROUNDINGS],
        tokens.starts[first],
        end,
        span.log_odds,
        settings,
    )


def rejoined(readings: list[Reading]) -> list[Reading]:
    """Joins a street to the postcode and town just after it, where something unforeseen stands between."""
    whole: list[Reading] = []
    for reading in readings:
        first = whole[-1] if whole and reading.start - whole[-1].end <= _LONGEST_INTERRUPTION else None
        is_last_line = {"postcode", "city"} <= reading.parts.keys() and {
            "street",
            "house",
            "po_box",
        }.isdisjoint(reading.parts)
        if (
            first
            and is_last_line
            and "street" in first.parts
            and {"postcode", "city"}.isdisjoint(first.parts)
        ):
            reading = whole.pop()._replace(
                parts=first.parts | reading.parts,
                roles=first.roles + reading.roles,
                symbols=first.symbols + reading.symbols,
                next_symbol=reading.next_symbol,
                after=reading.after,
                end=reading.end,
                log_odds=first.log_odds + reading.log_odds,
            )
        whole.append(reading)
    return whole


def _is_abbreviated(part: str, tokens: Tokens, last: int, more_follows: bool) -> bool:
    """Whether the full stop after a part is its own: "Main St.", "Hauptstr.", "Тверская обл."."""
    is_marker = tokens.symbols[last].startswith(("letter", "marker", "compound"), 1)
    if part == "region":
        return more_follows and (is_marker or tokens.words[last].rpartition(" ")[2].islower())
    return part == "street" and is_marker and (more_follows or len(tokens.words[last]) < 3)
