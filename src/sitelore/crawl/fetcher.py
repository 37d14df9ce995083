"""Fetches a URL politely: asks robots.txt, waits for the host's turn, follows redirects."""

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from protego import Protego
from yarl import URL

from sitelore.crawl.client import Client, Response
from sitelore.crawl.failure import FetchError
from sitelore.crawl.politeness import Host
from sitelore.crawl.settings import ROBOT_NAME
from sitelore.crawl.targets import web_url
from sitelore.crawl.walls import refusal
from sitelore.model.outcome import Cause, Detail, Outcome

Hosts = WeakValueDictionary[str, Host]  # a host is remembered while it is in use or resting

_ROBOTS_BYTES = 500 * 2**10  # RFC 9309 asks that this much be read
_REDIRECTS = (301, 302, 303, 307, 308)
_UNREACHED = (Cause.NO_SUCH_HOST, Cause.NO_CONNECTION, Cause.TLS, Cause.PRIVATE, Cause.PROXY)
_COOKIE = re.compile(r"\s*([!-:<>-~]{1,200})=([ -:<-~]{0,2000})(?:;|$)")
_MAX_COOKIES = 20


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
        self.settings = client.settings
        self._client = client
        self._all_hosts = hosts
        self._hosts: dict[str, Host] = {}
        self._cookies: dict[str | None, dict[str, str]] = {}

    def close(self) -> None:
        for host in self._hosts.values():
            asyncio.get_running_loop().call_later(host.seconds_to_remember(), id, host)  # keeps it alive

    def allowance(self) -> Allowance:
        return Allowance(self.settings.timeout, self.settings.max_redirects)

    async def fetch(
        self,
        url: URL,
        left: Allowance,
        *,
        follow: Callable[[URL], bool] = lambda _: True,
        first_bytes: int = 0,
    ) -> Response:
        """The page at the end of the redirects, or the `first_bytes` of any file; else FetchError."""
        while True:
            await self.require_allowed(url)
            response = await self._get(url, left, first_bytes or self.settings.max_bytes, not first_bytes)
            if not (target := _redirect_target(response)):
                break
            if not follow(target):
                raise FetchError(Cause.REDIRECTED, str(target))
            left.spend_redirect()
            url = target
        self._host(url).note_page()
        if outcome := refusal(response):
            raise FetchError(outcome.cause, outcome.detail)
        return response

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
        url, left, origins, text = origin / "robots.txt", self.allowance(), [], ""
        for _ in range(self.settings.max_redirects + 1):  # past that, RFC 9309 takes the file for absent
            if url.path_qs == "/robots.txt":
                origins.append(url.origin())  # one answer serves every origin on the way
            response = await self._get(url, left, _ROBOTS_BYTES, only_html=False)
            if not (target := _redirect_target(response)):
                text = _robots_text(response)
                break
            url = target
        rules = Protego.parse(text)
        for each in origins:
            host = self._host(each)
            host.robots[each] = rules
            host.set_crawl_delay(rules.crawl_delay(ROBOT_NAME) or 0)

    async def _get(self, url: URL, left: Allowance, size: int, only_html: bool) -> Response:
        """One request, and a second if the host names a time for it."""
        host = self._host(url)
        for _ in range(2):
            async with host.turn():
                response = await self._request(url, left, size, only_html)
                is_busy = response.status in (429, 503)
                if not (is_busy and host.back_off(response.status, response.headers.get("Retry-After", ""))):
                    break
        return response

    async def _request(self, url: URL, left: Allowance, size: int, only_html: bool) -> Response:
        jar, start = self._cookies.setdefault(url.raw_host, {}), time.monotonic()
        cookies = "; ".join(map("=".join, list(jar.items())[-_MAX_COOKIES:]))
        try:
            response = await self._client.get(
                url, seconds=left.seconds, size=size, only_html=only_html, cookies=cookies
            )
        except FetchError as error:
            if error.outcome.cause not in _UNREACHED:
                self._host(url).note_request()
            raise
        left.seconds -= time.monotonic() - start
        self._host(url).note_request()
        # Some sites redirect to themselves until their cookie comes back.
        jar.update((m[1], m[2]) for m in map(_COOKIE.match, response.headers.getall("Set-Cookie", ())) if m)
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


def _robots_text(response: Response) -> str:
    if response.status >= 500:
        outcome = refusal(response)
        if outcome and outcome.cause == Cause.BOT_WALL:
            raise FetchError(outcome.cause, outcome.detail)
        raise FetchError(Cause.HTTP_STATUS, str(response.status), "/robots.txt")
    text = response.content(_ROBOTS_BYTES + 1) if response.status < 300 else b""
    if len(text) > _ROBOTS_BYTES:  # a rule that is cut short says something else: "Allow: /"
        text = text[: max(map(text.rfind, b"\r\n")) + 1]
    return text.decode("utf-8-sig", "replace")
