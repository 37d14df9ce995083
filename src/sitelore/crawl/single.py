"""Fetches one site or one page, with no store."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sitelore.crawl.failure import FetchError, explained
from sitelore.crawl.settings import Settings
from sitelore.model.errors import SiteloreError
from sitelore.model.facts import Reading
from sitelore.model.outcome import Outcome
from sitelore.model.page import Page


@dataclass
class FetchedSite:
    site: str  # after any redirect to another site
    readings: list[Reading]  # the home page first, if it could be fetched
    outcome: Outcome  # of `site`
    aliases: list[str]  # the site that was asked for, if it redirects


def fetch_site(
    url: str,
    *,
    pages: int | None = None,
    allow_private: bool = False,
    on_page: Callable[[Reading], None] | None = None,
    settings: Settings | None = None,
) -> FetchedSite:
    """Crawls the site of a URL or a bare domain. A site's failure is its outcome, and raises nothing."""
    # Late, so that whoever imports this package does not wait for aiohttp.
    from sitelore.crawl.crawler import crawl, outside_event_loop
    from sitelore.crawl.targets import plan
    from sitelore.crawl.visit import Crawled

    base = settings or Settings()
    chosen = replace(base, pages=pages or base.pages, allow_private=allow_private or base.allow_private)

    def keep(reading: Reading) -> Reading:
        if on_page:
            on_page(reading)
        return reading

    done: list[Crawled[Reading]] = []
    outside_event_loop(lambda: crawl(plan([url]), chosen, keep=keep, on_site=done.append))
    [crawled] = done
    aliases = [crawled.target.site] if crawled.redirect else []
    return FetchedSite(crawled.site, crawled.pages, crawled.site_outcome, aliases)


def fetch_page(url: str, settings: Settings | None = None) -> Page:
    """The page at a URL or a bare domain, fetched as politely as in a crawl. A failure is a SiteloreError."""
    return _fetch_one(url, replace(settings or Settings(), location_only=True))[0]


def read_page(url: str, settings: Settings | None = None) -> Reading:
    """As `fetch_page`, but gives the page already read."""
    return _fetch_one(url, settings or Settings())[1]


def _fetch_one(url: str, settings: Settings) -> tuple[Page, Reading]:
    from sitelore.crawl.crawler import crawl_page, outside_event_loop
    from sitelore.crawl.targets import plan

    [target] = plan([url])
    try:
        return outside_event_loop(lambda: crawl_page(target, settings))
    except FetchError as error:
        raise SiteloreError(f"{url}: {explained(error.outcome)}") from error
