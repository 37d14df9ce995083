"""Scans live sites into a store, so that a run that is cut off can go on."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from sitelore.crawl.crawler import crawl, outside_event_loop
from sitelore.crawl.settings import Settings
from sitelore.crawl.targets import Target, plan
from sitelore.crawl.visit import Crawled
from sitelore.engine.scan import refresh
from sitelore.engine.workers import Workers
from sitelore.model.outcome import Cause, Outcome
from sitelore.store import Store, fetches
from sitelore.store.pages import PageRow, pack


@dataclass
class LiveSummary:
    sites: list[str]  # all that were asked for, in order
    earlier: int  # of them, those that an earlier run had finished
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # of the others, by site
    pages: int = 0


def scan_sites(
    store: Store,
    urls: Iterable[str],
    settings: Settings | None = None,
    *,
    max_age: timedelta | None = None,
    warc: Path | None = None,
    jobs: int | None = 1,
    on_progress: Callable[[LiveSummary], None] = lambda _: None,
) -> LiveSummary:
    """Crawl the sites of these URLs or bare domains, store their pages and outcomes, and judge them.

    A site that an earlier run finished is passed over, unless that was more than `max_age` ago.
    """
    chosen, targets = settings or Settings(), plan(urls)
    since = 0.0 if max_age is None else time.time() - max_age.total_seconds()

    def covers(target: Target) -> set[str]:
        extras = {"keywords": not chosen.location_only, f"saved in {warc and warc.resolve()}": warc}
        return target.asked | {name for name, wanted in extras.items() if wanted}

    todo = [
        t
        for t in targets
        if not fetches.is_finished(store.connection, t.site, chosen.pages, covers(t), since)
    ]
    summary = LiveSummary([target.site for target in targets], earlier=len(targets) - len(todo))

    def run() -> None:
        with ExitStack() as stack:
            writer = stack.enter_context(Store(store.path))  # its own, since this may be another thread

            def save(crawled: Crawled[PageRow]) -> None:
                save_site(writer, crawled, chosen.pages, covers(crawled.target))
                summary.outcomes[crawled.target.site] = crawled.outcome
                summary.pages += len(crawled.pages)
                on_progress(summary)

            record = None
            if warc:
                from sitelore.crawl.recorder import recording

                record = stack.enter_context(recording(warc))
            crawl(todo, chosen, keep=pack, on_site=save, on_response=record)

    if todo:
        on_progress(summary)
        outside_event_loop(run)
    with Workers(jobs) as workers:
        refresh(store, workers)
    _reopen_passing_failures(store, summary.sites)
    return summary


def answering_sites(store: Store, sites: Iterable[str]) -> Iterator[str]:
    """The site whose profile answers for each of these: itself, or the one that it redirects to."""
    return (profile.site for profile in map(store.profile, sites) if profile)


def save_site(store: Store, crawled: Crawled[PageRow], budget: int, covers: set[str]) -> None:
    """All of a site or nothing, so that no site is ever half done."""
    site, outcome = crawled.target.site, crawled.outcome
    with store.transaction():
        store.add([*crawled.pages, *filter(None, [crawled.redirect])])
        is_final = outcome.cause != Cause.PRIVATE  # the next run may allow it
        fetches.save(store.connection, site, outcome, budget if is_final else 0, covers)
        if crawled.redirect:
            fetches.save_reached(store.connection, crawled.site, crawled.site_outcome)
        store.mark_stale({site, crawled.site})


def _reopen_passing_failures(store: Store, sites: list[str]) -> None:
    """Only once the run is complete: until then, a failed site is as finished as any other."""
    outcomes = ((site, fetches.load_outcome(store.connection, site)) for site in sites)
    passing = [site for site, outcome in outcomes if outcome and outcome.may_pass]
    with store.transaction():
        fetches.reopen(store.connection, passing)
