"""Decides what an archived response is: a page, word that a page is gone, or neither."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple
from urllib.parse import urljoin

from sitelore.document.encoding import with_charset
from sitelore.document.urls import may_be_a_page, names_an_index_file, page_key, site_key
from sitelore.model.document import ROBOTS, ROBOTS_HEADER
from sitelore.model.page import MAX_PAGE_BYTES, Gone, Listed, Page, Record, Redirect, Revisit, Script, Skip
from sitelore.sources import bodies

Test = Callable[[str, int], bool]  # of a record's URL and Unix time


class Wanted(NamedTuple):
    """Which records to yield, and which of their bodies to read."""

    passes: Test = lambda _url, _time: True
    page_bodies: bool = True  # without them, a page comes as `Listed`
    script_bodies: bool = False


EVERY_PAGE = Wanted()
NOT_HTML = "not HTML"
TOO_LARGE = f"larger than {MAX_PAGE_BYTES >> 20} MB"
DAMAGED = "damaged record"
WEB_SCHEMES = ("http://", "https://")
_SCRIPT_TYPE = re.compile(r"(?:java|ecma)script|/json", re.IGNORECASE)
_SCRIPT_NAME = re.compile(r"\.(?:m?jsx?|json)(?:\.download)?(?:\?|$)", re.IGNORECASE)
_REFRESH = re.compile(r"""\s*(\d{1,9})[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_EXCLUSION = re.compile(r"(?:(?!max-)([\w-]+):)?.*\bno(?:index|ne)\b")  # it may name one robot first
_SOON = 30  # seconds; a page that stays for longer is meant to be read
_NEVER_PAGES = ("/robots.txt", "/sitemap.xml", "/favicon.ico")  # many servers answer any URL with HTML


class Capture(NamedTuple):
    url: str
    captured: int
    origin: str


def classify(
    capture: Capture,
    status: int,
    header: Callable[[str], str | None],
    size: int,
    read: Callable[[], bytes],
    wanted: Wanted = EVERY_PAGE,
    *,
    is_cut: bool = False,
) -> Record:
    """`header` looks up an HTTP header; `read` gives the `size` bytes of the body as it was stored.

    `is_cut` is the archive's own word that it has only the start of the body.
    """
    url, captured, origin = capture
    content_type = header("content-type") or ""
    found = classify_head(capture, status, content_type, header("location") or "")
    if isinstance(found, Listed) and (target := refresh_target(header("refresh") or "")):
        found = moved if isinstance(moved := _redirect(capture, target), Redirect) else found
    if isinstance(found, Listed) and size > MAX_PAGE_BYTES:
        return Skip(TOO_LARGE, origin, damaged=True)
    is_surely_html = size and bodies.is_html(content_type, b"")
    if isinstance(found, Listed) and (wanted.page_bodies or not is_surely_html):
        if isinstance(body := _body(read(), size, header, origin), Skip):
            return body
        if not bodies.is_html(content_type, body):
            return Skip(NOT_HTML, origin)
        sent = (header("content-length") or "").strip()
        if is_cut or (sent.isdecimal() and int(sent[:20]) > size):
            body = bodies.without_its_last_words(body)
        return Page(url, with_headers(body, header), captured, origin)
    if isinstance(found, Script) and wanted.script_bodies:
        body = _body(read(), size, header, origin) if size <= MAX_PAGE_BYTES else b""
        return body if isinstance(body, Skip) else Script(url, captured, origin, body)
    return found


def classify_head(capture: Capture, status: int, content_type: str, location: str) -> Record:
    """As much as an index can tell."""
    url, captured, origin = capture
    if status in (404, 410) and may_be_a_page(url) and not names_an_index_file(url):
        return Gone(url, captured)
    if status == 304:
        return Revisit(url, captured)
    if 300 <= status < 400:
        return _redirect(capture, location)
    if status not in (200, 203):
        return Skip("error page" if status >= 400 else "no whole page", origin)
    if bodies.may_be_html(content_type) and not url.endswith(_NEVER_PAGES):
        return Listed(url, captured, origin)
    return Script(url, captured, origin) if is_script(url, content_type) else Skip(NOT_HTML, origin)


def refresh_target(header: str) -> str:
    """Where a Refresh header soon sends a browser, if anywhere."""
    refresh = _REFRESH.match(header)
    return refresh[2] if refresh and int(refresh[1]) <= _SOON else ""


def with_headers(html: bytes, header: Callable[[str], str | None]) -> bytes:
    """A page is read without its headers, so those that bear on it become tags."""
    rules = (header(ROBOTS_HEADER) or "").lower()
    if (robot := _EXCLUSION.match(rules)) and robot[1] in (None, *ROBOTS):
        html += f'<meta http-equiv="{ROBOTS_HEADER}" content="{escape(rules)}">'.encode("ascii", "ignore")
    return with_charset(html, header("content-type") or "")


def is_script(url: str, content_type: str = "") -> bool:
    return bool(_SCRIPT_TYPE.search(content_type) or _SCRIPT_NAME.search(url))


def _body(body: bytes, size: int, header: Callable[[str], str | None], origin: str) -> bytes | Skip:
    if len(body) < size:
        return Skip("truncated record", origin, damaged=True)
    is_whole = True
    if "chunked" in (header("transfer-encoding") or "").lower():
        body, is_whole = bodies.unchunk(body)
    try:
        body = bodies.unpack(body, header("content-encoding") or "", MAX_PAGE_BYTES)
        return (body if is_whole else bodies.without_its_last_words(body)) or Skip("empty page", origin)
    except bodies.BodyTooLargeError:
        return Skip(TOO_LARGE, origin, damaged=True)
    except bodies.DamagedBodyError:
        return Skip(DAMAGED, origin, damaged=True)


def _redirect(capture: Capture, location: str) -> Record:
    try:
        target = urljoin(capture.url, location.strip())
    except ValueError:
        target = ""
    # One that only respells the URL (https, "www.", a last slash) says nothing of the page.
    is_elsewhere = (site_key(target), page_key(target)) != (site_key(capture.url), page_key(capture.url))
    if (
        target.lower().startswith(WEB_SCHEMES)
        and site_key(target)
        and is_elsewhere
        and may_be_a_page(capture.url)
    ):
        return Redirect(capture.url, target, capture.captured)
    return Skip("redirect", capture.origin)
