"""What a scan needs of a store besides keeping captures: lists too long for memory, and all its rows."""

from collections.abc import Callable, Iterable, Iterator
from sqlite3 import Connection

from msgspec import Struct, msgpack

from sitelore.model.visits import Rule, Shares
from sitelore.store import database, pages
from sitelore.store.rows import Home, Row


class SiteVisits(Struct):
    site: str
    rule: Rule
    days: list[tuple[str, str, bytes]]  # as the store has them: the day, the source, the places


class Bulk:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def give_up_durability(self) -> None:
        """For a store that is thrown away when its work is done."""
        self._connection.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")

    def begin_scan(self) -> None:
        self._connection.execute("DROP TABLE IF EXISTS temp.scanned")
        self._connection.execute("CREATE TEMP TABLE scanned (site TEXT PRIMARY KEY) WITHOUT ROWID")

    def note_scanned(self, sites: Iterable[str]) -> int:
        """Returns how many of them are new to this scan."""
        query = "INSERT OR IGNORE INTO scanned VALUES (?)"
        return self._connection.executemany(query, ([site] for site in sites)).rowcount

    def scanned(self) -> Iterator[str]:
        for (site,) in self._connection.execute("SELECT site FROM scanned ORDER BY site"):
            yield site

    def sorted_on_disk(
        self, entries: Iterable[tuple[int, bytes]]
    ) -> Callable[[], Iterable[tuple[int, bytes]]]:
        """A function that gives the entries in order, as often as it is called."""
        with database.transaction(self._connection):
            self._connection.execute("CREATE TEMP TABLE entries (slot INTEGER, entry BLOB)")
            self._connection.executemany("INSERT INTO entries VALUES (?, ?)", entries)
        return lambda: self._connection.execute("SELECT * FROM entries ORDER BY 1, 2")

    def rows(self, order: Callable[[str], int]) -> Iterator[Row]:
        return pages.every_row(self._connection, order)

    def homes(self) -> Iterator[Home]:
        return pages.newest_homes(self._connection)

    def redirect_target(self, site: str) -> str | None:
        return pages.redirect_target(self._connection, site)

    def targets_of(self, site: str) -> list[str]:
        """Every site that its home page has ever led to."""
        query = "SELECT DISTINCT target FROM homes WHERE site = ? AND target != ''"
        return [target for (target,) in self._connection.execute(query, [site])]

    def visits(self) -> Iterator[SiteVisits]:
        rules = "SELECT site, visit_rules.rule FROM visit_sites JOIN visit_rules ON id = visit_sites.rule"
        days = "SELECT day, source, places FROM visit_days WHERE site = ? ORDER BY day, source"
        for site, rule in self._connection.execute(rules):
            stored = self._connection.execute(days, [site]).fetchall()
            yield SiteVisits(site, msgpack.decode(rule, type=Rule), stored)

    def baseline(self) -> Shares:
        return dict(self._connection.execute("SELECT * FROM visit_baseline ORDER BY 1"))

    def set_baseline(self, baseline: Shares) -> None:
        """It was measured on all sites, of which a partition has only some."""
        self._connection.executemany("INSERT INTO visit_baseline VALUES (?, ?)", baseline.items())
