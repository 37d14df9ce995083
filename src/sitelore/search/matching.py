"""Turns a query's words into a tantivy query that scores by BM25."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from tantivy import Occur, Query, Searcher

from sitelore.language.stemmer import stem
from sitelore.search.query import Word
from sitelore.search.schema import SCHEMA, term

_FIELD_WEIGHTS = {"title": 1.5, "keywords": 1.0, "text": 1.0}
_PAIR_WEIGHT = 0.5


def matching(searcher: Searcher, words: list[Word], needed: int) -> Query:
    """The pages that have `needed` of the required words.

    A query is too short to tell its language, so each page is asked in its own language's stems.
    """
    spellings = defaultdict(list)
    for language, _ in searcher.terms_with_prefix("language", ""):
        spellings[tuple(stem(word.text, language) for word in words)].append(language)
    if len(spellings) == 1:
        return _in_stems(words, *spellings, needed=needed)
    return _any(
        within(_any(term("language", each) for each in languages), _in_stems(words, roots, needed=needed))
        for roots, languages in spellings.items()
    )


def within(condition: Query, query: Query) -> Query:
    """The query's pages and scores, where the condition holds."""
    return Query.boolean_query([(Occur.Must, Query.const_score_query(condition, 0)), (Occur.Must, query)])


def _in_stems(words: list[Word], roots: tuple[str, ...], *, needed: int) -> Query:
    required = [(word.position, root) for word, root in zip(words, roots, strict=True) if word.required]
    optional = [root for word, root in zip(words, roots, strict=True) if not word.required]
    occur = Occur.Must if needed == len(required) else Occur.Should
    enough = Query.boolean_query(
        [(occur, _in_any_field(root)) for _, root in required], needed if occur == Occur.Should else None
    )
    # Words that stand together as in the query count for more.
    pairs = (
        Query.boost_query(
            Query.phrase_query(SCHEMA, "text", [(0, first), (later - at, second)]), _PAIR_WEIGHT
        )
        for (at, first), (later, second) in pairwise(required)
    )
    extras = [*pairs, *(Query.boost_query(term("text", root), _PAIR_WEIGHT) for root in optional)]
    return Query.boolean_query([(Occur.Must, enough), *((Occur.Should, extra) for extra in extras)])


def _in_any_field(root: str) -> Query:
    return _any(Query.boost_query(term(field, root), weight) for field, weight in _FIELD_WEIGHTS.items())


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
