"""Turns responses into readings, one at a time for the whole crawl."""

import asyncio

from sitelore.crawl import walls
from sitelore.crawl.client import LARGE_BODY, Response
from sitelore.crawl.failure import FetchError
from sitelore.model.facts import Reading
from sitelore.model.outcome import Cause, Detail
from sitelore.model.page import Page, Skip
from sitelore.pipeline.reading import try_read
from sitelore.sources.bodies import is_html
from sitelore.sources.responses import with_headers


class Reader:
    def __init__(self, max_bytes: int, location_only: bool) -> None:
        self._max_bytes, self._location_only = max_bytes, location_only
        self._turn = asyncio.Lock()

    async def read(self, response: Response) -> tuple[Page, Reading]:
        if len(response.body) <= LARGE_BODY:  # a large body must not lie waiting
            await self._take_turn()
        html = response.content(self._max_bytes + 1)
        if len(html) > self._max_bytes or not response.is_whole:
            raise FetchError(Cause.TOO_LARGE)
        if not html or not is_html(response.headers.get("Content-Type", ""), html):
            raise FetchError(Cause.NOT_HTML, "" if html else Detail.EMPTY)
        page = Page(str(response.url), with_headers(html, response.headers.get), response.captured)
        return page, self._read(page)

    async def read_again(self, page: Page) -> Reading:
        """A page with its files, or as a browser has left it."""
        await self._take_turn()
        return self._read(page)

    async def _take_turn(self) -> None:
        """Sockets are served between any two pages, so reading times nothing out."""
        async with self._turn:
            await asyncio.sleep(0)

    def _read(self, page: Page) -> Reading:
        reading = try_read(page, location_only=self._location_only)
        if isinstance(reading, Skip):
            raise FetchError(Cause.BAD_RESPONSE, reading.reason)
        if walls.is_wall_page(reading, page.html):
            raise FetchError(Cause.BOT_WALL)
        return reading
