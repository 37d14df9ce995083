"""Bounds what is judged of a site, with the same result in whatever order and groups its pages come."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest, nsmallest
from itertools import chain, islice
from typing import Protocol, TypeVar
from zlib import crc32

from sitelore.location.roles import distance_from_home
from sitelore.model.dates import DAY
from sitelore.model.errors import SiteloreError
from sitelore.model.facts import PageFacts, SiteFacts

CONTACT_PAGES = 12
SAMPLED_PAGES = 20
_CHUNK = 2000


class Capture(Protocol):
    """As much of a page as choosing needs, so that a store loads only the facts that are chosen."""

    @property
    def key(self) -> str: ...
    @property
    def contact(self) -> int: ...
    @property
    def recency(self) -> tuple[int, int]: ...


C = TypeVar("C", bound=Capture)


def merge(*parts: PageFacts | SiteFacts) -> SiteFacts:
    """Join pages, or earlier merges, of one site. It is associative, commutative and idempotent.

    It chooses among each day's captures, since which days make one look is not known until all are there.
    """
    if stray := next((part for part in parts if not isinstance(part, PageFacts | SiteFacts)), None):
        raise SiteloreError(f"merge takes facts, such as read(page).facts, and not {type(stray).__name__}")
    sites = {part.site for part in parts}
    if len(sites) != 1:
        raise ValueError(f"merge takes the facts of one site, not of {sorted(sites)}")
    days = defaultdict(list)
    for page in chain.from_iterable(part.pages if isinstance(part, SiteFacts) else [part] for part in parts):
        days[page.captured // DAY].append(page)
    return SiteFacts(site=sites.pop(), pages=[page for day in sorted(days) for page in choose(days[day])])


def choose(captures: Iterable[C]) -> list[C]:
    """The home page, the best contact pages and an even sample, in bounded memory."""
    captures, chosen = iter(captures), list[C]()
    while chunk := list(islice(captures, _CHUNK)):
        chosen = _choose(chosen + chunk)
    return chosen


def newest(captures: Iterable[C]) -> list[C]:
    """The newest capture of each page, the home page first."""
    by_key = {capture.key: capture for capture in sorted(captures, key=lambda capture: capture.recency)}
    return sorted(by_key.values(), key=lambda capture: distance_from_home(capture.key))


def _choose(captures: list[C]) -> list[C]:
    pages = newest(captures)
    sample = nsmallest(SAMPLED_PAGES, pages, key=lambda page: (crc32(page.key.encode()), page.key))
    # Contact pages are ranked as captures, old ones too: were a newer, weaker capture to unseat one,
    # the page that should take its seat might be gone, and the order of merging would show.
    distinct = {(capture.key, capture.recency): capture for capture in captures}
    contacts = nlargest(
        CONTACT_PAGES, distinct.values(), key=lambda c: (c.contact, -len(c.key), c.key, c.recency)
    )
    kept = {(capture.key, capture.recency) for capture in (pages[0], *sample, *contacts)}
    return [distinct[name] for name in sorted(kept)]
