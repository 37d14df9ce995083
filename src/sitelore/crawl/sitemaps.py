"""Finds pages through the sitemap, for a site whose links lead nowhere."""

import re
from heapq import nsmallest
from html import unescape

from yarl import URL

from sitelore.crawl.failure import FetchError
from sitelore.crawl.fetcher import Fetcher
from sitelore.crawl.targets import home_of, web_url
from sitelore.document import decode
from sitelore.document.urls import site_key
from sitelore.model.document import Link
from sitelore.model.outcome import Cause

# The protocol allows XML, an RSS or Atom feed, and a text with one URL a line.
_IN_XML = re.compile(
    r"""<(?:(?!image:|video:)\w{1,20}:)?(?:loc|link)>\s*(?:<!\[CDATA\[\s*)?([^<\]\s]{1,2000})"""
    r"""|<link\s[^<>]{0,200}?href=["']([^"'<>]{1,2000})"""
)
_IN_TEXT = re.compile(r"(?<!\S)https?://\S{1,2000}")
_INDEX = re.compile(r"<(?:\w{1,20}:)?sitemapindex")
_BYTES = 2**20
_LINKS = 300
_REQUESTS = 3


async def sitemap_links(fetcher: Fetcher, page: URL) -> list[Link]:
    """The shortest URLs in the first of the site's sitemaps that lists any pages."""
    waiting: list[URL] = []

    def on_site(names: list[str], base: URL) -> list[URL]:
        urls = (web_url(name, base) for name in nsmallest(_LINKS, names, key=len))
        return [url for url in urls if url and site_key(str(url)) == site_key(str(page))]

    def put_first(sitemaps: list[URL]) -> None:
        # Generators keep standing pages apart from posts and goods, in a sitemap named for them.
        waiting[:0] = sorted(sitemaps, key=lambda url: "page" not in url.path_qs)

    for attempt in range(_REQUESTS):
        try:
            if not attempt:
                named = on_site(list((await fetcher.robots(page)).sitemaps), page.origin())
                put_first(named or [home_of(page) / "sitemap.xml"])
            if not waiting:
                break
            response = await fetcher.fetch(waiting.pop(0), fetcher.allowance(), first_bytes=_BYTES)
            text = decode(response.content(_BYTES)).lstrip()
        except FetchError as error:  # most sites have none
            if error.outcome.cause == Cause.TIMEOUT:
                break
            continue
        if _INDEX.search(text):
            put_first(on_site(_listed(text), response.url))
        elif urls := on_site(_listed(text), response.url):
            return [Link(str(url), "") for url in urls]
    return []


def _listed(text: str) -> list[str]:
    if not (text.startswith("<") or "<loc>" in text):  # a server's warning may stand before the XML
        return _IN_TEXT.findall(text)
    if "<html" in text[:1000].lower():  # many servers answer any URL with a page
        return []
    return [unescape(element or attribute) for element, attribute in _IN_XML.findall(text)]
