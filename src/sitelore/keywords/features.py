"""What is measured of a phrase to tell a keyword from the rest."""

from collections import Counter
from heapq import nlargest
from math import log
from typing import NamedTuple

from sitelore.keywords.phrases import Key, Phrases
from sitelore.language.lexicon import NOMINATIVE, Kind

SHORTLIST = 70
_OPENING_QUOTES = frozenset('«"“„')


class Features(NamedTuple):
    bias: float
    count: float
    count_for_length: float
    once: float
    whole_count: float  # mentions that are no part of a longer phrase
    open_left: float
    open_right: float
    word_count: float  # how often its words occur, in any phrase
    in_title: float
    words_in_title: float
    position: float
    spread: float
    two_words: float
    three_words: float
    four_words: float
    long_count: float
    long_whole: float
    rarity: float
    least_rarity: float
    most_rarity: float
    rare_count: float
    general: float
    capitalised: float
    acronym: float
    quoted: float
    nominative: float
    name: float
    person: float
    full_name: float
    place: float
    adjective: float
    participle: float
    ends_in_participle: float


def measure(phrases: Phrases, limit: int) -> dict[Key, Features]:
    """The features of the likeliest phrases. The first line is the title."""
    title_size = phrases.tokens.index("\n")
    counts, title = Counter(phrases.stems), frozenset(phrases.stems[:title_size])
    return {
        key: _features(phrases, key, title_size, counts, title)
        for key in _shortlist(phrases, max(SHORTLIST, 4 * limit))
    }


def _shortlist(phrases: Phrases, size: int) -> list[Key]:
    rarities = phrases.rarities
    promise = {
        key: (len(starts) - 0.7 + 40 / (starts[0] + 40)) * (0.3 + rarity) * (1.5 if len(key) > 1 else 1)
        for key, starts in phrases.starts.items()
        if (rarity := max(rarities[starts[0] : starts[0] + len(key)]))
    }
    return nlargest(size, promise, key=promise.__getitem__)


def _features(
    phrases: Phrases, key: Key, title_size: int, counts: Counter[str], title: frozenset[str]
) -> Features:
    starts, joins, tokens, words = phrases.starts[key], phrases.joins, phrases.tokens, phrases.words
    size, count, first = len(key), len(starts), starts[0]
    left = right = whole = capitals = quoted = nominative = 0
    for start in starts:
        before, after = joins[start - 1], joins[start + size - 1]
        left += before > 0
        right += after > 0
        whole += not (before or after)
        capitals += tokens[start + size - 1][0].isupper()
        quoted += tokens[start - 1] in _OPENING_QUOTES
        nominative += words[start].takes & NOMINATIVE > 0
    rarities = phrases.rarities[first : first + size]
    rarity, log_count, log_whole = sum(rarities) / size, log(count), log(1 + whole)
    opening, closing = words[first].reading.kind, words[first + size - 1].reading.kind
    return Features(
        1.0,
        log_count,
        log(count / (len(tokens) + 100) * 100),
        count == 1,
        log_whole,
        left / count,
        right / count,
        log(sum(map(counts.__getitem__, key)) / size),
        first < title_size,
        sum(map(title.__contains__, key)) / size,
        log(max(first - title_size, 0) + 20) - 4,
        (starts[-1] - first) / len(tokens),
        size == 2,
        size == 3,
        size == 4,
        log_count * (size > 1),
        whole / count * (size > 1),
        rarity,
        min(rarities),
        max(rarities),
        rarity * log_count,
        not all(rarities),
        capitals / count,
        tokens[starts[-1]].isupper(),
        quoted / count,
        nominative / count,
        closing == Kind.NAME,
        opening == Kind.PERSON,
        opening == Kind.PERSON and size > 1,
        closing == Kind.PLACE,
        opening == Kind.ADJECTIVE,
        opening == Kind.PARTICIPLE,
        closing == Kind.PARTICIPLE,
    )
