"""Turns a query's words into tantivy queries that score by BM25."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise, product

from tantivy import Occur, Query, Searcher

from sitelore.search.schema import SCHEMA, term
from sitelore.search.words import Word

_FIELD_WEIGHTS = {"title": 1.5, "keywords": 1.0, "text": 1.0}
_PAIR_WEIGHT = 0.5
_OPTIONAL_WEIGHT = 0.3
_SYNONYM_WEIGHT = 0.6
_TRADE_WEIGHT = 1.5
_CLOSE = 3  # words between; swapping the two counts as two

Roots = tuple[tuple[str, ...], ...]  # for each word its stem, then those of its synonyms


class Matcher:
    """A query is too short to tell its language, so each page is asked in its own language's stems."""

    def __init__(self, searcher: Searcher, words: list[Word]) -> None:
        self._words = sorted(words, key=lambda word: not word.required)
        self.required = sum(word.required for word in words)
        self._languages: defaultdict[Roots, list[str]] = defaultdict(list)
        for language in languages_of(searcher):
            self._languages[tuple(word.roots(language) for word in self._words)].append(language)

    def pages(self, needed: int) -> Query:
        """The pages that have so many of the required words."""
        return self._in_each_language(lambda roots: self._scored(roots, needed))

    def on_topic(self) -> Query:
        """The pages that have two of the words close together, in the title, as keywords or as a trade.

        Parts of keywords do not do: "ремонт моста" and "стиральный порошок" are no "ремонт стиральных".
        """
        fields = "title", "topic" if self.required > 1 else "keywords"
        trades = [term("trade", each) for each in {each for word in self._words for each in word.trades}]

        def build(roots: Roots) -> Query:
            named = [
                (Occur.Should, _any(term(field, root) for field in fields for root in each))
                for each in roots[: self.required]
            ]
            close = (
                Query.phrase_query(SCHEMA, "text", list(pair), _CLOSE)
                for first, second in pairwise(roots[: self.required])
                for pair in product(first, second)
            )
            return _any([Query.boolean_query(named, min(2, self.required)), *close, *trades])

        return self._in_each_language(build)

    def beside(self, text: str) -> Query:
        """The pages on which this word stands next to another, as it does in the query."""

        def build(roots: Roots) -> Query:
            pairs = zip(pairwise(self._words), self._pairs(roots), strict=False)
            return _any(pair for words, pair in pairs if text in (word.text for word in words))

        return self._in_each_language(build)

    def _in_each_language(self, build: Callable[[Roots], Query]) -> Query:
        if len(self._languages) == 1:
            return build(*self._languages)
        return _any(
            within(_any(term("language", each) for each in languages), build(roots))
            for roots, languages in self._languages.items()
        )

    def _scored(self, roots: Roots, needed: int) -> Query:
        words = [
            _word(each, word.trades) for word, each in zip(self._words[: self.required], roots, strict=False)
        ]
        if needed == self.required:
            enough = Query.boolean_query([(Occur.Must, word) for word in words])
        else:
            enough = Query.boolean_query([(Occur.Should, word) for word in words], needed)
        extras = [
            *(Query.boost_query(pair, _PAIR_WEIGHT) for pair in self._pairs(roots)),
            *(Query.boost_query(_word(each), _OPTIONAL_WEIGHT) for each in roots[self.required :]),
        ]
        return Query.boolean_query([(Occur.Must, enough), *((Occur.Should, extra) for extra in extras)])

    def _pairs(self, roots: Roots) -> list[Query]:
        """Each two required words, standing together in the text as they do in the query."""
        placed = [(word.position, each[0]) for word, each in zip(self._words, roots, strict=True)]
        return [
            Query.phrase_query(SCHEMA, "text", [(0, first), (later - at, second)])
            for (at, first), (later, second) in pairwise(placed[: self.required])
        ]


def languages_of(searcher: Searcher) -> tuple[str, ...]:
    return tuple(language for language, _ in searcher.terms_with_prefix("language", ""))


def count(searcher: Searcher, query: Query) -> int:
    found = searcher.search(query, 1, order_by_field="is_earlier")  # by any field, so that nothing is scored
    return int(found.count)  # type: ignore[attr-defined]


def outside(condition: Query, query: Query) -> Query:
    return Query.boolean_query([(Occur.Must, query), (Occur.MustNot, condition)])


def within(condition: Query, query: Query) -> Query:
    """The query's pages and scores, where the condition holds."""
    return Query.boolean_query([(Occur.Must, Query.const_score_query(condition, 0)), (Occur.Must, query)])


def _word(roots: tuple[str, ...], trades: tuple[str, ...] = ()) -> Query:
    """The home page of a firm of a trade counts as having the words that name the trade."""
    own, *synonyms = (
        _any(Query.boost_query(term(field, root), weight) for field, weight in _FIELD_WEIGHTS.items())
        for root in roots
    )
    others = [Query.boost_query(each, _SYNONYM_WEIGHT) for each in synonyms]
    written = Query.disjunction_max_query([own, *others]) if others else own
    return (
        _any([written, *(Query.boost_query(term("trade", each), _TRADE_WEIGHT) for each in trades)])
        if trades
        else written
    )


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
