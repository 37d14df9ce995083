"""Fetches a URL politely: asks robots.txt, waits for the host's turn, follows redirects."""

import asyncio
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from weakref import WeakValueDictionary

import aiohttp
from protego import Protego
from yarl import URL

from sitelore.crawl.client import Client, Request, Response
from sitelore.crawl.failure import FetchError
from sitelore.crawl.politeness import Host
from sitelore.crawl.robots import ROBOTS_BYTES, rules_in
from sitelore.crawl.settings import ROBOT_NAME
from sitelore.crawl.targets import web_url
from sitelore.crawl.walls import refusal
from sitelore.model.outcome import Cause, Detail, Outcome
from sitelore.sources.responses import refresh_target

Hosts = WeakValueDictionary[str, Host]  # a host is remembered while it is in use or resting

_REDIRECTS = (301, 302, 303, 307, 308)
_DOMAIN = re.compile(r";\s*domain\s*=[^;]*", re.IGNORECASE)  # aiohttp matches it only in small letters
_UNREACHED = (Cause.NO_SUCH_HOST, Cause.NO_CONNECTION, Cause.TLS, Cause.PRIVATE, Cause.PROXY)


@dataclass
class Allowance:
    """What is left for one page, over all its redirects."""

    seconds: float
    redirects: int

    def spend_redirect(self) -> None:
        self.redirects -= 1
        if self.redirects < 0:
            raise FetchError(Cause.TOO_MANY_REDIRECTS)


class Fetcher:
    """One site's view of the web. Its cookies end with it."""

    def __init__(self, client: Client, hosts: Hosts) -> None:
        self.settings, self.record = client.settings, client.record
        self._client = client
        self._all_hosts = hosts
        self._hosts: dict[str, Host] = {}
        self._cookies = aiohttp.CookieJar(unsafe=True, quote_cookie=False)  # "unsafe": of IP addresses too
        self._resources: dict[URL, Response] = {}

    def close(self) -> None:
        for host in self._hosts.values():
            asyncio.get_running_loop().call_later(host.seconds_to_remember(), id, host)  # keeps it alive

    def allowance(self) -> Allowance:
        return Allowance(self.settings.timeout, self.settings.max_redirects)

    def keep_cookies(self, headers: Iterable[str], url: URL) -> None:
        """Some sites redirect to themselves until their cookie comes back."""
        cookies = [_DOMAIN.sub(lambda part: part[0].lower(), each) for each in headers if each.isprintable()]
        self._cookies.update_cookies_from_headers(cookies, url)

    async def fetch(
        self,
        url: URL,
        left: Allowance,
        *,
        follow: Callable[[URL], bool] = lambda _: True,
        first_bytes: int = 0,
    ) -> Response:
        """The page at the end of the redirects, or the `first_bytes` of any file; else FetchError."""
        response = await self._follow(url, left, first_bytes, follow)
        self._host(response.url).note_page()
        if outcome := refusal(response):
            raise FetchError(outcome.cause, outcome.detail)
        return response

    async def resource(self, url: URL, request: Request | None = None) -> Response:
        """What a page loads, with any status. A site's pages share their scripts, so those are kept."""
        may_keep = not request or request.method == "GET"
        if not (may_keep and (response := self._resources.get(url))):
            response = await self._follow(url, self.allowance(), self.settings.max_bytes, request=request)
            if may_keep:
                self._resources[url] = response
        return response

    async def web_socket(self, url: URL, origin: str) -> aiohttp.ClientWebSocketResponse:
        await self.require_allowed(url)
        async with (host := self._host(url)).turn():
            try:
                return await self._client.web_socket(url, origin)
            finally:
                host.note_request()

    async def _follow(
        self,
        url: URL,
        left: Allowance,
        first_bytes: int,
        follow: Callable[[URL], bool] = lambda _: True,
        request: Request | None = None,
    ) -> Response:
        while True:
            await self.require_allowed(url)
            response = await self._get(url, left, first_bytes, request)
            if not (
                target := _redirect_target(response) or (None if first_bytes else _refresh_target(response))
            ):
                return response
            if not follow(target):
                raise FetchError(Cause.REDIRECTED, str(target))
            left.spend_redirect()
            if request and target.origin() != url.origin():  # a key to one API is not for another
                request = request._replace(
                    headers={k: v for k, v in request.headers.items() if k != "authorization"}
                )
            if request and response.status < 307:
                request = Request("GET", request.headers)
            url = target

    async def require_allowed(self, url: URL) -> None:
        if not (await self.robots(url)).can_fetch(str(url), ROBOT_NAME):
            raise FetchError(Cause.ROBOTS)

    async def robots(self, url: URL) -> Protego:
        """The rules of the URL's origin. Where they are unknown, nothing is allowed: FetchError says why."""
        host, origin = self._host(url), url.origin()
        async with host.robots_lock:
            if origin not in host.robots:
                try:
                    await self._load_robots(origin)
                except FetchError as error:
                    host.robots[origin] = error.outcome
        rules = host.robots[origin]
        if isinstance(rules, Outcome):
            raise FetchError(rules.cause, rules.detail, rules.page)
        return rules

    async def _load_robots(self, origin: URL) -> None:
        url, left, origins, found = origin / "robots.txt", self.allowance(), [], None
        for _ in range(self.settings.max_redirects + 1):  # past that, RFC 9309 takes the file for absent
            if url.path_qs == "/robots.txt":
                origins.append(url.origin())  # one answer serves every origin on the way
            response = await self._get(url, left, ROBOTS_BYTES)
            if not (target := _redirect_target(response)):
                found = response
                break
            url = target
        rules = rules_in(found)
        for each in origins:
            host = self._host(each)
            host.robots[each] = rules
            host.set_crawl_delay(rules.crawl_delay(ROBOT_NAME) or 0)

    async def _get(
        self, url: URL, left: Allowance, first_bytes: int, request: Request | None = None
    ) -> Response:
        """One request, and a second if the host names a time for it. No `first_bytes` means a page."""
        host = self._host(url)
        for _ in range(2):
            async with host.turn():
                response = await self._request(url, left, first_bytes, request)
                is_busy = response.status in (429, 503)
                if not (is_busy and host.back_off(response.status, response.headers.get("Retry-After", ""))):
                    break
        return response

    async def _request(
        self, url: URL, left: Allowance, first_bytes: int, request: Request | None
    ) -> Response:
        start, jar = time.monotonic(), self._cookies.filter_cookies(url)
        try:
            response = await self._client.get(
                url,
                seconds=left.seconds,
                size=first_bytes or self.settings.max_bytes,
                only_html=not first_bytes,
                cookies="; ".join(f"{name}={cookie.coded_value}" for name, cookie in jar.items()),
                request=request,
            )
        except FetchError as error:
            if error.outcome.cause not in _UNREACHED:
                self._host(url).note_request()
            raise
        left.seconds -= time.monotonic() - start
        self._host(url).note_request()
        self.keep_cookies(response.headers.getall("Set-Cookie", ()), url)
        return response

    def _host(self, url: URL) -> Host:
        name = (url.raw_host or "").removeprefix("www.").rstrip(".")
        if name not in self._hosts:
            self._hosts[name] = self._all_hosts.setdefault(name, Host(self.settings))
        return self._hosts[name]


def _redirect_target(response: Response) -> URL | None:
    location = response.headers.get("Location")
    if response.status not in _REDIRECTS or not location:
        return None
    if target := web_url(location, response.url):
        return target
    raise FetchError(Cause.INVALID_URL, Detail.NOT_WEB)


def _refresh_target(response: Response) -> URL | None:
    """Where the Refresh header soon sends a browser. A page that only reloads itself stays."""
    named = refresh_target(response.headers.get("Refresh", ""))
    target = web_url(named, response.url) if named else None
    return None if target == response.url else target
