"""The outcomes of live fetches, and what tells a resumed scan which sites are finished."""

import json
import time
from collections.abc import Iterable
from sqlite3 import Connection

from sitelore.model.dates import FOREVER
from sitelore.model.outcome import Cause, Outcome


class Fetches:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def next_time(self, sites: Iterable[str]) -> int:
        """Now, or just after the last fetch of these sites, so that two fetches are never one look."""
        query = "SELECT coalesce(max(fetched) + 1, 0) FROM outcomes WHERE site = ?"
        return max(int(time.time()), *(self._connection.execute(query, [s]).fetchone()[0] for s in sites))

    def add_outcome(self, site: str, outcome: Outcome, fetched: int) -> None:
        row = site, fetched, outcome.cause.value, outcome.detail, outcome.page
        self._connection.execute("REPLACE INTO outcomes VALUES (?, ?, ?, ?, ?)", row)

    def outcome(self, site: str, until: int = FOREVER) -> tuple[Outcome, int] | None:
        """That of the last fetch by then, with its time."""
        query = "SELECT * FROM outcomes WHERE site = ? AND fetched <= ? ORDER BY fetched DESC LIMIT 1"
        row = self._connection.execute(query, [site, until]).fetchone()
        return (Outcome(Cause(row[2]), *row[3:]), row[1]) if row else None

    def finish(self, site: str, pages: int, covers: set[str]) -> None:
        row = site, int(time.time()), pages, json.dumps(sorted(covers))
        self._connection.execute("REPLACE INTO fetches VALUES (?, ?, ?, ?)", row)

    def is_finished(self, site: str, pages: int, covers: set[str], since: float) -> bool:
        """Whether a fetch after the Unix time `since` did all that this one would."""
        query = "SELECT covers FROM fetches WHERE site = ? AND pages >= ? AND fetched > ?"
        row = self._connection.execute(query, [site, pages, since]).fetchone()
        return bool(row) and covers.issubset(json.loads(row[0]))

    def reopen(self, site: str) -> None:
        """Let the next scan try this site again."""
        self._connection.execute("DELETE FROM fetches WHERE site = ?", [site])

    def forget(self, site: str) -> None:
        self.reopen(site)
        self._connection.execute("DELETE FROM outcomes WHERE site = ?", [site])
