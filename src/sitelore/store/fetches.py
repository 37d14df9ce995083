"""The outcomes of live fetches, which also tell a resumed scan what is finished."""

import json
import time
from collections.abc import Iterable
from sqlite3 import Connection

from sitelore.model.outcome import Cause, Outcome


def save(connection: Connection, site: str, outcome: Outcome, pages: int, covers: set[str]) -> None:
    connection.execute(
        "REPLACE INTO fetches VALUES (?, ?, ?, ?, ?, ?)",
        [site, outcome.cause.value, outcome.detail, int(time.time()), pages, json.dumps(sorted(covers))],
    )


def save_reached(connection: Connection, site: str, outcome: Outcome) -> None:
    """For a site that a redirect led to. A fetch in its own name, earlier or later, has the last word."""
    if not connection.execute("SELECT 1 FROM fetches WHERE site = ? AND pages > 0", [site]).fetchone():
        save(connection, site, outcome, 0, set())


def is_finished(connection: Connection, site: str, pages: int, covers: set[str], since: float) -> bool:
    """Whether a fetch after the Unix time `since` did all that this one would."""
    query = "SELECT covers FROM fetches WHERE site = ? AND pages >= ? AND fetched > ?"
    row = connection.execute(query, [site, pages, since]).fetchone()
    return bool(row) and covers.issubset(json.loads(row[0]))


def reopen(connection: Connection, sites: Iterable[str]) -> None:
    """Keep the outcomes, but let the next scan try these sites again."""
    connection.executemany("UPDATE fetches SET pages = 0 WHERE site = ?", ([site] for site in sites))


def load_outcome(connection: Connection, site: str) -> Outcome | None:
    row = connection.execute("SELECT cause, detail FROM fetches WHERE site = ?", [site]).fetchone()
    return Outcome(Cause(row[0]), row[1]) if row else None


def forget(connection: Connection, site: str) -> None:
    connection.execute("DELETE FROM fetches WHERE site = ?", [site])
