"""Crawls one site: its home page, the pages that were asked for, then the likeliest links."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Generic, TypeVar

from yarl import URL

from sitelore.crawl import walls
from sitelore.crawl.doors import find_door
from sitelore.crawl.failure import FetchError
from sitelore.crawl.fetcher import Fetcher
from sitelore.crawl.filling import Filler, is_shell
from sitelore.crawl.guesses import customary_paths
from sitelore.crawl.reader import Reader
from sitelore.crawl.sitemaps import sitemap_links
from sitelore.crawl.targets import Target, home_of, web_url
from sitelore.document.urls import page_key, site_key
from sitelore.location.roles import OWNER_ROLES, PageRole, role_of
from sitelore.model.document import EMPTY_PAGE
from sitelore.model.facts import PageFacts, Reading
from sitelore.model.outcome import Cause, Outcome
from sitelore.model.page import Gone, Page, Redirect
from sitelore.pipeline import judge, merge
from sitelore.pipeline.frontier import Frontier, prints_an_address
from sitelore.pipeline.script_files import has_address

T = TypeVar("T")

_FREE_FRAMES = 5  # frames and forwards are parts of their page, so these few cost no budget
_POINTERS = 20  # that are checked, beyond the budget
_FATAL = (Cause.TIMEOUT, Cause.BOT_WALL, Cause.PROXY)  # after these the host is not worth another request


@dataclass
class Crawled(Generic[T]):
    target: Target
    site: str  # the target's, or the one that it redirects to
    site_outcome: Outcome = field(default_factory=lambda: Outcome(Cause.FETCHED))
    pages: list[T] = field(default_factory=list)
    gone: list[Gone] = field(default_factory=list)  # the URLs that no longer have their page
    redirect: Redirect | None = None

    @property
    def outcome(self) -> Outcome:
        """That of the target."""
        return Outcome(Cause.REDIRECTED, self.site) if self.redirect else self.site_outcome


class Visit(Generic[T]):
    def __init__(
        self, target: Target, fetcher: Fetcher, reader: Reader, filler: Filler, keep: Callable[[Reading], T]
    ) -> None:
        """`keep` gives what to hold of each page until the site is done."""
        self._fetcher, self._reader, self._filler, self._keep = fetcher, reader, filler, keep
        self._crawled = Crawled[T](target, target.site)
        self._frontier = Frontier()
        self._budget = fetcher.settings.pages
        self._free_frames = _FREE_FRAMES
        self._guesses: list[str] = []
        self._pointers: dict[str, None] = {}
        self._digests: set[int] = set()
        self._empty: list[PageFacts] = []
        self._thin: list[tuple[int, Page, Reading]] = []  # to fill if all else fails, each with its index
        self._unread: list[tuple[PageRole | None, Outcome]] = []  # the failures that may pass

    async def run(self) -> Crawled[T]:
        crawled, failure = self._crawled, None
        try:
            door = landing = await find_door(self._fetcher, crawled.target)
            try:
                landing = await self._enter(home_of(door))
            except FetchError as error:
                self._note_failure(home_of(door), PageRole.HOME, failure := error.outcome)
            if not (failure and failure.cause in _FATAL):
                await self._fetch_asked(door)
                await self._follow_links(landing)
                await self._fill_thin_pages()
                await self._check_known()
                await self._check_pointers()
        except FetchError as error:
            failure = failure or error.outcome
        except (ValueError, ArithmeticError) as error:  # what one site sent must not end the run
            failure = Outcome(Cause.BAD_RESPONSE, type(error).__name__)
        for url, outcome in self._filler.failures:
            self._note_failure(url, PageRole.CONTENT, outcome)
        if failure and not crawled.pages:
            crawled.site_outcome = failure
        elif partial := self._partial():
            crawled.site_outcome = partial
        elif self._empty and len(self._empty) == len(crawled.pages):
            crawled.site_outcome = crawled.site_outcome.in_view_of(judge(merge(*self._empty)).reason_code)
        return crawled

    async def _enter(self, home: URL) -> URL:
        """Fetches the home page, on whatever site it turns out to be, and returns its URL."""
        self._budget -= 1
        self._frontier.visit(str(home))
        url, left = home, self._fetcher.allowance()
        while True:
            page, reading = await self._reader.read(await self._fetcher.fetch(url, left))
            if not (elsewhere := _forwards_elsewhere(reading)):
                break
            left.spend_redirect()
            url = elsewhere
        reading = await self._filled(page, reading, PageRole.HOME, may_move=True)
        facts, crawled = reading.facts, self._crawled
        if facts.site == crawled.site:
            facts.key = ""  # wherever within the site it was moved
        else:
            crawled.site, crawled.redirect = facts.site, Redirect(str(home), facts.url, facts.captured)
        self._add(page, reading, PageRole.HOME)
        self._guesses = customary_paths(facts)
        return URL(facts.url)

    async def _fetch_asked(self, door: URL) -> None:
        """These are fetched whatever the budget."""
        for url in self._crawled.target.urls:
            if url.explicit_port == door.explicit_port:
                url = door.join(url.relative())
            await self._fetch(url, role_of(page_key(str(url))), cost=0)

    async def _follow_links(self, landing: URL) -> None:
        frontier = self._frontier
        if self._crawled.pages and self._budget > 0 and (frontier.is_empty() or frontier.is_lost()):
            frontier.offer(await sitemap_links(self._fetcher, landing), str(landing))
        while self._budget > 0:
            # Guesses leave one page of the budget to the links that there are.
            if self._guesses and frontier.is_lost() and (self._budget > 1 or frontier.is_empty()):
                await self._fetch(home_of(landing) / self._guesses.pop(0), None, cost=1)
            elif choice := frontier.take():
                await self._follow(*choice)
            else:
                break

    async def _check_known(self) -> None:
        """Asks whether the pages behind the last answer are still there.

        One that no link leads to any more is kept only for want of an address: it may be a leftover.
        """
        for url in filter(None, map(web_url, self._crawled.target.known.values())):
            if not self._crawled.redirect:
                await self._fetch(url, PageRole.CONTENT, cost=0, keep=not self._frontier.has_address)

    async def _check_pointers(self) -> None:
        unasked = [url for url in self._pointers if not self._frontier.has_visited(url)]
        for url in filter(None, map(web_url, unasked[:_POINTERS])):
            await self._fetch(url, PageRole.CONTENT, cost=0)

    async def _follow(self, link: str, role: PageRole) -> None:
        url, is_free = web_url(link), role == PageRole.HOME and self._free_frames > 0
        self._free_frames -= is_free
        is_here = site_key(link) == self._crawled.site
        if not (url and is_here and await self._fetch(url, role, cost=0 if is_free else 1)):
            self._frontier.give_back(role)

    async def _fetch(self, url: URL, role: PageRole | None, cost: int, keep: bool = True) -> bool:
        """Whether the URL gave a new page. A guess has no role. Only what ends the visit is raised."""
        frontier, key = self._frontier, page_key(str(url))
        if frontier.has_visited(str(url)):
            return False
        frontier.visit(str(url))

        def is_worth_following(target: URL) -> bool:
            is_here = site_key(str(target)) in (self._crawled.site, self._crawled.target.site)
            return is_here and (page_key(str(target)) == key or not frontier.has_visited(str(target)))

        try:
            await self._fetcher.require_allowed(url)  # a page that is not asked for costs no budget
            self._budget -= cost
            response = await self._fetcher.fetch(url, self._fetcher.allowance(), follow=is_worth_following)
            page, reading = await self._reader.read(response)
            reading = await self._filled(page, reading, role)
            if page_key(reading.facts.url) != key or reading.facts.digest in self._digests:
                self._note_gone(url, is_dead=False)
            if not role:
                if not reading.facts.clues.addresses:  # likely an error page: many come with status 200
                    return False
                self._guesses.clear()
            return keep and self._add(page, reading, role)
        except FetchError as error:
            self._note_failure(url, role, error.outcome)
            if error.outcome.cause in _FATAL:
                raise
            return False

    async def _filled(
        self, page: Page, reading: Reading, role: PageRole | None, may_move: bool = False
    ) -> Reading:
        """An empty page is filled at once, since its links are missing too."""
        is_wanted = not self._frontier.has_address or (self._fetcher.settings.render and role in OWNER_ROLES)
        if is_wanted and is_shell(reading):
            _, reading = await self._filler.fill(page, reading, may_move=may_move)
        return reading

    async def _fill_thin_pages(self) -> None:
        for index, page, reading in self._thin:
            if not self._frontier.has_address:
                _, filled = await self._filler.fill(page, reading)
                filled.facts.key = reading.facts.key
                self._frontier.has_address = has_address(filled.facts)
                self._crawled.pages[index] = self._keep(filled)

    def _note_failure(self, url: URL, role: PageRole | None, outcome: Outcome) -> None:
        if outcome.is_gone or outcome.cause == Cause.REDIRECTED:
            self._note_gone(url, is_dead=outcome.is_gone)
        elif outcome.cause in _FATAL or (role and outcome.may_pass):
            detail = (
                outcome.detail if outcome.cause in (Cause.HTTP_STATUS, Cause.PARTIAL) else outcome.cause.value
            )
            self._unread.append((role, Outcome(Cause.PARTIAL, detail, url.raw_path_qs[:200])))

    def _note_gone(self, url: URL, is_dead: bool) -> None:
        known = self._crawled.target.known.get(page_key(str(url)), str(url))
        self._crawled.gone.append(Gone(known, is_dead=is_dead))

    def _partial(self) -> Outcome | None:
        """Once an address is found, only the owner's own pages are missed."""
        telling = (outcome for role, outcome in self._unread if role in (PageRole.HOME, *OWNER_ROLES))
        rest = () if self._frontier.has_address else (outcome for _, outcome in self._unread)
        return next(chain(telling, rest), None)

    def _add(self, page: Page, reading: Reading, role: PageRole | None) -> bool:
        facts = reading.facts
        self._frontier.visit(facts.url)
        if facts.digest in self._digests:  # many servers answer any URL with the home page
            return False
        self._digests.add(facts.digest)
        if facts.length < EMPTY_PAGE:
            self._empty.append(facts)
        elif facts.wanted_files and role in (PageRole.HOME, *OWNER_ROLES):
            self._thin.append((len(self._crawled.pages), page, reading))
        self._frontier.has_address |= prints_an_address(facts)
        if self._fetcher.settings.check_pointers:
            self._pointers |= {p.url: None for p in facts.audit.pointers if site_key(p.url) == facts.site}
        if self._budget > 0:
            self._frontier.offer(facts.links, facts.url)
        self._crawled.pages.append(self._keep(reading))
        return True


def _forwards_elsewhere(reading: Reading) -> URL | None:
    """The other site to which an empty page sends the browser, by a meta refresh or a frame."""
    forwards = [link.url for link in reading.facts.links if link.forwards]
    if forwards and walls.is_empty(reading) and reading.facts.site not in map(site_key, forwards):
        return next(filter(None, map(web_url, forwards)), None)
    return None
