"""Orders the sites: by how many of the words a page has, then by nearness if it is relevant, then by BM25.

Each step is a query that is read lazily, so the order is exact however far one pages.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from tantivy import DocAddress, Query, Searcher

from sitelore.model.search import Nearness, Standing
from sitelore.search.areas import circles_around
from sitelore.search.matching import Matcher, count, outside, within
from sitelore.search.query import ParsedQuery
from sitelore.search.schema import any_term, term

_RELEVANT = 0.4  # the part of the best score that a page needs to rise
_BATCH = 200
_EVERY_PAGE = Query.const_score_query(Query.all_query(), 1)
_OF_THE_NEWEST_LOOK = term("is_earlier", 0)


class Ranked(NamedTuple):
    page: DocAddress
    score: float
    nearness: Nearness | None
    is_earlier: bool


class Ranking:
    def __init__(
        self, searcher: Searcher, query: ParsedQuery, only_here: bool, divisions: Sequence[str]
    ) -> None:
        self._searcher, self._matcher = searcher, Matcher(searcher, query.words)
        circles = circles_around(searcher, query.near) if query.near else []
        circles = [each for each in circles if each.is_here or not only_here]
        self._around = any_term("area", [term for each in circles for term in each.terms])
        self._steps: list[tuple[Nearness | None, Query]] = [
            (each.nearness, any_term("area", each.terms))
            for each in circles
            if any(searcher.doc_freq("area", term) for term in each.terms)
        ]
        if query.place_words:
            name = Matcher(searcher, query.place_words)
            self._steps.append(("mention", within(_OF_THE_NEWEST_LOOK, name.pages(name.required))))
        self._conditions = [any_term("industry", divisions)] if divisions else []
        if query.near and (only_here or query.is_blank):
            self._conditions.append(self._around)
        # A blank query lists the sites that meet the conditions. Otherwise a page needs half of the words.
        required = self._matcher.required
        lists = query.is_blank and self._conditions
        self._tiers = [0] if lists else list(range(required, max(required - 1, 0) // 2, -1))

    def __iter__(self) -> Iterator[Ranked]:
        """The best page of each site, best first."""
        seen: set[object] = set()
        best = 0.0
        for needed in self._tiers:
            pages = self._pages(needed)
            everywhere = self._by_score(pages, seen)
            if not (top := next(everywhere, None)):
                continue
            # A near site that lacks half of the words is no better than any other, unless none has more.
            steps = self._steps if not best or 3 * needed >= 2 * self._matcher.required else []
            # Where even the best page has the words only in passing, no more is asked of a near one.
            is_strict = steps and needed and self._is_among(top[1], on_topic := self._matcher.on_topic())
            relevant = within(on_topic, pages) if is_strict else pages
            best = max(best, top[0])
            streams = [(nearness, self._by_score(within(area, relevant), seen)) for nearness, area in steps]
            for step, (nearness, stream) in enumerate([*streams, (None, chain([top], everywhere))]):
                for score, page, site in stream:
                    if nearness and needed and score < _RELEVANT * best:
                        break
                    if site not in seen:
                        seen.add(site)
                        fraction = (len(steps) - step + min(score / best, 0.999)) / (len(steps) + 1)
                        page, is_earlier = self._newest_match(pages, page, site)
                        yield Ranked(page, round(needed + fraction, 4), nearness, is_earlier)

    def standing_of_local_sites(self, first: Ranked) -> Standing:
        if self._is_among(first.page, self._around):
            return "first"
        any_match = self._pages(self._tiers[-1])
        return "lower" if count(self._searcher, within(self._around, any_match)) else "none"

    def _is_among(self, page: DocAddress, query: Query) -> bool:
        (stamp,) = self._searcher.fast_field_values("stamp", [page])
        return count(self._searcher, within(term("stamp", int(stamp or 0)), query)) > 0

    def _pages(self, needed: int) -> Query:
        pages = self._matcher.pages(needed) if needed else _EVERY_PAGE
        for condition in self._conditions:
            pages = within(condition, pages)
        return pages

    def _newest_match(self, pages: Query, best: DocAddress, site: Any) -> tuple[DocAddress, bool]:
        """A page from an earlier look stands for its site only if none of the newest look matches."""
        if not self._searcher.fast_field_values("is_earlier", [best])[0]:
            return best, False
        newest = within(term("site_hash", site), within(_OF_THE_NEWEST_LOOK, pages))
        hits = self._searcher.search(newest, 1, count=False, weight_by_field="prior").hits
        return (hits[0][1], False) if hits else (best, True)

    def _by_score(self, query: Query, seen: set[object]) -> Iterator[tuple[float, DocAddress, object]]:
        """Pages with their sites. A batch leaves out the sites seen by then, so no large site floods it."""
        while True:
            unseen = outside(any_term("site_hash", seen), query) if seen else query
            size = _BATCH + 4 * len(seen)
            hits = self._searcher.search(unseen, size, count=False, weight_by_field="prior").hits
            sites = self._searcher.fast_field_values("site_hash", [page for _, page in hits])
            yield from ((score, page, site) for (score, page), site in zip(hits, sites, strict=True))
            if len(hits) < size:
                return
