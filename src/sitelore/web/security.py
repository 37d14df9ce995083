"""Who may ask, who may change the store, and what a browser may do with an answer."""

from hmac import compare_digest
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Literal

from fastapi import Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sitelore.crawl.targets import typed_url
from sitelore.model.errors import SiteloreError
from sitelore.web.refusal import RefusalError
from sitelore.web.settings import Settings

Access = Literal["open", "token", "read-only"]

MAX_BODY_BYTES = 2**20
MAX_LIST_BYTES, MAX_VISITS_BYTES = 32 * 2**20, 512 * 2**20
MAX_URL_BYTES = 16 * 2**10
TILE_SERVER = "https://tile.openstreetmap.org"
_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: {TILE_SERVER}; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")


def access(settings: Settings, is_proxied: bool = False) -> Access:
    """Only the users of this machine may change the store without a token."""
    if settings.token:
        return "token"
    address = _address(settings.host)
    is_loopback = address.is_loopback if address else settings.host == "localhost"
    return "open" if is_loopback and not settings.names and not is_proxied else "read-only"


def access_of(request: Request) -> Access:
    return access(request.app.state.settings, any(name in request.headers for name in _PROXY_HEADERS))


async def may_write(request: Request) -> None:
    """A dependency of every route that scans or changes something."""
    if access_of(request) == "read-only":
        raise RefusalError(403, "read-only")
    if token := request.app.state.settings.token:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if not (compare_digest(given.encode("latin-1"), token.encode()) and scheme.lower() == "bearer"):
            raise RefusalError(401, "wrong-token")


def own_names(settings: Settings) -> set[str]:
    """As a browser spells them in the Host header."""
    names = {"localhost", settings.host.lower()}
    for name in settings.names:
        if not (url := typed_url(name)) or not url.raw_host:
            raise SiteloreError(f"{name!r} is not a host name")
        names.add(url.raw_host)
    return names


class Guard:
    """Refuses foreign and oversized requests before any route sees them, and marks every response."""

    def __init__(self, app: ASGIApp, names: set[str]) -> None:
        self._app, self._names = app, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(scope)):
            app = JSONResponse({"error": refusal[1]}, refusal[0])
        await app(scope, receive, send_marked)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        if not self._is_ours(headers.get("host", "")):
            return 421, "this server does not go by that name; start it with --name to add one"
        if scope["method"] not in ("GET", "HEAD") and _is_cross_site(headers):
            return 403, "a request from another web site is refused"
        if len(scope["path"]) + len(scope["query_string"]) > MAX_URL_BYTES:
            return 414, f"the URL is over {MAX_URL_BYTES:,} bytes"
        if "transfer-encoding" in headers:
            return 411, "a request's body needs a Content-Length"
        if int(headers.get("content-length", 0)) > (limit := _largest_body(scope["path"])):
            return 413, f"the request's body is over {limit:,} bytes"
        return None

    def _is_ours(self, host: str) -> bool:
        """DNS rebinding needs a name that the attacker owns, so any IP address will do."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        return name.lower() in self._names or _address(name) is not None


def _largest_body(path: str) -> int:
    """The routes that take a file check the token before they read any of it."""
    if path.startswith("/api/visits/"):
        return MAX_VISITS_BYTES
    return MAX_LIST_BYTES if path == "/api/lists" else MAX_BODY_BYTES


def _is_cross_site(headers: Headers) -> bool:
    """A program sends neither header; a browser sends one or both, and no page can forge them."""
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] != "same-origin"
    return "origin" in headers and headers["origin"].partition("://")[2] != headers["host"]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None
