"""Writes the dated captures of pages. What is stored does not depend on the order in which they come."""

import json
import os
import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import starmap
from sqlite3 import Connection

from msgspec.structs import astuple, replace

from sitelore.model.dates import FOREVER
from sitelore.model.facts import Rank
from sitelore.model.page import Snapshot
from sitelore.sources.origins import is_in_an_archive, is_missing
from sitelore.store.rows import Absence, Home, PageRow, Row, Unchanged, short_hash

_TABLES = "pages JOIN captures AS c ON c.page = pages.id JOIN versions AS v ON v.id = c.version"
_ORIGIN = "(SELECT name FROM sources WHERE id = c.source) || c.place"


def add(connection: Connection, row: Row) -> list[str]:
    """Returns the sites that must be judged again: none, if the row was there."""
    if isinstance(row, Home):
        return _add_home(connection, row)
    if isinstance(row, Absence):
        is_new = connection.execute(
            "INSERT OR IGNORE INTO absences VALUES (?, ?, ?, ?, ?)", astuple(row)
        ).rowcount
    elif isinstance(row, Unchanged):
        is_new = connection.execute("INSERT OR IGNORE INTO revisits VALUES (?, ?, ?)", astuple(row)).rowcount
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
    every = connection.execute(query, [snapshot.site]).fetchall()
    own = [row for row in every if _is_saved_in(snapshot, row[-1])]
    last = max((row[0] for row in own), default=-1)
    known = [(key, Rank.of(rank).digest, url) for captured, key, rank, url, _ in own if captured == last]
    has_changed = any({(key, digest), (key, None)}.isdisjoint(snapshot.pages) for key, digest, _ in known)
    captured = max(snapshot.captured, last)
    if captured == last and has_changed:
        captured = max(int(time.time()), last + 1)
    if own and (emptied := _last_emptied(connection, snapshot.site, {row[0] for row in every})) >= captured:
        captured = max(int(time.time()), emptied + 1)  # the folder was deleted, and is back
    present = {key for key, _ in snapshot.pages}
    rows: list[Row] = [
        Absence(snapshot.site, key, captured, url) for key, _, url in known if key not in present
    ]
    if snapshot.is_whole_site:
        rows.append(Home(snapshot.site, captured, opens_look=True))
    return captured, rows


def sites_saved_in(connection: Connection, folders: tuple[str, ...]) -> list[str]:
    """Those that ever had a page from a file under one of these, each of which ends in a separator."""
    sources = connection.execute("SELECT id, name FROM sources")
    inside = [source for source, name in sources if name.startswith(folders) and not name.endswith("#")]
    query = """SELECT DISTINCT site FROM captures JOIN pages ON id = page
        WHERE source IN (SELECT value FROM json_each(?))"""
    return [site for (site,) in connection.execute(query, [json.dumps(inside)])]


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


def forget(connection: Connection, site: str) -> None:
    own = "IN (SELECT id FROM pages WHERE site = ?)"
    for table in ("captures", "versions"):
        connection.execute(f"DELETE FROM {table} WHERE page {own}", [site])
    for table in ("pages", "absences", "revisits"):
        connection.execute(f"DELETE FROM {table} WHERE site = ?", [site])
    connection.execute("DELETE FROM homes WHERE ? IN (site, target)", [site])
    connection.execute("DELETE FROM sources WHERE id NOT IN (SELECT source FROM captures)")


def _add_capture(connection: Connection, row: PageRow) -> bool:
    added = connection.execute("INSERT OR IGNORE INTO pages (site, key) VALUES (?, ?)", [row.site, row.key])
    page, version, is_best, outdone = added.lastrowid, None, True, list[int]()
    if not added.rowcount:
        query = """SELECT id, (SELECT id FROM versions WHERE page = pages.id AND fingerprint = ?),
            text IS NULL OR (captured, rank) < (?, ?) FROM pages WHERE site = ? AND key = ?"""
        values = row.fingerprint, row.captured, row.rank, row.site, row.key
        page, version, takes_text = connection.execute(query, values).fetchone()
        is_best, outdone = _against_the_same_capture(connection, page, row)
        row = row if takes_text else replace(row, text=b"")
        has_moved = not is_best and _follow_a_move(connection, page, row)
        if not (is_best or row.text):
            return has_moved
    version = version or _add_version(connection, page, row)
    if is_best:
        capture = page, row.captured, row.rank, version, *_add_origin(connection, row.origin)
        connection.execute("INSERT INTO captures VALUES (?, ?, ?, ?, ?, ?)", capture)
    if row.text:
        query = "UPDATE pages SET captured = ?, rank = ?, version = ?, text = ? WHERE id = ?"
        connection.execute(query, [row.captured, row.rank, version, row.text, page])
    for rank in outdone:
        connection.execute(
            "DELETE FROM captures WHERE (page, captured, rank) = (?, ?, ?)", [page, row.captured, rank]
        )
    if outdone:
        connection.execute(
            """DELETE FROM versions WHERE page = ?1 AND id IS NOT (SELECT version FROM pages WHERE id = ?1)
            AND id NOT IN (SELECT version FROM captures WHERE page = ?1)""",
            [page],
        )
    return True


def _add_origin(connection: Connection, origin: str) -> tuple[int, str]:
    """Returns its source's id, and its place there."""
    cut = max(map(origin.rfind, ("#", "/", os.sep))) + 1
    source = _source_id(origin[:cut])
    connection.execute("INSERT OR IGNORE INTO sources VALUES (?, ?)", [source, origin[:cut]])
    return source, origin[cut:]


def _follow_a_move(connection: Connection, page: int, row: PageRow) -> bool:
    """A capture whose file is no longer where it was must be read from where it has turned up."""
    query = f"SELECT rank, {_ORIGIN} FROM captures AS c WHERE page = ? AND captured = ?"
    digest = Rank.of(row.rank).digest
    for rank, origin in connection.execute(query, [page, row.captured]).fetchall():
        is_same = not digest or Rank.of(rank).digest in (digest, 0)
        if is_same and row.origin not in ("", origin) and is_missing(origin) and not is_missing(row.origin):
            query = "UPDATE captures SET source = ?, place = ? WHERE (page, captured, rank) = (?, ?, ?)"
            connection.execute(query, [*_add_origin(connection, row.origin), page, row.captured, rank])
            return True
    return False


def _add_version(connection: Connection, page: int | None, row: PageRow) -> int | None:
    values = page, row.fingerprint, row.content, row.url, Rank.of(row.rank).depth, row.contact, row.facts
    return connection.execute("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid


def _against_the_same_capture(connection: Connection, page: int, row: PageRow) -> tuple[bool, list[int]]:
    """The same bytes of the same moment are kept once, as they were read best.

    Tells whether this is that reading, and the ranks of those that it outdoes. A listing has no digest.
    """
    digest = Rank.of(row.rank).digest
    ranks = connection.execute(
        "SELECT rank FROM captures WHERE page = ? AND captured = ?", [page, row.captured]
    )
    same = [rank for (rank,) in ranks if not digest or Rank.of(rank).digest in (digest, 0)]
    return (True, same) if all(rank < row.rank for rank in same) else (False, [])


@lru_cache(maxsize=256)
def _source_id(name: str) -> int:
    return short_hash(name.encode())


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


def _last_emptied(connection: Connection, site: str, times_with_pages: set[int]) -> int:
    """When a look at a folder last found files missing, and none there."""
    query = """SELECT DISTINCT captured FROM homes JOIN absences USING (site, captured)
        WHERE site = ? AND target = '' AND opens_look"""
    return max({time for (time,) in connection.execute(query, [site])} - times_with_pages, default=-1)


def _is_saved_in(snapshot: Snapshot, origin: str) -> bool:
    is_inside = origin in snapshot.paths or origin.startswith(tuple(path + os.sep for path in snapshot.paths))
    return is_inside and not is_in_an_archive(origin)
