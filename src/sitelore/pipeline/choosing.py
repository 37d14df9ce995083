"""Chooses which of a look's captures are worth reading, from their URLs and from the links of those read.

The choice depends only on which pages there are, so every engine makes the same one, in any order.
"""

from collections.abc import Callable, Generator, Iterable
from heapq import nsmallest
from itertools import islice
from typing import Generic, Protocol, TypeVar
from zlib import crc32

from sitelore.document.urls import page_key
from sitelore.location import Site, is_parked, locate
from sitelore.location.roles import OWNER_ROLES, PageRole, distance_from_home, role_of
from sitelore.model.document import Link
from sitelore.model.facts import PageFacts
from sitelore.pipeline.frontier import Frontier, prints_an_address
from sitelore.pipeline.merging import newest

SMALL_SITE = 10  # pages, which are all read
MOST_PAGES = 33
_FIRST_LINKS, _FIRST_SAMPLE = 5, 4
_MORE_OFFICES = 4
_MORE_LINKS, _MORE_SAMPLE, _BLIND_SAMPLE = 4, 4, 6
_PROMISING_URLS = 60
_CONTACT_PAGE = 8  # the least `contact` of one
_SURE = 0.9
_TELLING = (PageRole.HOME, *OWNER_ROLES, PageRole.ABOUT)
_MAY_TELL = (*_TELLING, PageRole.DELIVERY, PageRole.PRIVACY)


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


C = TypeVar("C", bound=Keyed)
# It yields the captures to read next, is sent the facts of those that could be, and returns all it was sent.
Choice = Generator[list[C], list[PageFacts], list[PageFacts]]


def choose_to_read(listing: Callable[[], Iterable[C]]) -> Choice[C]:
    """`listing` gives one capture of each page, anew at each call, so that they need not all be held."""
    if len(first := list(islice(listing(), SMALL_SITE + 1))) <= SMALL_SITE:
        return (yield first)
    site = _Unread(listing)
    pages = yield site.take_home()
    site.follow(pages)
    site.follow_urls(next((page.language for page in pages), None))
    wanted = site.take_links(_TELLING, _FIRST_LINKS) + site.take_sample(_FIRST_SAMPLE)
    offices_left, blind_left = _MORE_OFFICES, _BLIND_SAMPLE
    while wanted := wanted[: MOST_PAGES - site.asked + len(wanted)]:
        found = yield wanted
        site.follow(found)
        pages = [*pages, *found]
        if site.asked >= MOST_PAGES:
            break
        wanted = site.take_links(OWNER_ROLES, offices_left)
        offices_left = 0
        if wanted or (confidence := _confidence(pages)) >= _SURE:
            continue
        # More pages may confirm a guess. Where nothing was found, they seldom find anything.
        wanted = site.take_links(_MAY_TELL, _MORE_LINKS)
        wanted += site.take_sample(_MORE_SAMPLE if confidence else blind_left)
        blind_left = 0
    return pages


def _confidence(pages: list[PageFacts]) -> float:
    """In the answer that these pages give. A contact page with one office is not worth a verdict."""
    if not pages:
        return 0
    site = Site(pages[0].site, newest(pages))
    if any(map(_shows_one_office, pages)) or is_parked(site):
        return 1
    return max((place.confidence for place in locate(site).places), default=0)


def _shows_one_office(page: PageFacts) -> bool:
    return (
        page.contact >= _CONTACT_PAGE
        and len({clue.address.places for clue in page.clues.addresses}) == 1
        and prints_an_address(page)
        and role_of(page.key, page.declared.title, language=page.language) == PageRole.CONTACT
    )


class _Unread(Generic[C]):
    def __init__(self, listing: Callable[[], Iterable[C]]) -> None:
        self._listing, self._frontier = listing, Frontier()
        self._sample = nsmallest(
            2 * MOST_PAGES, listing(), key=lambda each: (crc32(each.key.encode()), each.key)
        )
        self._offered: dict[str, C] = {}  # by the URL that the frontier has
        self._taken: set[str] = set()

    @property
    def asked(self) -> int:
        return len(self._taken)

    def take_home(self) -> list[C]:
        return self._take([min(self._listing(), key=lambda each: distance_from_home(each.key))], 1)

    def take_sample(self, count: int) -> list[C]:
        """An even one: the pages with the lowest hashes of their keys."""
        return self._take(self._sample, count)

    def take_links(self, roles: tuple[PageRole, ...], count: int) -> list[C]:
        links = iter(lambda: self._frontier.take(roles), None)
        return self._take((self._offered[url] for url, _ in links), count)

    def follow(self, pages: list[PageFacts]) -> None:
        """Of their links, those to pages that are there."""
        for page in newest(pages):
            self._frontier.has_address |= prints_an_address(page)
            if keys := {link.url: page_key(link.url) for link in lasting_links(page)}:
                linked = set(keys.values()) - self._taken
                there = {each.key: each for each in self._listing() if each.key in linked}
                self._offered |= {url: there[key] for url, key in keys.items() if key in there}
                self._frontier.offer([link for link in page.links if link.url in self._offered], page.url)

    def follow_urls(self, language: str | None) -> None:
        """The pages whose URLs promise an address, which a menu made by scripts would hide."""
        promising = (each for each in self._listing() if role_of(each.key, language=language) in _MAY_TELL)
        nearest = nsmallest(_PROMISING_URLS, promising, key=lambda each: distance_from_home(each.key))
        urls = {f"//listed/{each.key.lstrip('/')}": each for each in nearest}
        self._offered |= urls
        self._frontier.offer([Link(url, " ") for url in urls], "//listed/")

    def _take(self, captures: Iterable[C], count: int) -> list[C]:
        taken = []
        for capture in captures if count else ():
            if capture.key not in self._taken:
                self._taken.add(capture.key)
                self._frontier.visit(f"//listed/{capture.key.lstrip('/')}")
                taken.append(capture)
                if len(taken) == count:
                    break
        return taken


def lasting_links(page: PageFacts) -> list[Link]:
    """Those that are worth storing: only the home page's and the contact pages' are ever followed again."""
    return page.links if may_be_home(page.key) or page.contact >= _CONTACT_PAGE else []


def may_be_home(key: str) -> bool:
    """A saved file that claims to be, or a language's folder, stands in for a home page that is missing."""
    return key.startswith("#") or len(key) <= len("/en")
