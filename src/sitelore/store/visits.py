"""Keeps each site's visitors by day and place. Adding the same visits again changes nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from msgspec import msgpack

from sitelore.audience import judge_audience, measure_baseline, overall_shares, sketch
from sitelore.audience.rules import METHODS
from sitelore.audience.segments import newest_days, without_subtotals
from sitelore.model.audience import Audience
from sitelore.model.visits import (
    UNDATED,
    UNPLACED,
    Counts,
    Rule,
    Shares,
    Tally,
    VisitFile,
    ends,
    is_site_name,
    period,
)

_COUNTS = "counts"


def add(connection: Connection, visits: VisitFile, rule: Rule) -> None:
    """Adds to the file's notes what it has replaced, and where the verdict will not use it."""
    undated = sorted({site for site, day in (*visits.counts, *visits.sketches) if day == UNDATED})
    replaced = [site for site in undated if _drop_undated(connection, site)]
    # Nothing tells the age of a table without dates, so it is taken as newer than all that is stored.
    filed = {(site, UNDATED): (site, period("", _last_day(connection, site))) for site in undated}
    added: defaultdict[str, set[str]] = defaultdict(set)
    recounted = set()
    for source, days in ((_COUNTS, visits.counts), (visits.told_apart_by, visits.sketches)):
        for site_day, places in days.items():
            site, day = filed.get(site_day, site_day)
            old = _add_day(connection, site, day, source, places)
            if source == _COUNTS and old and old != places:
                recounted.add(site)
            added[site].add(day)
    rule_id, unused = _rule_id(connection, rule), []
    for site in visits.sites:
        tally = load_tally(connection, [site])
        shares = msgpack.encode(overall_shares(tally))
        connection.execute("INSERT OR REPLACE INTO visit_sites VALUES (?, ?, ?)", (site, rule_id, shares))
        if added[site].isdisjoint(newest_days(tally, rule.period or METHODS[rule.name].period)):
            unused.append(site)
    notes = (
        ("it replaces the earlier table without dates", replaced),
        ("another table has some of its days, so the larger counts stand, not the sums", sorted(recounted)),
        ("the verdict does not use it, since newer or fuller visits are stored", unused),
    )
    visits.notes += [f"{note}: {', '.join(some[:5])}{'…' * (len(some) > 5)}" for note, some in notes if some]


def set_rule(connection: Connection, rule: Rule) -> None:
    connection.execute("UPDATE visit_sites SET rule = ?", (_rule_id(connection, rule),))


def sites(connection: Connection) -> list[str]:
    return [site for (site,) in connection.execute("SELECT site FROM visit_sites ORDER BY site")]


def forget(connection: Connection, site: str) -> None:
    connection.execute("DELETE FROM visit_days WHERE site = ?", (site,))
    connection.execute("DELETE FROM visit_sites WHERE site = ?", (site,))


def forget_misnamed(connection: Connection) -> list[str]:
    """Version 0.1.0 took the start of a forwarded list, a visitor's address, for the name of a site.

    Removes the visits of such sites, and returns their names so that their profiles can go too.
    """
    misnamed = [site for site in sites(connection) if not is_site_name(site)]
    for site in misnamed:
        forget(connection, site)
    return misnamed


def update_baseline(connection: Connection) -> bool:
    """Measure the baseline over all stored sites. True if it has changed."""
    rows = connection.execute("SELECT shares FROM visit_sites")
    baseline = measure_baseline(msgpack.decode(shares, type=Shares) for (shares,) in rows)
    if baseline == _baseline(connection):
        return False
    connection.execute("DELETE FROM visit_baseline")
    connection.executemany("INSERT INTO visit_baseline VALUES (?, ?)", baseline.items())
    return True


def load_audience(
    connection: Connection, site: str, aliases: Iterable[str] = (), *, until: str | None = None
) -> Audience | None:
    """The verdict on the visitors of a site and of the hosts that redirect to it. None without visits.

    `until` is the last day to use.
    """
    hosts = [site, *sorted(aliases)]
    query = (
        "SELECT visit_rules.rule FROM visit_sites JOIN visit_rules ON id = visit_sites.rule WHERE site = ?"
    )
    rules = [rule for host in hosts for (rule,) in connection.execute(query, (host,))]
    if not (rules and (tally := load_tally(connection, hosts, until)).days):
        return None
    rule = msgpack.decode(rules[0], type=Rule)
    return judge_audience(tally, rule, _baseline(connection))


def load_tally(connection: Connection, hosts: Iterable[str], until: str | None = None) -> Tally:
    """A log and a counter see the same people, so each day is taken from the source that placed most."""
    stored: defaultdict[tuple[str, str], dict[int, Any]] = defaultdict(dict)
    for host in hosts:
        query = "SELECT day, source, places FROM visit_days WHERE site = ? ORDER BY day, source"
        for day, source, places in connection.execute(query, (host,)):
            if until is None or _is_known_by(day, until):
                stored[day, source] = _merged(stored[day, source], msgpack.decode(places), source)
    days: dict[str, Counts] = {}
    for (day, source), places in stored.items():
        counts = without_subtotals(places) if source == _COUNTS else sketch.counts(places)
        days[day] = max(days[day], counts, key=_placed) if day in days else counts
    if any(source == _COUNTS for _, source in stored):
        return Tally(days)
    sketches = (each for places in stored.values() for place, each in places.items() if place != UNPLACED)
    return Tally(days, people=sketch.count(sketch.union(*sketches)))


def _is_known_by(day: str, until: str) -> bool:
    """A table without dates may be of any age, so it says nothing of a past day."""
    first, last = ends(day)
    return last <= until and (bool(first) or until >= datetime.now(UTC).date().isoformat())


def _placed(counts: Counts) -> int:
    return sum(counts.values()) - counts.get(UNPLACED, 0)


def _drop_undated(connection: Connection, site: str) -> bool:
    query = "DELETE FROM visit_days WHERE site = ? AND (day = '' OR day LIKE '/%')"
    return connection.execute(query, (site,)).rowcount > 0


def _last_day(connection: Connection, site: str) -> str:
    days = connection.execute("SELECT day FROM visit_days WHERE site = ?", (site,))
    return max((ends(day)[1] for (day,) in days), default="")


def _add_day(
    connection: Connection, site: str, day: str, source: str, places: dict[int, Any]
) -> dict[int, Any]:
    """Returns what was stored before. Visitors who are all read again take their new places."""
    query = "SELECT places FROM visit_days WHERE site = ? AND day = ? AND source = ?"
    stored = connection.execute(query, (site, day, source)).fetchone()
    old: dict[int, Any] = msgpack.decode(stored[0]) if stored else {}
    if old and (source == _COUNTS or not sketch.includes(places.values(), old.values())):
        places = _merged(old, places, source)
    row = site, day, source, msgpack.encode(places)
    connection.execute("INSERT OR REPLACE INTO visit_days VALUES (?, ?, ?, ?)", row)
    return old


def _merged(old: dict[int, Any], new: dict[int, Any], source: str) -> dict[int, Any]:
    """Two exports of one day hold the same people, so the larger count stands."""
    merge: Callable[[Any, Any], Any] = max if source == _COUNTS else sketch.union
    return old | new | {place: merge(old[place], new[place]) for place in old.keys() & new.keys()}


def _rule_id(connection: Connection, rule: Rule) -> int:
    encoded = msgpack.encode(rule)
    connection.execute("INSERT OR IGNORE INTO visit_rules (rule) VALUES (?)", (encoded,))
    rule_id: int = connection.execute("SELECT id FROM visit_rules WHERE rule = ?", (encoded,)).fetchone()[0]
    return rule_id


def _baseline(connection: Connection) -> Shares:
    return dict(connection.execute("SELECT area, share FROM visit_baseline").fetchall())
