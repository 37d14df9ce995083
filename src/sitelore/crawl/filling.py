"""Fills a page that is empty without its scripts: from its own files, and then in a browser."""

import asyncio
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

from msgspec.structs import replace
from yarl import URL

from sitelore.crawl.failure import FetchError
from sitelore.crawl.fetcher import Fetcher
from sitelore.crawl.reader import Reader
from sitelore.crawl.targets import web_url
from sitelore.crawl.walls import refusal
from sitelore.model.document import EMPTY_PAGE
from sitelore.model.errors import SiteloreError
from sitelore.model.facts import Reading
from sitelore.model.outcome import Cause, Detail, Outcome
from sitelore.model.page import Page
from sitelore.pipeline.script_files import MAX_FILE_BYTES, files_to_add, has_address

if TYPE_CHECKING:
    from sitelore.crawl.browser import Browser

_SITES_AT_ONCE = 64  # each holds some megabytes of scripts
_BROWSERS_AT_ONCE = 4
_FILES_A_SITE = 30


def is_shell(reading: Reading) -> bool:
    return reading.facts.has_scripts and reading.facts.length < EMPTY_PAGE


class Seats:
    """Shared by a whole crawl. A site keeps its seat until it is done."""

    def __init__(self) -> None:
        self.for_files = asyncio.Semaphore(_SITES_AT_ONCE)
        self.for_browsers = asyncio.Semaphore(_BROWSERS_AT_ONCE)
        self.browser_works = False


class Filler:
    """One site's. `held` keeps its seats and its browser."""

    def __init__(self, fetcher: Fetcher, reader: Reader, seats: Seats, held: AsyncExitStack) -> None:
        self._fetcher, self._reader, self._seats, self._held = fetcher, reader, seats, held
        self._is_seated = False
        self._tried: dict[str, bool] = {}  # whether each file came
        self._is_stalled = False
        self._browser: Browser | None = None
        self._may_render = fetcher.settings.render
        self.failures: list[tuple[URL, Outcome]] = []  # those that may pass

    async def fill(self, page: Page, reading: Reading, *, may_move: bool = False) -> tuple[Page, Reading]:
        """With `may_move`, the page's scripts may lead to another site."""
        if not self._is_seated:
            self._is_seated = True
            await self._held.enter_async_context(self._seats.for_files)
        try:
            while urls := files_to_add(reading.facts):
                page = replace(page, files=(*page.files, *[(url, await self._file(url)) for url in urls]))
                reading = await self._reader.read_again(page)
            if self._may_render and not has_address(reading.facts):
                page, reading = await self._rendered(page, reading, may_move)
        except FetchError as error:
            self._may_render = False
            self._note(URL(page.url), error.outcome)
        return page, reading

    async def _file(self, address: str) -> bytes:
        may_try = len(self._tried) < _FILES_A_SITE and not self._is_stalled
        if not (self._tried.get(address, may_try) and (url := web_url(address))):
            return b""
        try:
            response = await self._fetcher.resource(url)
            if not (outcome := refusal(response)):
                self._tried[address] = True
                return response.content(MAX_FILE_BYTES)
        except FetchError as error:
            outcome = error.outcome
        self._tried[address] = False
        self._is_stalled |= outcome.cause == Cause.TIMEOUT
        self._note(url, outcome)
        return b""

    def _note(self, url: URL, outcome: Outcome) -> None:
        if outcome.may_pass and outcome.cause != Cause.NO_SUCH_HOST:
            self.failures.append((url, outcome))

    async def _rendered(self, page: Page, unrendered: Reading, may_move: bool) -> tuple[Page, Reading]:
        self._browser = self._browser or await self._start_browser()
        rendered = await self._browser.render(page)
        reading = await self._reader.read_again(rendered)
        before, after = unrendered.facts, reading.facts
        if after.length <= before.length or not (may_move or after.site == before.site):
            return page, unrendered
        self._fetcher.record(rendered)
        return rendered, reading

    async def _start_browser(self) -> "Browser":
        """One that has never started is wrongly set up, which ends the scan."""
        from sitelore.crawl.browser import open_browser

        await self._held.enter_async_context(self._seats.for_browsers)
        try:
            browser = await self._held.enter_async_context(open_browser(self._fetcher))
        except SiteloreError as error:
            if not self._seats.browser_works:
                raise
            raise FetchError(Cause.PARTIAL, Detail.BROWSER) from error
        self._seats.browser_works = True
        return browser
