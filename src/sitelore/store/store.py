"""The store as its users see it: inputs go in, and profiles follow from them."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import Self

from sitelore.document.urls import site_key
from sitelore.language.wording import with_reason
from sitelore.model.errors import SiteloreError
from sitelore.model.facts import Reading
from sitelore.model.message import Message
from sitelore.model.page import Redirect
from sitelore.model.profile import Correction, Profile
from sitelore.model.visits import Rule, VisitFile
from sitelore.pipeline import judge
from sitelore.places.streets import Streets
from sitelore.store import corrections, database, fetches, pages, profiles, streets, visits
from sitelore.store.pages import PageRow

Mark = tuple[int, str]  # a row of the table of stale sites
Verdicts = list[tuple[Mark, Profile | None]]
_SITES_A_BATCH = 50


class Store:
    def __init__(self, path: str | PathLike[str], *, create: bool = True) -> None:
        self.path = Path(path)
        if not create and not self.path.exists():
            raise SiteloreError(
                f"{self.path}: no such store; `sitelore scan` makes one, and --db names another"
            )
        try:
            self.connection = database.connect(self.path)
        except sqlite3.Error as error:
            raise SiteloreError(f"{self.path}: cannot be opened as a sitelore store: {error}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.connection.close()
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):  # a full disk, a damaged file
            raise SiteloreError(f"{self.path}: {error}") from error

    def transaction(self) -> AbstractContextManager[None]:
        return database.transaction(self.connection)

    def add(self, records: Iterable[Reading | PageRow | Redirect]) -> None:
        """Store the records, all or none. Their sites are judged at the next `refresh`."""
        with self.transaction():
            changed: set[str] = set()
            for record in records:
                if isinstance(record, Redirect):
                    changed.update(pages.add_redirect(self.connection, record))
                    continue
                row = pages.pack(record) if isinstance(record, Reading) else record
                if pages.add_page(self.connection, row):
                    changed.add(row.site)
            self.mark_stale(changed)

    def correct(self, site: str, correction: Correction | None) -> Profile:
        """Set a user's correction, or with None go back to the evidence."""
        site = self.require(site).site
        with self.transaction():
            if correction:
                corrections.save(self.connection, site, correction)
            else:
                corrections.forget(self.connection, site)
            self.mark_stale([site])
        self.refresh(only=[site])
        return self.require(site)

    def forget(self, site: str) -> str:
        """Remove all that is known of the site. Returns its key."""
        self.refresh(only=[site, site_key(site)])  # a scan that was cut off leaves pages with no profile
        self.require(site)
        # Not the profile's name: forgetting an alias must not take the site that it leads to.
        site = site if profiles.load(self.connection, site) else site_key(site)
        self.connection.execute("PRAGMA secure_delete = ON")
        with self.transaction():
            if target := pages.redirect_target(self.connection, site):
                self.mark_stale([target])
            for table in (pages, visits, fetches, corrections, profiles):
                table.forget(self.connection, site)
        self.refresh(only=[target] if target else [])
        return site

    def profile(self, site: str) -> Profile | None:
        """The profile of a site, named by its key, by any URL on it or by an alias."""
        key = site_key(site)
        own = profiles.load(self.connection, site) or profiles.load(self.connection, key)
        if not (own and own.pages) and (target := pages.redirect_target(self.connection, key)):
            other = profiles.load(self.connection, target)
            return other if other and key in other.aliases else own
        return own

    def require(self, site: str) -> Profile:
        if profile := self.profile(site):
            return profile
        raise SiteloreError(f"{site}: no such site in {self.path}")

    def profiles(self, sites: Iterable[str] | None = None) -> Iterator[Profile]:
        """The profiles of the sites with these keys, or all of them by name."""
        if sites is None:
            return profiles.load_all(self.connection)
        return filter(None, (profiles.load(self.connection, site) for site in sites))

    def mark_stale(self, sites: Iterable[str]) -> None:
        with self.transaction():
            self.connection.executemany("REPLACE INTO stale (site) VALUES (?)", ([site] for site in sites))

    def add_visits(self, file: VisitFile, rule: Rule) -> None:
        with self.transaction():
            visits.add(self.connection, file, rule)
            self.mark_visited(file.sites)

    def set_visit_rule(self, rule: Rule) -> list[str]:
        """Returns the sites that have visits."""
        with self.transaction():
            visits.set_rule(self.connection, rule)
            self.mark_visited(sites := visits.sites(self.connection))
        return sites

    def mark_visited(self, sites: list[str]) -> None:
        """Mark these as stale, and the sites that they redirect to, for which their visits also count."""
        targets = [target for site in sites if (target := pages.redirect_target(self.connection, site))]
        self.mark_stale([*sites, *targets])

    def update_baseline(self) -> None:
        """Measure the baseline of visits anew. If it has changed, every audience is stale."""
        with self.transaction():
            if visits.update_baseline(self.connection):
                self.mark_visited(visits.sites(self.connection))

    def refresh(
        self,
        judge_batches: Callable[[Iterator[list[Mark]]], Iterable[Verdicts]] | None = None,
        *,
        only: Iterable[str] | None = None,
    ) -> None:
        """Judge the stale sites: here, or through `judge_batches`, which may use other processes.

        `only` names the sites to judge, for a caller that must not wait for a running scan's backlog.
        """
        batches = self._stale_batches() if only is None else iter([self._marks(only)])
        for verdicts in judge_batches(batches) if judge_batches else map(self.judge, batches):
            with self.transaction():
                for (mark, site), profile in verdicts:
                    # A mark that is gone means that another process has changed or judged the site since.
                    if not self.connection.execute("DELETE FROM stale WHERE id = ?", [mark]).rowcount:
                        continue
                    if profile:
                        profiles.save(self.connection, profile)
                    else:
                        profiles.forget(self.connection, site)

    def judge(self, marks: list[Mark]) -> Verdicts:
        with database.snapshot(self.connection):  # another process may be replacing pages
            street_database = streets.load(self.connection)
            return [(mark, self._try_judge(mark[1], street_database)) for mark in marks]

    def _try_judge(self, site: str, street_database: Streets | None) -> Profile | None:
        """One site must not cost a run the others, nor every later refresh."""
        try:
            return self._judge_site(site, street_database)
        except (sqlite3.Error, MemoryError):
            raise
        except Exception as error:
            return with_reason(Profile(site=site), Message.of("not-judged", error=repr(error)))

    def _judge_site(self, site: str, street_database: Streets | None) -> Profile | None:
        facts = pages.load_facts(self.connection, site)
        audience = visits.load_audience(self.connection, site, facts.aliases)
        outcome = fetches.load_outcome(self.connection, site)
        if not (facts.pages or audience or outcome):
            return None
        return judge(facts, audience, street_database, corrections.load(self.connection, site), outcome)

    def _marks(self, sites: Iterable[str]) -> list[Mark]:
        query = "SELECT id, site FROM stale WHERE site = ?"
        return [mark for site in sites for mark in self.connection.execute(query, [site])]

    def _stale_batches(self) -> Iterator[list[Mark]]:
        query, after = "SELECT id, site FROM stale WHERE id > ? ORDER BY id LIMIT ?", 0
        while marks := self.connection.execute(query, [after, _SITES_A_BATCH]).fetchall():
            yield marks
            after = marks[-1][0]
