"""Judges a stored site: as it is, as it was on a date, or at each look."""

from collections.abc import Iterator
from sqlite3 import Connection

from sitelore.model.dates import FOREVER, date_of
from sitelore.model.outcome import Cause, Outcome
from sitelore.model.profile import Profile
from sitelore.pipeline.changes import Seen
from sitelore.pipeline.judging import Context, judge_looks
from sitelore.store import corrections, pages, streets, visits
from sitelore.store.fetches import Fetches
from sitelore.store.timeline import Timeline


def judge_site(connection: Connection, site: str, until: int = FOREVER) -> Profile | None:
    """None for a site of which nothing stood by then."""
    timeline, aliases = Timeline(connection, site, until), pages.aliases(connection, site, until)
    day = None if until == FOREVER else date_of(until)
    audience = visits.load_audience(connection, site, aliases, until=day)
    outcome, count = _outcome(connection, site, timeline, until), timeline.page_count()
    if not (count or audience or outcome):
        return None
    correction = corrections.load(connection, site)
    if correction and day is not None and correction.date > day:
        correction = None
    dead, is_past = timeline.dead_pages(), timeline.is_past()
    context = Context(aliases, audience, streets.load(connection), correction, outcome, dead, is_past)
    return judge_looks(site, timeline.looks(), count, context)


def passes(connection: Connection, site: str) -> Iterator[tuple[int, int, Timeline]]:
    """The start and the end of each look, and what stood at its end; the newest first."""
    until = FOREVER
    while (end := Timeline(connection, site, until).last_seen()) is not None:
        timeline = Timeline(connection, site, end)
        yield (start := timeline.pass_start(end)), end, timeline
        until = start - 1


def looks_back(connection: Connection, site: str) -> Iterator[Seen]:
    """What the site's own pages said at each look, the newest first."""
    for start, end, timeline in passes(connection, site):
        count = timeline.page_count()
        fetch = Fetches(connection).outcome(site, end)
        outcome = fetch[0] if fetch and fetch[1] >= start else None
        if timeline.target and not count:
            outcome = Outcome(Cause.REDIRECTED, timeline.target)
        context = Context(
            pages.aliases(connection, site, end),
            streets=streets.load(connection),
            outcome=outcome,
            is_past=timeline.is_past(),
            dead_pages=timeline.dead_pages(),
        )
        is_dead = timeline.has_lost_its_home() or bool(outcome and outcome.cause == Cause.NO_SUCH_HOST)
        yield Seen(start, end, judge_looks(site, timeline.looks(), count, context), is_dead)


def _outcome(connection: Connection, site: str, timeline: Timeline, until: int) -> Outcome | None:
    """That of the last fetch, unless a later look from files has outdated it."""
    fetch = Fetches(connection).outcome(site, until)
    return fetch[0] if fetch and fetch[1] >= timeline.start else None
