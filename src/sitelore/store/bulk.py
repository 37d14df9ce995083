"""What engines need of a store to share its work among processes and machines."""

from collections.abc import Iterator
from sqlite3 import Connection

from msgspec import Struct, msgpack

from sitelore.model.page import Listed
from sitelore.model.visits import Rule, Shares
from sitelore.pipeline.reading import keys_of
from sitelore.store import pages
from sitelore.store.rows import Home
from sitelore.store.timeline import Timeline
from sitelore.store.verdicts import passes


class SiteVisits(Struct):
    site: str
    rule: Rule
    days: list[tuple[str, str, bytes]]  # as the store has them: the day, the source, the places


class Bulk:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def look(self, site: str, as_of: int) -> Timeline:
        return Timeline(self._connection, site, as_of)

    def looks_since(self, site: str, time: int) -> Iterator[Timeline]:
        """The site as it stood at the end of each look since then, the newest first."""
        for start, _, timeline in passes(self._connection, site):
            yield timeline
            if start <= time:
                break

    def lacks_text(self, page: Listed) -> bool:
        query = "SELECT text IS NULL OR captured < ? FROM pages WHERE site = ? AND key = ?"
        row = self._connection.execute(query, [page.captured, *keys_of(page)]).fetchone()
        return bool(row and row[0])

    def sites_saved_in(self, folders: tuple[str, ...]) -> list[str]:
        return pages.sites_saved_in(self._connection, folders)

    def has_profile(self, site: str) -> bool:
        return bool(self._connection.execute("SELECT 1 FROM profiles WHERE site = ?", [site]).fetchone())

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
