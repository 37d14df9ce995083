"""Decides what an archived response is: a page, word that a page is gone, or neither."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urljoin

from sitelore.document.urls import may_be_a_page, names_an_index_file, page_key, site_key
from sitelore.model.page import MAX_PAGE_BYTES, Gone, Page, Record, Redirect, Skip
from sitelore.sources import bodies

# Takes a record's URL and Unix time. What it turns down is passed over with its body unread.
Wanted = Callable[[str, int], bool]

NOT_HTML = "not HTML"
TOO_LARGE = f"larger than {MAX_PAGE_BYTES >> 20} MB"
DAMAGED = "damaged record"
WEB_SCHEMES = ("http://", "https://")
_NEVER_PAGES = ("/robots.txt", "/sitemap.xml", "/favicon.ico")  # many servers answer any URL with HTML


class Capture(NamedTuple):
    url: str
    captured: int
    origin: str


def classify(
    capture: Capture, status: int, header: Callable[[str], str | None], size: int, read: Callable[[], bytes]
) -> Record:
    """`header` looks up an HTTP header; `read` gives the `size` bytes of the body as it was stored."""
    url, captured, origin = capture
    if status in (404, 410) and may_be_a_page(url) and not names_an_index_file(url):
        return Gone(url, captured)
    if 300 <= status < 400 and status != 304:
        return _redirect(capture, header("location") or "")
    if status not in (200, 203):
        return Skip("error page" if status >= 400 else "no whole page", origin)
    content_type = header("content-type") or ""
    if not bodies.may_be_html(content_type) or url.endswith(_NEVER_PAGES):
        return Skip(NOT_HTML, origin)
    if size > MAX_PAGE_BYTES:
        return Skip(TOO_LARGE, origin, damaged=True)
    body = read()
    if len(body) < size:
        return Skip("truncated record", origin, damaged=True)
    if "chunked" in (header("transfer-encoding") or "").lower():
        body = bodies.unchunk(body)
    try:
        body = bodies.unpack(body, header("content-encoding") or "", MAX_PAGE_BYTES)
    except bodies.BodyTooLargeError:
        return Skip(TOO_LARGE, origin, damaged=True)
    except bodies.DamagedBodyError:
        return Skip(DAMAGED, origin, damaged=True)
    if not body:
        return Skip("empty page", origin)
    return Page(url, body, captured, origin) if bodies.is_html(content_type, body) else Skip(NOT_HTML, origin)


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
