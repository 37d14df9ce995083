"""A crawl's progress bar and its closing summary."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sitelore.cli.output import say
from sitelore.cli.views.progress import counted, progress_bar
from sitelore.crawl.failure import advice
from sitelore.engine.live import LiveSummary

_SITES_NAMED = 3


@contextmanager
def crawl_progress() -> Iterator[Callable[[LiveSummary], None]]:
    """A function that shows how far the crawl is, if anyone is watching."""
    try:
        with progress_bar() as show:
            yield lambda done: show("sites", done.earlier + len(done.outcomes), len(done.sites))
    except KeyboardInterrupt:
        say("Stopped. The finished sites are stored, and the same command goes on with the rest.")
        raise


def say_crawl_summary(summary: LiveSummary) -> None:
    failures = defaultdict(list)
    for site, outcome in sorted(summary.outcomes.items()):
        if outcome.failed:
            failures[outcome.cause].append(site)
    if summary.outcomes:
        reached = len(summary.outcomes) - sum(map(len, failures.values()))
        say(f"Fetched {counted(summary.pages, 'page')} of {counted(reached, 'site')}.")
    for cause, sites in sorted(failures.items(), key=lambda failure: -len(failure[1])):
        more = f" and {len(sites) - _SITES_NAMED:,} more" if len(sites) > _SITES_NAMED else ""
        say(f"{cause}: {', '.join(sites[:_SITES_NAMED])}{more}{advice(cause)}")
    if summary.earlier:
        say(f"Kept the earlier fetch of {counted(summary.earlier, 'site')}; --refresh 0 fetches again.")
