"""What is measured of a phrase to tell a keyword from the rest."""

from collections import Counter, defaultdict
from math import log

from sitelore.keywords.grammar import grammar
from sitelore.keywords.phrases import Key, Phrases
from sitelore.language.lexicon import NOMINATIVE, PLURAL, Kind, column_cells

SHORTLIST = 45
Features = tuple[float, ...]

_MENTIONS = 6  # enough to tell how a phrase is used
_FAMILY = 5  # words that share this many first letters are taken for kin: "Россия", "российский"
_OPENING_QUOTES = frozenset('«"“„')
_LIST_SIGNS = frozenset(",()")
_SINGULAR = ~column_cells(PLURAL)
_ONE_HOT = [tuple(float(i == place) for i in range(1, len(Kind))) for place in Kind]


def measure(phrases: Phrases, limit: int) -> dict[Key, Features]:
    """The features of the likeliest phrases. The first line is the title."""
    gauge = _Gauge(phrases)
    return {
        key: gauge.prominence(key) + gauge.wording(key) + gauge.usage(key)
        for key in _shortlist(phrases, max(SHORTLIST, 3 * limit))
    }


def _shortlist(phrases: Phrases, size: int) -> list[Key]:
    words, tokens, joins = phrases.words, phrases.tokens, phrases.joins
    promise: dict[Key, float] = {}
    for key, starts in phrases.starts.items():
        first = starts[0]
        last = first + len(key) - 1
        if len(starts) == 1 and len(promise) > 3 * size and tokens[last].islower():
            continue  # a lone, late mention hardly ever passes so many earlier ones
        if rarity := words[first].rarity + words[last].rarity:
            lead = 60 / (first + 60) - (0.6 if tokens[last].islower() or not joins[last - 1] else 0.2)
            promise[key] = (len(starts) + lead - 0.3 * (joins[last] > 0)) * (1 + rarity + (last > first) / 2)
    return sorted(promise, key=promise.__getitem__, reverse=True)[:size]


class _Gauge:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._action_stems = grammar(phrases.language).action_stems
        self._list_signs = _LIST_SIGNS.union(grammar(phrases.language).list_words)
        self._title_size = phrases.tokens.index("\n")
        self._title = frozenset(phrases.stems[: self._title_size])
        self._counts = Counter(filter(None, phrases.stems))
        self._highest = max(self._counts.values(), default=1)
        self._families: dict[str, int] = defaultdict(int)
        for stem, count in self._counts.items():
            self._families[stem[:_FAMILY]] += count

    def prominence(self, key: Key) -> Features:
        """How often and how early the phrase and its words occur."""
        starts, length = self._phrases.starts[key], len(self._phrases.tokens)
        count, first = len(starts), starts[0]
        opening, closing = self._counts[key[0]], self._counts[key[-1]]
        return (
            log(count),
            log(100 * count / (length + 100)),
            log(count / self._highest),
            log((opening + closing) / 2),
            log((self._families[key[0][:_FAMILY]] + self._families[key[-1][:_FAMILY]]) / 2),
            count / min(opening, closing),
            first < self._title_size,
            len(self._title.intersection(key)) / len(key),
            log(max(first - self._title_size, 0) + 20) - 4,
            (starts[-1] - first) / length,
        )

    def wording(self, key: Key) -> Features:
        """What its words are, whatever the text."""
        size, first = len(key), self._phrases.starts[key][0]
        opening, closing = self._phrases.words[first], self._phrases.words[first + size - 1]
        return (
            size > 1,
            size > 2,
            size > 3,
            opening.rarity,
            closing.rarity,
            opening.rarity == 0,
            closing.rarity == 0,
            log(len(key[0]) + len(key[-1])) - 2,
            key[-1].endswith(self._action_stems),
            *_ONE_HOT[opening.reading.kind],
            *_ONE_HOT[closing.reading.kind][1:],  # no phrase ends in an adjective
        )

    def usage(self, key: Key) -> Features:
        """How its mentions are written, and what stands beside them."""
        phrases = self._phrases
        joins, tokens, words = phrases.joins, phrases.tokens, phrases.words
        starts, reach = phrases.starts[key], len(key) - 1
        sample = starts[-_MENTIONS:]
        left = right = whole = capitals = quoted = listed = nominative = singular = 0
        for start in sample:
            last, before = start + reach, tokens[start - 1]
            left += joins[start - 1] > 0
            right += joins[last] > 0
            whole += not (joins[start - 1] or joins[last])
            capitals += not tokens[last].islower()
            quoted += before in _OPENING_QUOTES
            listed += before in self._list_signs and tokens[last + 1] in self._list_signs
            nominative += words[start].takes & NOMINATIVE > 0
            singular += words[last].heads & _SINGULAR > 0
        size = len(sample)
        return (
            left / size,
            right / size,
            whole / size,
            log(1 + len(starts) * whole / size),
            capitals / size,
            quoted / size,
            listed / size,
            nominative / size,
            singular / size,
            tokens[sample[-1]].isupper(),
            log(len(set(map(tokens.__getitem__, sample)))),
        )
