"""The divisions that a user means by a filter, a register's cell or a search query."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from sitelore import packs
from sitelore.industry.evidence import SOURCES, Evidence
from sitelore.industry.nace import TITLES, divisions, section_of, titles
from sitelore.industry.trades import NO_DIVISION, trades
from sitelore.industry.verdict import fitted_scorer, weigh
from sitelore.keywords.trade_words import WRITTEN, Tier, plain, vocabulary
from sitelore.language.spelling import script_of

_WORD = re.compile(r"[^\W\d_]+")
_PARTS = re.compile(r"[,;\n]")
_RANGE = re.compile(r"(\d\d) *[-–] *(\d\d)")
_CODE = re.compile(r"(?:[^\W\d]+[ :]*)?(\d\d?)(?:[. ]?\d+\w*|(?!\w))")
_ENDING = 2  # the last letters of a typed word may differ from the title's, if five are left
_LEAST_CHANCE, _LEAST_TO_FILTER = 0.1, 0.25


def find_divisions(typed: str) -> list[str]:
    """For codes ("43", "43.32", "4332A", "41-43"), sections' letters, a title's words, or a trade's."""
    text = plain(typed).strip()
    by_code = [division for part in _PARTS.split(text) for division in _by_code(part.strip())]
    if found := by_code or _by_title(text):
        return list(dict.fromkeys(found))
    return [division for division, chance in query_divisions(text).items() if chance >= _LEAST_TO_FILTER]


def query_divisions(query: str) -> dict[str, float]:
    """The chance that a firm of each division is what the query asks for, the likeliest first."""
    readings = (vocabulary(pack.code).find(query) for pack in _packs_for(query, WRITTEN))
    words = max(
        readings,
        key=lambda found: sum(len(w) / (1 + min(e.tiers.values())) for e, w in found.items()),
        default={},
    )
    # A query is read as a site that says the same everywhere.
    weighed = weigh(Evidence(dict.fromkeys(SOURCES, words)), fitted_scorer())
    return {
        rival.division: round(chance, 2)
        for rival, chance in weighed
        if chance >= _LEAST_CHANCE and rival.division != NO_DIVISION
    }


def query_trades(query: str, language: str) -> dict[str, set[str]]:
    """The trades that a query names outright, each with the words that name it."""
    named: dict[str, set[str]] = {}
    for entry, words in vocabulary(language).find(query).items():
        for label, tier in entry.tiers.items():
            if tier == Tier.NAMES and label in trades():
                named.setdefault(label, set()).update(words)
    return named


def _by_code(part: str) -> Iterable[str]:
    if span := _RANGE.fullmatch(part):
        return (each for each in divisions() if span[1] <= each <= span[2])
    code = _CODE.match(part)
    return _within(code[1].zfill(2) if code else part.upper())


def _by_title(text: str) -> list[str]:
    """A whole title comes first, then the divisions whose titles have all the words, then the sections."""
    words = _WORD.findall(text)
    starts = [word[: max(len(word) - _ENDING, 5)] for word in words if len(word) > 2]
    listed = [each for pack in _packs_for(text, TITLES) for each in _title_words(pack.code)]
    whole = [code for code, own in listed if own == words]
    near = [code for code, own in listed if starts and all(any(w.startswith(s) for w in own) for s in starts)]
    return [each for code in whole[:1] or list(filter(str.isdigit, near)) or near for each in _within(code)]


def _within(code: str) -> Iterator[str]:
    return (division for division in divisions() if code in (division, section_of(division)))


@cache
def _title_words(language: str) -> list[tuple[str, list[str]]]:
    return [(code, _WORD.findall(plain(title))) for code, title in titles(language).items()]


def _packs_for(text: str, name: str) -> list[packs.Language]:
    """A few words do not tell their language, so all in their script are tried, the main one first."""
    scripts = set(map(script_of, text))
    written = (pack for pack in packs.languages(having=name) if pack.script in scripts)
    return sorted(written, key=lambda pack: not pack.is_main)
