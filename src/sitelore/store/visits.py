"""Keeps each site's visitors by day and place. Adding the same visits again changes nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from sqlite3 import Connection
from typing import Any

from msgspec import msgpack

from sitelore.audience import judge_audience, measure_baseline, overall_shares, sketch
from sitelore.audience.segments import without_subtotals
from sitelore.model.audience import Audience
from sitelore.model.visits import UNPLACED, Counts, Rule, Shares, SiteDay, Tally, VisitFile

_COUNTS = "counts"


def add(connection: Connection, visits: VisitFile, rule: Rule) -> None:
    _add_days(connection, _COUNTS, visits.counts)
    _add_days(connection, visits.told_apart_by, visits.sketches)
    rule_id = _rule_id(connection, rule)
    for site in visits.sites:
        shares = msgpack.encode(overall_shares(load_tally(connection, [site])))
        connection.execute("INSERT OR REPLACE INTO visit_sites VALUES (?, ?, ?)", (site, rule_id, shares))


def set_rule(connection: Connection, rule: Rule) -> None:
    connection.execute("UPDATE visit_sites SET rule = ?", (_rule_id(connection, rule),))


def sites(connection: Connection) -> list[str]:
    return [site for (site,) in connection.execute("SELECT site FROM visit_sites ORDER BY site")]


def forget(connection: Connection, site: str) -> None:
    connection.execute("DELETE FROM visit_days WHERE site = ?", (site,))
    connection.execute("DELETE FROM visit_sites WHERE site = ?", (site,))


def update_baseline(connection: Connection) -> bool:
    """Measure the baseline over all stored sites. True if it has changed."""
    rows = connection.execute("SELECT shares FROM visit_sites")
    baseline = measure_baseline(msgpack.decode(shares, type=Shares) for (shares,) in rows)
    if baseline == _baseline(connection):
        return False
    connection.execute("DELETE FROM visit_baseline")
    connection.executemany("INSERT INTO visit_baseline VALUES (?, ?)", baseline.items())
    return True


def load_audience(connection: Connection, site: str, aliases: Iterable[str] = ()) -> Audience | None:
    """The verdict on the visitors of a site and of the hosts that redirect to it. None without visits."""
    hosts = [site, *sorted(aliases)]
    query = (
        "SELECT visit_rules.rule FROM visit_sites JOIN visit_rules ON id = visit_sites.rule WHERE site = ?"
    )
    rules = [rule for host in hosts for (rule,) in connection.execute(query, (host,))]
    if not rules:
        return None
    rule = msgpack.decode(rules[0], type=Rule)
    return judge_audience(load_tally(connection, hosts), rule, _baseline(connection))


def load_tally(connection: Connection, hosts: Iterable[str]) -> Tally:
    """A log and a counter see the same people, so each day is taken from the source that placed most."""
    stored: defaultdict[tuple[str, str], dict[int, Any]] = defaultdict(dict)
    for host in hosts:
        query = "SELECT day, source, places FROM visit_days WHERE site = ? ORDER BY day, source"
        for day, source, places in connection.execute(query, (host,)):
            stored[day, source] = _merged(stored[day, source], msgpack.decode(places), source)
    days: dict[str, Counts] = {}
    for (day, source), places in stored.items():
        if source == _COUNTS:
            counts = without_subtotals(places)
        else:
            counts = {place: sketch.count(marks) for place, marks in places.items()}
        days[day] = max(days[day], counts, key=_placed) if day in days else counts
    if any(source == _COUNTS for _, source in stored):
        return Tally(days)
    sketches = (each for places in stored.values() for place, each in places.items() if place != UNPLACED)
    return Tally(days, people=sketch.count(sketch.union(*sketches)))


def _placed(counts: Counts) -> int:
    return sum(counts.values()) - counts.get(UNPLACED, 0)


def _add_days(connection: Connection, source: str, days: dict[SiteDay, dict[int, Any]]) -> None:
    query = "SELECT places FROM visit_days WHERE site = ? AND day = ? AND source = ?"
    for (site, day), places in days.items():
        if old := connection.execute(query, (site, day, source)).fetchone():
            places = _merged(msgpack.decode(old[0]), places, source)
        row = site, day, source, msgpack.encode(places)
        connection.execute("INSERT OR REPLACE INTO visit_days VALUES (?, ?, ?, ?)", row)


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
