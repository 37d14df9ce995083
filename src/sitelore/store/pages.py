"""Writes the dated captures of pages. What is stored does not depend on the order in which they come."""

import os
import time
from collections.abc import Callable, Iterator
from itertools import starmap
from sqlite3 import Connection

from sitelore.model.dates import FOREVER
from sitelore.model.page import Snapshot
from sitelore.store.rows import Absence, Home, PageRow, Row, digest_in, short_hash

_TABLES = "pages JOIN captures AS c ON c.page = pages.id JOIN versions AS v ON v.id = c.version"
_ORIGIN = "(SELECT name FROM sources WHERE id = c.source) || c.place"


def add(connection: Connection, row: Row) -> list[str]:
    """Returns the sites that must be judged again: none, if the row was there."""
    if isinstance(row, Home):
        return _add_home(connection, row)
    if isinstance(row, Absence):
        values = row.site, row.key, row.captured, row.url
        is_new = connection.execute("INSERT OR IGNORE INTO absences VALUES (?, ?, ?, ?)", values).rowcount
    else:
        is_new = _add_capture(connection, row)
    if not is_new:
        return []
    return [row.site] if row.key else [row.site, *_add_home(connection, Home(row.site, row.captured))]


def rows_for(connection: Connection, snapshot: Snapshot) -> tuple[int, list[Row]]:
    """The time to give a snapshot's pages, and what else it tells: which of its files have gone since.

    Unpacking and copying set a file's time back, so a change that has no later time is dated today.
    """
    query = f"SELECT c.captured, key, c.rank, v.url, {_ORIGIN} FROM {_TABLES} WHERE site = ?"
    own = [row for row in connection.execute(query, [snapshot.site]) if _is_saved_in(snapshot, row[-1])]
    last = max((row[0] for row in own), default=-1)
    known = [(key, digest_in(rank), url) for captured, key, rank, url, _ in own if captured == last]
    has_changed = any({(key, digest), (key, None)}.isdisjoint(snapshot.pages) for key, digest, _ in known)
    captured = max(snapshot.captured, last)
    if captured == last and has_changed:
        captured = max(int(time.time()), last + 1)
    present = {key for key, _ in snapshot.pages}
    rows: list[Row] = [
        Absence(snapshot.site, key, captured, url) for key, _, url in known if key not in present
    ]
    if snapshot.is_whole_site:
        rows.append(Home(snapshot.site, captured, opens_look=True))
    return captured, rows


def redirect_target(connection: Connection, site: str, until: int = FOREVER) -> str | None:
    query = "SELECT target FROM homes WHERE site = ? AND captured <= ? ORDER BY captured DESC LIMIT 1"
    row = connection.execute(query, [site, until]).fetchone()
    return row[0] or None if row else None


def aliases(connection: Connection, site: str, until: int = FOREVER) -> list[str]:
    query = "SELECT DISTINCT site FROM homes WHERE target = ? AND target != '' ORDER BY site"
    once = connection.execute(query, [site]).fetchall()
    return [alias for (alias,) in once if redirect_target(connection, alias, until) == site]


def newest_homes(connection: Connection) -> Iterator[Home]:
    return starmap(Home, connection.execute("SELECT site, max(captured), target FROM homes GROUP BY site"))


def sites_seen(connection: Connection, since: int, until: int) -> Iterator[str]:
    """Those of which anything was captured between the two times, by name."""
    query = """SELECT site FROM pages WHERE EXISTS (
            SELECT 1 FROM captures WHERE page = pages.id AND captured BETWEEN :since AND :until
        )
        UNION SELECT site FROM homes WHERE captured BETWEEN :since AND :until
        UNION SELECT site FROM outcomes WHERE fetched BETWEEN :since AND :until ORDER BY 1"""
    return (site for (site,) in connection.execute(query, {"since": since, "until": until}))


def every_row(connection: Connection, order: Callable[[str], int]) -> Iterator[Row]:
    """All that `add` was given, but for older texts, sorted by a number for each site."""
    connection.create_function("place_in_order", 1, order, deterministic=True)
    sites = """SELECT site FROM (
        SELECT site FROM pages UNION SELECT site FROM homes UNION SELECT site FROM absences
    ) ORDER BY place_in_order(site), site"""
    captures = f"""SELECT site, key, c.captured, c.rank, {_ORIGIN}, fingerprint, content, url, depth, contact,
        facts, iif((c.captured, c.rank) = (pages.captured, pages.rank), text, x'')
        FROM {_TABLES} WHERE site = ?"""
    for site in connection.execute(sites):
        yield from starmap(PageRow, connection.execute(captures, site))
        yield from starmap(Absence, connection.execute("SELECT * FROM absences WHERE site = ?", site))
        for *home, opens_look in connection.execute("SELECT * FROM homes WHERE site = ?", site):
            yield Home(home[0], home[1], home[2], bool(opens_look))


def forget(connection: Connection, site: str) -> None:
    own = "IN (SELECT id FROM pages WHERE site = ?)"
    for table in ("captures", "versions"):
        connection.execute(f"DELETE FROM {table} WHERE page {own}", [site])
    for table in ("pages", "absences"):
        connection.execute(f"DELETE FROM {table} WHERE site = ?", [site])
    connection.execute("DELETE FROM homes WHERE ? IN (site, target)", [site])
    connection.execute("DELETE FROM sources WHERE id NOT IN (SELECT source FROM captures)")


def _add_capture(connection: Connection, row: PageRow) -> bool:
    known = connection.execute(
        "SELECT id FROM pages WHERE site = ? AND key = ?", [row.site, row.key]
    ).fetchone()
    if known and not _makes_way(connection, known[0], row):
        return False
    insert = "INSERT INTO pages (site, key) VALUES (?, ?)"
    page = known[0] if known else connection.execute(insert, [row.site, row.key]).lastrowid
    query = "SELECT id FROM versions WHERE page = ? AND fingerprint = ?"
    (version,) = (known and connection.execute(query, [page, row.fingerprint]).fetchone()) or [
        connection.execute(
            "INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            [page, row.fingerprint, row.content, row.url, row.depth, row.contact, row.facts],
        ).lastrowid
    ]
    cut = max(map(row.origin.rfind, ("#", "/", os.sep))) + 1
    source = short_hash(row.origin[:cut].encode())
    connection.execute("INSERT OR IGNORE INTO sources VALUES (?, ?)", [source, row.origin[:cut]])
    connection.execute(
        "INSERT INTO captures VALUES (?, ?, ?, ?, ?, ?)",
        [page, row.captured, row.rank, version, source, row.origin[cut:]],
    )
    if row.text:
        connection.execute(
            """UPDATE pages SET captured = ?2, rank = ?3, version = ?4, text = ?5
            WHERE id = ?1 AND (text IS NULL OR (captured, rank) < (?2, ?3))""",
            [page, row.captured, row.rank, version, row.text],
        )
    if known:
        connection.execute(
            """DELETE FROM versions WHERE page = ?1 AND id IS NOT (SELECT version FROM pages WHERE id = ?1)
            AND id NOT IN (SELECT version FROM captures WHERE page = ?1)""",
            [page],
        )
    return True


def _makes_way(connection: Connection, page: int, row: PageRow) -> bool:
    """The same bytes of the same moment are kept once, as they were read best."""
    moment = "FROM captures WHERE page = ? AND captured = ?"
    for (rank,) in connection.execute(f"SELECT rank {moment}", [page, row.captured]).fetchall():
        if digest_in(rank) == digest_in(row.rank):
            if rank >= row.rank:
                return False
            connection.execute(f"DELETE {moment} AND rank = ?", [page, row.captured, rank])
    return True


def _add_home(connection: Connection, home: Home) -> list[str]:
    """Of two answers in one second, a page beats a redirect."""
    before = redirect_target(connection, home.site)
    is_new = connection.execute(
        """INSERT INTO homes VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET target = min(target, excluded.target), opens_look = max(opens_look, excluded.opens_look)
        WHERE excluded.target < target OR excluded.opens_look > opens_look""",
        [home.site, home.captured, home.target, home.opens_look],
    ).rowcount
    return list(filter(None, (home.site, before, home.target))) if is_new else []


def _is_saved_in(snapshot: Snapshot, origin: str) -> bool:
    is_inside = origin in snapshot.paths or origin.startswith(tuple(path + os.sep for path in snapshot.paths))
    return is_inside and not is_in_an_archive(origin)


def is_in_an_archive(origin: str) -> bool:
    return "#" in origin and origin.rpartition("#")[2].isdecimal()
