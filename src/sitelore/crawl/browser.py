"""Renders a site's pages in the user's Chromium. It needs the extra `render`.

The browser has no network of its own: it resolves no name, and its proxy is a closed port. Playwright hands
each of its requests to the site's `Fetcher`, so the guard, the proxy, robots.txt and the pace hold for them.
"""

import asyncio
import os
import re
import socket
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from html import escape
from tempfile import TemporaryDirectory

import aiohttp
import psutil
from playwright import async_api as playwright
from yarl import URL

from sitelore.crawl.client import Request, Response
from sitelore.crawl.failure import FetchError
from sitelore.crawl.fetcher import Fetcher
from sitelore.crawl.settings import USER_AGENT, find_chromium
from sitelore.crawl.targets import web_url
from sitelore.document import decode
from sitelore.model.document import EMPTY_PAGE, RENDERED
from sitelore.model.errors import SiteloreError
from sitelore.model.outcome import Cause, Detail
from sitelore.model.page import Page

_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-bypass-list=<-loopback>",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
]
_FETCHED = ("document", "script", "xhr", "fetch")  # no pictures, fonts, media or beacons
_COUNTERS = re.compile(  # a robot's visit is none to count
    r"https?://(?:[\w-]+\.)*(?:googletagmanager|google-analytics|doubleclick|mc\.yandex|top-fwz1\.mail"
    r"|connect\.facebook|hotjar|clarity)\.(?:com|net|ru|ms)/"
)
_OWN_HEADERS = ("host", "cookie", "user-agent", "accept-encoding", "connection", "content-length")
_PASSED_BACK = ("content-type", "access-control-")
_MAX_REQUESTS, _MAX_BYTES = 60, 30 * 2**20  # for one page
_POLL, _QUIET, _PATIENCE = 0.1, 0.5, 3.0  # seconds; a page that is still empty is given the longer wait
_GRACE = 10.0  # for the browser to hand over the page once the time is up
_TEXT_LENGTH = "document.body?.innerText.length ?? 0"
# What is saved must read the same with no browser: shadow trees become plain, and it is marked as rendered.
_SNAPSHOT = """([mark, limit]) => {
  const flatten = root => root.querySelectorAll("*").forEach(host => {
    if (host.shadowRoot) flatten(host.shadowRoot), host.prepend(...host.shadowRoot.childNodes);
  });
  flatten(document);
  document.querySelectorAll("noscript").forEach(tag => tag.remove());
  document.documentElement.setAttribute(mark, "");
  return ("<!doctype html>" + document.documentElement.outerHTML).slice(0, limit);
}"""


@asynccontextmanager
async def open_browser(fetcher: Fetcher) -> AsyncIterator["Browser"]:
    """A browser for one site, so that a crash or a hang costs no other."""
    async with AsyncExitStack() as stack:
        closed = stack.enter_context(socket.socket())  # bound, so that no other program listens there
        closed.bind(("127.0.0.1", 0))
        # A browser that is killed leaves its temporary files.
        scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        driver = await stack.enter_async_context(playwright.async_playwright())
        try:
            chromium = await driver.chromium.launch(
                executable_path=find_chromium(),
                args=[*_FLAGS, f"--proxy-server=127.0.0.1:{closed.getsockname()[1]}"],
                env={**os.environ, "TMPDIR": scratch},
                chromium_sandbox=sys.platform == "win32" or os.geteuid() != 0,  # it refuses root
            )
            about = await (await chromium.new_browser_cdp_session()).send("SystemInfo.getProcessInfo")
        except playwright.Error as error:
            raise SiteloreError(f"--render: the browser did not start: {error.message}") from error
        [main] = (each["id"] for each in about["processInfo"] if each["type"] == "browser")
        browser = Browser(chromium, psutil.Process(main), fetcher)
        stack.callback(browser.kill)  # it has nothing to save, and one that hangs would not end if asked
        yield browser


class Browser:
    def __init__(self, chromium: playwright.Browser, process: psutil.Process, fetcher: Fetcher) -> None:
        self._chromium, self._process, self._fetcher = chromium, process, fetcher
        self._seen = {process}

    async def render(self, page: Page) -> Page:
        """The page once its scripts have settled, or as it is when the time is up; else FetchError."""
        seconds = self._fetcher.settings.render_timeout
        watch = asyncio.create_task(self._watch_memory())
        try:
            async with asyncio.timeout(seconds + min(seconds, _GRACE)):
                context = await self._chromium.new_context(
                    user_agent=USER_AGENT, service_workers="block", accept_downloads=False
                )
                rendered = await _Tab(context, page, self._fetcher).render(seconds)
                await context.close()
                return rendered
        except (playwright.Error, TimeoutError) as error:
            self.kill()
            raise FetchError(Cause.PARTIAL, Detail.BROWSER) from error
        finally:
            watch.cancel()

    def kill(self) -> None:
        for process in self._processes():
            with suppress(psutil.Error):
                process.kill()

    def _processes(self) -> set[psutil.Process]:
        with suppress(psutil.Error):
            self._seen.update(self._process.children(recursive=True))
        return self._seen

    async def _watch_memory(self) -> None:
        while sum(map(_memory, self._processes())) <= self._fetcher.settings.render_memory:
            await asyncio.sleep(_QUIET / 2)
        self.kill()


def _memory(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0


class _Tab:
    """One page in the browser, and all the requests that it makes."""

    def __init__(self, context: playwright.BrowserContext, page: Page, fetcher: Fetcher) -> None:
        self._context, self._page, self._fetcher = context, page, fetcher
        self._is_opened = False
        self._requests_left, self._bytes_left = _MAX_REQUESTS, _MAX_BYTES
        self._waiting = 0  # requests that are under way
        self._last_change = time.monotonic()
        self._tasks: set[asyncio.Task[None]] = set()

    async def render(self, seconds: float) -> Page:
        context = self._context
        await context.route("**/*", lambda route: self._tasks.add(asyncio.create_task(self._answer(route))))
        await context.route_web_socket(
            lambda _: True, lambda route: self._tasks.add(asyncio.create_task(self._relay(route)))
        )
        tab = await context.new_page()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await tab.goto(self._page.url, wait_until="commit", timeout=0)
                    await self._settle(tab)
            html = str(await tab.evaluate(_SNAPSHOT, [RENDERED, self._fetcher.settings.max_bytes]))
        finally:
            for task in self._tasks:
                task.cancel()
        url = web_url(tab.url)  # an error page has none
        captured = max(int(time.time()), self._page.captured + 1)
        return Page(str(url), html.encode(errors="ignore"), captured) if url else self._page

    async def _settle(self, tab: playwright.Page) -> None:
        length = 0
        while self._waiting or time.monotonic() - self._last_change < (
            _QUIET if length >= EMPTY_PAGE else _PATIENCE
        ):
            await asyncio.sleep(_POLL)
            try:
                now = await tab.evaluate(_TEXT_LENGTH)
            except playwright.Error as error:
                if "navigat" not in error.message:
                    raise
                continue
            if isinstance(now, int) and now > length:  # a clock or a carousel changes for ever
                length, self._last_change = now, time.monotonic()

    @asynccontextmanager
    async def _request(self, address: str) -> AsyncIterator[URL]:
        self._requests_left -= 1
        if not (url := web_url(address)) or min(self._requests_left, self._bytes_left) < 0:
            raise FetchError(Cause.TOO_LARGE if url else Cause.INVALID_URL)
        self._waiting += 1
        try:
            yield url
        finally:
            self._waiting -= 1
            self._last_change = time.monotonic()

    async def _answer(self, route: playwright.Route) -> None:
        asked = route.request
        with suppress(playwright.Error):  # the page may have gone meanwhile
            if not self._is_opened:
                self._is_opened = True
                await route.fulfill(content_type="text/html; charset=utf-8", body=decode(self._page.html))
            elif asked.resource_type == "stylesheet":  # an app may wait for its styles before it draws
                await route.fulfill(content_type="text/css", body="")
            elif asked.resource_type in _FETCHED and _only_reads(asked) and not _COUNTERS.match(asked.url):
                try:
                    await self._fetch(route)
                except FetchError:
                    await route.abort("aborted")  # which, unlike a failure, leaves the page in place
            else:
                await route.abort("aborted")

    async def _fetch(self, route: playwright.Route) -> None:
        asked, size = route.request, self._fetcher.settings.max_bytes
        headers = {name: value for name, value in asked.headers.items() if name not in _OWN_HEADERS}
        async with self._request(asked.url) as url:
            set_by_scripts = await self._context.cookies(str(url))
            self._fetcher.keep_cookies(
                (f"{each['name']}={each['value']}; Path=/" for each in set_by_scripts), url
            )
            response = await self._fetcher.resource(
                url, Request(asked.method, headers, asked.post_data_buffer)
            )
        body = response.content(size + 1)
        self._bytes_left -= len(body)
        if len(body) > size or not response.is_whole:
            raise FetchError(Cause.TOO_LARGE)
        if asked.is_navigation_request() and response.url != url:
            # Playwright would let the browser follow a redirect by itself, so a page leads there instead.
            forward = f'<meta http-equiv="refresh" content="0; url={escape(str(response.url))}">'
            await route.fulfill(content_type="text/html", body=forward)
        else:
            await route.fulfill(status=response.status, headers=_passed_back(response), body=body)

    async def _relay(self, inner: playwright.WebSocketRoute) -> None:
        sent: asyncio.Queue[str | bytes] = asyncio.Queue()
        inner.on_message(sent.put_nowait)

        async def send(outer: aiohttp.ClientWebSocketResponse) -> None:
            with suppress(OSError, aiohttp.ClientError):
                while self._bytes_left > 0:
                    self._bytes_left -= len(message := await sent.get())
                    await (outer.send_str(message) if isinstance(message, str) else outer.send_bytes(message))

        with suppress(playwright.Error):
            with suppress(FetchError):
                async with self._request(inner.url.replace("ws", "http", 1)) as url:
                    outer = await self._fetcher.web_socket(url, str(URL(self._page.url).origin()))
                async with outer:
                    self._tasks.add(asyncio.create_task(send(outer)))
                    while (
                        isinstance(data := (await outer.receive()).data, str | bytes) and self._bytes_left > 0
                    ):
                        self._bytes_left -= len(data)
                        inner.send(data)
            await inner.close()


def _only_reads(request: playwright.Request) -> bool:
    """Many an API is asked by POST. A form is never submitted."""
    return request.method == "GET" or (request.method == "POST" and request.resource_type in ("xhr", "fetch"))


def _passed_back(response: Response) -> dict[str, str]:
    headers = {name.lower(): value for name, value in response.headers.items() if value.isascii()}
    kept = {name: value for name, value in headers.items() if name.startswith(_PASSED_BACK)}
    return {"access-control-allow-origin": "none", **kept}  # or Playwright would allow every origin
