"""Fetches one site, with no store."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sitelore.crawl.settings import Settings
from sitelore.model.facts import Reading
from sitelore.model.outcome import Outcome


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
