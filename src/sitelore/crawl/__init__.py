"""A focused, polite crawler: a site's home page, then the pages likeliest to say where it belongs."""

from sitelore.crawl.settings import Settings, can_render
from sitelore.crawl.single import FetchedSite, fetch_page, fetch_site, read_page

__all__ = ["FetchedSite", "Settings", "can_render", "fetch_page", "fetch_site", "read_page"]
