"""One guarded HTTP request: bounded in time and size, with every failure given a cause."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple, Self

import aiohttp
from aiohttp.helpers import is_ip_address
from aiohttp.http import HttpProcessingError
from multidict import CIMultiDictProxy
from yarl import URL

from sitelore.crawl import guard
from sitelore.crawl.failure import FetchError
from sitelore.crawl.heads import TolerantConnector
from sitelore.crawl.settings import USER_AGENT, Settings
from sitelore.model.outcome import Cause, Detail
from sitelore.model.page import Page
from sitelore.sources import bodies
from sitelore.sources.proxies import Proxies

LARGE_BODY = 256 * 2**10
_LARGE_BODIES_AT_ONCE = 24
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.5",
    "Accept-Encoding": "gzip, deflate, br",
}
_MAX_HEADER_BYTES = 32 * 2**10
_MAX_HEADERS = 4000
_ERROR_BODY = 32 * 2**10  # enough to know a bot wall by


class Request(NamedTuple):
    """What a browser asks for besides the URL."""

    method: str
    headers: Mapping[str, str]
    body: bytes | None = None


@dataclass
class Response:
    url: URL
    status: int
    headers: CIMultiDictProxy[str]
    body: bytes  # as it was sent, but not in chunks
    is_whole: bool
    captured: int

    def content(self, size: int) -> bytes:
        """The first `size` bytes of the body, unpacked."""
        try:
            return bodies.unpack_start(self.body, self.headers.get("Content-Encoding", ""), size)
        except bodies.DamagedBodyError as error:
            raise FetchError(Cause.BAD_RESPONSE, Detail.DAMAGED) from error


Recorder = Callable[[Response | Page], None]  # a Page is one that a browser has rendered


class Client:
    def __init__(self, settings: Settings, on_response: Recorder | None = None) -> None:
        self.settings = settings
        self.record: Recorder = on_response or (lambda _: None)
        self._proxies = Proxies()
        self._large_bodies = asyncio.Semaphore(_LARGE_BODIES_AT_ONCE)

    async def __aenter__(self) -> Self:
        self._resolver = self.settings.resolver or aiohttp.ThreadedResolver()
        self._direct = self._session(guarded=not self.settings.allow_private)
        self._proxied = self._session(guarded=False)  # it dials only the proxy, which may well be private
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._direct.close()
        await self._proxied.close()

    def _session(self, *, guarded: bool) -> aiohttp.ClientSession:
        connector = TolerantConnector(
            limit=0,
            resolver=self._resolver,
            ssl=self.settings.tls or True,
            keepalive_timeout=self.settings.delay + 2,
            socket_factory=guard.public_socket if guarded else None,
        )
        return aiohttp.ClientSession(
            connector=connector,
            headers=_HEADERS,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=self.settings.connect_timeout),
            auto_decompress=False,
            max_line_size=_MAX_HEADER_BYTES,
            max_field_size=_MAX_HEADER_BYTES,
            max_headers=_MAX_HEADERS,
            middlewares=[_no_redirect_of_a_web_socket],
        )

    async def get(
        self, url: URL, *, seconds: float, size: int, only_html: bool, cookies: str, request: Request | None
    ) -> Response:
        """The response with about `size` bytes of its body at most. A redirect is not followed."""
        method, headers, sent = request or Request("GET", {})
        headers = {**headers, "Cookie": cookies} if cookies else headers
        async with (
            self._way_to(url, seconds) as (session, proxy, deadline),
            session.request(
                method, url, proxy=proxy, headers=headers, data=sent, allow_redirects=False
            ) as reply,
        ):
            if proxy and reply.status == 407:
                raise FetchError(Cause.PROXY, "407")
            if reply.status >= 300:
                size = _ERROR_BODY
            elif only_html and not (
                bodies.may_be_html(reply.headers.get("Content-Type", "")) or "Refresh" in reply.headers
            ):
                raise FetchError(Cause.NOT_HTML, ascii(reply.content_type).strip("'"))
            body = await self._read(reply, size, deadline)
        response = Response(url, reply.status, reply.headers, body, len(body) <= size, int(time.time()))
        if not request:  # what a browser loads would pass for pages of other sites
            self.record(response)
        return response

    async def web_socket(self, url: URL, origin: str) -> aiohttp.ClientWebSocketResponse:
        async with self._way_to(url, self.settings.timeout) as (session, proxy, _):
            return await session.ws_connect(
                url, proxy=proxy, origin=origin, max_msg_size=self.settings.max_bytes
            )

    @asynccontextmanager
    async def _way_to(
        self, url: URL, seconds: float
    ) -> AsyncIterator[tuple[aiohttp.ClientSession, URL | None, asyncio.Timeout]]:
        try:
            async with asyncio.timeout(seconds) as deadline:
                proxy = self._proxies.for_url(url)
                if proxy and not self.settings.allow_private:
                    await self._require_public(url)
                yield self._proxied if proxy else self._direct, proxy, deadline
        except (aiohttp.ClientError, HttpProcessingError, OSError, ValueError) as error:
            raise _explain(error) from error

    async def _read(self, reply: aiohttp.ClientResponse, size: int, deadline: asyncio.Timeout) -> bytes:
        body = bytearray()
        async with AsyncExitStack() as held:
            while len(body) <= size and (chunk := await reply.content.readany()):
                if len(body) <= LARGE_BODY < len(body) + len(chunk):
                    # Only a few large bodies are in memory at once. The wait is not the host's fault.
                    clock = asyncio.get_running_loop().time
                    left = (deadline.when() or 0) - clock()
                    deadline.reschedule(None)
                    await held.enter_async_context(self._large_bodies)
                    deadline.reschedule(clock() + left)
                body += chunk
        return bytes(body)

    async def _require_public(self, url: URL) -> None:
        addresses = [url.raw_host or ""]
        if not is_ip_address(url.raw_host):
            try:
                found = await self._resolver.resolve(addresses[0], url.port or 0, socket.AF_UNSPEC)
            except OSError as error:  # the proxy may know the name, and it may be a private one
                raise FetchError(Cause.NO_SUCH_HOST) from error
            addresses = [each["host"] for each in found]
        if not all(map(guard.is_public, addresses)):
            raise FetchError(Cause.PRIVATE)


async def _no_redirect_of_a_web_socket(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would follow it, and a proxy would then be asked for an address that nobody has checked."""
    reply = await send(request)
    if "Upgrade" in request.headers and reply.status != 101:
        reply.close()
        raise FetchError(Cause.HTTP_STATUS, str(reply.status))
    return reply


def _explain(error: Exception) -> FetchError:
    match error:
        case aiohttp.ClientHttpProxyError():
            # A tunnel that the proxy could not open is the site's failure; a refusal is the proxy's.
            return FetchError(Cause.NO_CONNECTION if error.status >= 500 else Cause.PROXY, str(error.status))
        case aiohttp.ClientProxyConnectionError():
            return FetchError(Cause.PROXY, Detail.NO_PROXY)
        case aiohttp.ClientConnectorDNSError():
            return FetchError(Cause.NO_SUCH_HOST)
        case aiohttp.ClientConnectorCertificateError():
            message = getattr(error.certificate_error, "verify_message", "")
            return FetchError(Cause.TLS, message or Detail.CERTIFICATE)
        case aiohttp.ClientSSLError():
            return FetchError(Cause.TLS, Detail.HANDSHAKE)
        case aiohttp.ClientConnectorError() if guard.REFUSAL in str(error.os_error):
            return FetchError(Cause.PRIVATE)
        case aiohttp.ClientConnectorError() | aiohttp.ConnectionTimeoutError():
            return FetchError(Cause.NO_CONNECTION)
        case TimeoutError():
            return FetchError(Cause.TIMEOUT)
        case ValueError():
            return FetchError(Cause.INVALID_URL)
        case aiohttp.ClientResponseError() | HttpProcessingError():
            return FetchError(Cause.BAD_RESPONSE, Detail.NOT_HTTP)
    return FetchError(Cause.BAD_RESPONSE, Detail.BROKEN)
