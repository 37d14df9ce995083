"""Divides a site's captures into looks: one crawl of it is one look, even if it took weeks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise

from sitelore.document.urls import page_key
from sitelore.location.roles import OWNER_ROLES, role_of
from sitelore.model.dates import DAY
from sitelore.model.facts import PageFacts
from sitelore.pipeline.merging import choose, newest

LONGEST_LOOK = 56 * DAY
TELLING = 7  # the least `contact` of a page whose change of address shows that the site has moved on

Break = tuple[int, int]  # a new look begins after the first time, and no later than the second


def look_start(times: Iterable[int], breaks: Iterable[Break]) -> int:
    """When the newest look began. `times` are those of the captures, the newest first.

    It begins after the longest silence of the last eight weeks, unless a break is known to come later.
    """
    recent: list[int] = []
    for time in chain(times, [-2 * LONGEST_LOOK - 2**62]):
        recent.append(time)
        if time < recent[0] - LONGEST_LOOK:
            break
    starts = [_after_longest_silence(recent)]
    for after, until in breaks:
        starts.append(_after_longest_silence([until, *(t for t in recent if after < t < until), after]))
    return max(start for start in starts if start <= recent[0])


def breaks_in(captures: Iterable[PageFacts]) -> Iterator[Break]:
    """Where a page was captured again, and shows that the site has changed its whereabouts or its plan."""
    telling = (page for page in captures if not page.key or page.contact >= TELLING)
    for _, same_page in groupby(sorted(telling, key=lambda p: (p.key, p.recency)), lambda p: p.key):
        for old, new in pairwise(same_page):
            if old.captured < new.captured and (_has_moved(old, new) or _has_other_contacts(old, new)):
                yield old.captured, new.captured


def looks_of(captures: Sequence[PageFacts]) -> Iterator[list[PageFacts]]:
    """The pages to judge of each look, the newest look first. A page is in the look that saw it last."""
    pages, breaks = newest(captures), list(breaks_in(captures))
    while pages:
        start = look_start(sorted({page.captured for page in pages}, reverse=True), breaks)
        yield choose(page for page in pages if page.captured >= start)
        pages = [page for page in pages if page.captured < start]


def _after_longest_silence(times: list[int]) -> int:
    return max(pairwise(times), key=lambda pair: (pair[0] - pair[1], -pair[0]))[0]


def _has_moved(old: PageFacts, new: PageFacts) -> bool:
    before, after = (
        {(clue.address.places, clue.address.street, clue.address.house) for clue in page.clues.addresses}
        for page in (old, new)
    )
    return bool(before and after) and before.isdisjoint(after)


def _has_other_contacts(old: PageFacts, new: PageFacts) -> bool:
    """Whether the home page has stopped linking to a contact page. A query may be only a session's id."""
    if old.key or not new.links or old.links == new.links:
        return False
    kept = {page_key(link.url.partition("?")[0]) for link in new.links}
    linked = ((page_key(link.url.partition("?")[0]), link.text) for link in old.links)
    return any(role_of(key, text) in OWNER_ROLES for key, text in linked if key not in kept)
