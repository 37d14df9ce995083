"""Finds pages through the sitemap, for a site whose links lead nowhere."""

import re
from heapq import nsmallest
from html import unescape

from yarl import URL

from sitelore.crawl.failure import FetchError
from sitelore.crawl.fetcher import Fetcher
from sitelore.crawl.targets import home_of, web_url
from sitelore.document.urls import site_key
from sitelore.model.document import Link

_LOCATION = re.compile(r"<loc>\s*(?:<!\[CDATA\[)?([^<\]\s]{1,2000})")
_BYTES = 2**20
_LINKS = 300
_LEVELS = 2  # an index, and one sitemap in it


async def sitemap_links(fetcher: Fetcher, page: URL) -> list[Link]:
    """The shortest URLs in the sitemap of the page's site."""
    site = site_key(str(page))
    try:
        maps = _on_site(list((await fetcher.robots(page)).sitemaps), site) or [
            f"{home_of(page) / 'sitemap.xml'}"
        ]
        for _ in range(_LEVELS):
            # Generators keep standing pages apart from posts and goods, in a sitemap named for them.
            if not (url := web_url(min(maps, key=lambda url: "page" not in url, default=""))):
                break
            response = await fetcher.fetch(url, fetcher.allowance(), first_bytes=_BYTES)
            text = response.content(_BYTES).decode(errors="replace")
            maps = _on_site(nsmallest(_LINKS, map(unescape, _LOCATION.findall(text)), key=len), site)
            if "<sitemapindex" not in text:
                return [Link(url, "") for url in maps]
    except FetchError:
        pass  # most sites have none
    return []


def _on_site(urls: list[str], site: str) -> list[str]:
    return [url for url in urls if site_key(url) == site]
