"""Scans live sites into a store, so that a run that is cut off can go on."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from sitelore.crawl.crawler import crawl, outside_event_loop
from sitelore.crawl.settings import Settings
from sitelore.crawl.targets import Target, plan
from sitelore.crawl.visit import Crawled
from sitelore.document.urls import page_key, site_key
from sitelore.engine.judging import refresh
from sitelore.engine.workers import Workers
from sitelore.model.facts import Reading
from sitelore.model.outcome import Cause, Detail, Outcome
from sitelore.model.profile import Profile
from sitelore.store import Store
from sitelore.store.rows import Home, PageRow, pack

DEFAULT_MAX_AGE = timedelta(days=30)
_KNOWN_PAGES = 4
_UNLIKELY_DEATHS = 3  # of sites that were alive, in a run that reaches no other


@dataclass
class LiveSummary:
    sites: list[str]  # all that were asked for, in order
    earlier: int  # of them, those that an earlier run had finished
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # of the others, by site
    pages: int = 0
    reached: int = 0  # the sites that gave those pages


def scan_sites(
    store: Store,
    urls: Iterable[str],
    settings: Settings | None = None,
    *,
    max_age: timedelta | None = DEFAULT_MAX_AGE,
    warc: Path | None = None,
    jobs: int | None = 1,
    keep_text: bool = True,
    keep_unreached: bool = True,
    on_progress: Callable[[LiveSummary], None] = lambda _: None,
    on_page: Callable[[str], None] = lambda _: None,
) -> LiveSummary:
    """Crawl the sites of these URLs or bare domains, store their pages and outcomes, and judge them.

    A site that an earlier run finished is passed over, unless that was more than `max_age` ago.
    Without `keep_unreached`, a name that is new to the store and gives no page is not stored.
    """
    chosen, targets = settings or Settings(), plan(urls)
    since = 0.0 if max_age is None else time.time() - max_age.total_seconds()

    def covers(target: Target) -> set[str]:
        is_whole = not chosen.location_only
        extras = {
            "keywords": is_whole,
            "rendered": chosen.render,
            "text": is_whole and keep_text,
            f"saved in {warc and warc.resolve()}": warc,
        }
        return target.asked | {name for name, wanted in extras.items() if wanted}

    def keep(reading: Reading) -> PageRow:
        on_page(reading.facts.url)
        return pack(reading, with_text=keep_text)

    def is_finished(target: Target) -> bool:
        needs = covers(target)
        if chosen.render and (profile := store.profile(target.site)) and profile.places:
            needs.remove("rendered")  # a browser would add nothing
        return store.fetches.is_finished(target.site, chosen.pages, needs, since)

    todo = [target for target in targets if not is_finished(target)]
    for target in todo:
        target.known = _pages_behind(store.profile(target.site), target.site)
    summary = LiveSummary([target.site for target in targets], earlier=len(targets) - len(todo))
    touched, nameless = set(summary.sites), list[Crawled[PageRow]]()

    def run() -> None:
        with ExitStack() as stack:
            writer = stack.enter_context(Store(store.path))  # its own, since this may be another thread

            def save(crawled: Crawled[PageRow]) -> None:
                site = crawled.target.site
                if keep_unreached or not crawled.outcome.failed or writer.profile(site):
                    touched.update(_save(writer, crawled, chosen.pages, covers(crawled.target)))
                summary.outcomes[site] = crawled.outcome
                summary.pages += len(crawled.pages)
                summary.reached += bool(crawled.pages)
                on_progress(summary)

            def save_unless_doubtful(crawled: Crawled[PageRow]) -> None:
                if summary.reached or not _has_just_lost_its_name(writer, crawled):
                    save(crawled)
                else:
                    nameless.append(crawled)

            record = None
            if warc:
                from sitelore.crawl.recorder import recording

                record = stack.enter_context(recording(warc))
            crawl(todo, chosen, keep=keep, on_site=save_unless_doubtful, on_response=record)
            for crawled in nameless:
                if not summary.reached and len(nameless) >= _UNLIKELY_DEATHS:  # the fault is this machine's
                    crawled.site_outcome = Outcome(Cause.NO_CONNECTION, Detail.NO_NAMES)
                save(crawled)

    if todo:
        on_progress(summary)
        outside_event_loop(run)
    if len(targets) == 1:  # whoever asks for one site must not wait for another scan's backlog
        store.refresh(only=touched | set(store.bulk.targets_of(targets[0].site)))
    else:
        with Workers(jobs) as workers:
            refresh(store, workers)
    _reopen_passing_failures(store, summary.sites)
    return summary


def answering_sites(store: Store, sites: Iterable[str]) -> Iterator[str]:
    """The site whose profile answers for each of these: itself, or the one that it redirects to."""
    return (profile.site for profile in map(store.profile, sites) if profile)


def _has_just_lost_its_name(store: Store, crawled: Crawled[PageRow]) -> bool:
    if crawled.outcome.cause != Cause.NO_SUCH_HOST or not (known := store.profile(crawled.target.site)):
        return False
    return bool(known.pages) and known.outcome != crawled.outcome


def _pages_behind(profile: Profile | None, site: str) -> dict[str, str]:
    if not profile or profile.site != site:
        return {}
    evidence = (each.url for place in profile.places for each in place.evidence[:1])
    urls = [profile.url or "", *(address.url for address in profile.addresses), *evidence]
    return dict(islice({page_key(url): url for url in urls if site_key(url) == site}.items(), _KNOWN_PAGES))


def _save(store: Store, crawled: Crawled[PageRow], budget: int, covers: set[str]) -> set[str]:
    """All of a site or nothing, so that none is ever half done. One fetch is one look, with one time."""
    site, outcome = crawled.target.site, crawled.outcome
    sites = {site, crawled.site}
    with store.transaction():
        now = store.fetches.next_time(sites)
        store.add(replace(row, captured=now) for row in crawled.pages)
        store.add(replace(gone, captured=now) for gone in crawled.gone)
        if crawled.pages:
            store.add([Home(crawled.site, now, opens_look=True)])
        if crawled.redirect:
            store.add([Home(site, now, crawled.site, opens_look=True)])
            store.fetches.add_outcome(crawled.site, crawled.site_outcome, now)
        store.fetches.add_outcome(site, outcome, now)
        is_final = outcome.cause != Cause.PRIVATE  # the next run may allow it
        store.fetches.finish(site, budget if is_final else 0, covers)
        store.mark_stale(sites)
    return sites


def _reopen_passing_failures(store: Store, sites: list[str]) -> None:
    """Only once the run is complete: until then, a failed site is as finished as any other."""
    with store.transaction():
        for site in sites:
            fetch = store.fetches.outcome(site)
            if fetch and fetch[0].cause == Cause.REDIRECTED:
                fetch = store.fetches.outcome(fetch[0].detail)
            if fetch and fetch[0].may_pass:
                store.fetches.reopen(site)
