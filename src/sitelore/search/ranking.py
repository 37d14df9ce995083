"""Orders the sites: by how many of the words a page has, then by nearness if it is relevant, then by BM25.

Each step is a query that is read lazily, so the order is exact however far one pages.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from tantivy import DocAddress, Occur, Query, Searcher

from sitelore.model.search import Nearness
from sitelore.search.matching import Matcher, within
from sitelore.search.query import ParsedQuery
from sitelore.search.schema import SCHEMA, areas_around, term

_RELEVANT = 0.4  # the part of the best score that a page needs to rise
_RISES: dict[Nearness | None, int] = {"city": 4, "region": 3, "branch": 2, "mention": 1, None: 0}
_BATCH = 200
_OF_THE_NEWEST_LOOK = term("is_earlier", 0)


class Ranked(NamedTuple):
    page: DocAddress
    score: float
    nearness: Nearness | None
    is_earlier: bool


def rank(searcher: Searcher, query: ParsedQuery) -> Iterator[Ranked]:
    """The best page of each site, best first."""
    matcher = Matcher(searcher, query.words)
    required = matcher.required
    seen: set[object] = set()
    best = 0.0
    for needed in range(required, max(required - 1, 0) // 2, -1):
        pages = matcher.pages(needed)
        everywhere = _by_score(searcher, pages, seen)
        if not (top := next(everywhere, None)):
            continue
        # A near site that lacks half of the words is no better than any other, unless none has more.
        may_rise = not best or 3 * needed >= 2 * required
        steps = _near_steps(searcher, query, within(matcher.on_topic(), pages)) if may_rise else []
        best = max(best, top[0])
        streams = [(nearness, _by_score(searcher, step, seen)) for nearness, step in steps]
        for nearness, stream in [*streams, (None, chain([top], everywhere))]:
            for score, page, site in stream:
                if nearness and score < _RELEVANT * best:
                    break
                if site not in seen:
                    seen.add(site)
                    fraction = (_RISES[nearness] + min(score / best, 0.999)) / len(_RISES)
                    page, is_earlier = _newest_match(searcher, pages, page, site)
                    yield Ranked(page, round(needed + fraction, 4), nearness, is_earlier)


def _newest_match(searcher: Searcher, pages: Query, best: DocAddress, site: Any) -> tuple[DocAddress, bool]:
    """A page from an earlier look stands for its site only if none of the newest look matches."""
    if not searcher.fast_field_values("is_earlier", [best])[0]:
        return best, False
    newest = within(term("site_hash", site), within(_OF_THE_NEWEST_LOOK, pages))
    hits = searcher.search(newest, 1, count=False, weight_by_field="prior").hits
    return (hits[0][1], False) if hits else (best, True)


def _near_steps(searcher: Searcher, query: ParsedQuery, pages: Query) -> list[tuple[Nearness | None, Query]]:
    areas = areas_around(query.near) if query.near else {}
    steps: list[tuple[Nearness | None, Query]] = [
        (nearness, within(term("area", area), pages)) for nearness, area in areas.items()
    ]
    if query.place_words:
        name = Matcher(searcher, query.place_words)
        steps.append(("mention", within(name.pages(name.required), within(_OF_THE_NEWEST_LOOK, pages))))
    return steps


def _by_score(
    searcher: Searcher, query: Query, seen: set[object]
) -> Iterator[tuple[float, DocAddress, object]]:
    """Pages with their sites. Each batch leaves out the sites seen by then, so no large site floods it."""
    while True:
        unseen = query
        if seen:
            shown = Query.term_set_query(SCHEMA, "site_hash", list(seen))
            unseen = Query.boolean_query([(Occur.Must, query), (Occur.MustNot, shown)])
        size = _BATCH + 4 * len(seen)
        hits = searcher.search(unseen, size, count=False, weight_by_field="prior").hits
        sites = searcher.fast_field_values("site_hash", [page for _, page in hits])
        yield from ((score, page, site) for (score, page), site in zip(hits, sites, strict=True))
        if len(hits) < size:
            return
