"""What a host lets the crawler do: its robots.txt, and the pauses between requests."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.utils import mktime_tz, parsedate_tz

from protego import Protego
from yarl import URL

from sitelore.crawl.failure import FetchError
from sitelore.crawl.settings import Settings
from sitelore.model.outcome import Cause, Outcome


class Host:
    """Shared by all the sites, and all the redirects, that lead to one host."""

    def __init__(self, settings: Settings) -> None:
        self.robots: dict[URL, Protego | Outcome] = {}  # by origin; an outcome disallows everything
        self.robots_lock = asyncio.Lock()
        self._settings = settings
        self._lock = asyncio.Lock()
        self._delay = settings.delay
        self._last_answer = self._not_before = float("-inf")
        self._refusal: Outcome | None = None  # once the host has asked for a pause too long to wait out
        self._slow_crawl: Outcome | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Waits until the host may be asked again, and keeps all others waiting meanwhile."""
        async with self._lock:
            if self._refusal:
                raise FetchError(self._refusal.cause, self._refusal.detail)
            if (wait := self._next_turn() - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            yield

    def note_request(self) -> None:
        """Starts the pause. An attempt that never reached the host needs none."""
        self._last_answer = time.monotonic()

    def note_page(self) -> None:
        self._refusal = self._refusal or self._slow_crawl

    def set_crawl_delay(self, seconds: float) -> None:
        if seconds > self._settings.max_wait:  # one page is no crawl; a second would be
            self._slow_crawl = Outcome(Cause.ROBOTS, f"Crawl-delay {seconds:g}")
        elif seconds > self._delay:
            self._delay = seconds

    def back_off(self, status: int, retry_after: str) -> bool:
        """Heeds a 429 or a 503. Tells whether the host named a pause after which to try again."""
        seconds = _seconds(retry_after)
        if seconds is not None and seconds <= self._settings.max_wait:
            self._not_before = time.monotonic() + seconds
            return True
        if seconds is not None or status == 429:
            self._refusal = Outcome(Cause.HTTP_STATUS, str(status))
        return False

    def seconds_to_remember(self) -> float:
        return self._settings.max_wait if self._refusal else max(self._next_turn() - time.monotonic(), 0)

    def _next_turn(self) -> float:
        return max(self._last_answer + self._delay, self._not_before)


def _seconds(retry_after: str) -> float | None:
    if retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        date = parsedate_tz(retry_after)
        return mktime_tz(date) - time.time() if date else None
    except (ValueError, OverflowError):
        return None
