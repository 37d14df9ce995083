"""The store as its users see it: captures go in, and profiles follow from them. Its SQL is its own."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Self

from msgspec import DecodeError
from zstandard import ZstdError

from sitelore.document.urls import site_key
from sitelore.language.wording import with_reason
from sitelore.model.dates import FOREVER, date_of
from sitelore.model.errors import SiteloreError
from sitelore.model.facts import PageFacts, Reading
from sitelore.model.history import Change
from sitelore.model.message import Message
from sitelore.model.page import Gone, Listed, Redirect, Snapshot
from sitelore.model.profile import Correction, Profile
from sitelore.model.selection import Selection
from sitelore.model.visits import Rule, VisitFile
from sitelore.pipeline.changes import changes_by_look, periods
from sitelore.pipeline.judging import as_judged
from sitelore.store import corrections, database, pages, profiles, selection, verdicts, visits
from sitelore.store.bulk import Bulk
from sitelore.store.feed import Feed, clear_index
from sitelore.store.fetches import Fetches
from sitelore.store.map import Map
from sitelore.store.profiles import Mark
from sitelore.store.report import Report, build_report
from sitelore.store.rows import Row, row_of
from sitelore.store.streets import StreetImport
from sitelore.store.timeline import Timeline
from sitelore.store.upgrade import convert_pages

Verdicts = list[tuple[Mark, Profile | None]]
JudgeBatches = Callable[[Iterator[list[Mark]]], Iterable[Verdicts]]


class Store:
    def __init__(self, path: str | PathLike[str], *, create: bool = True, scratch: bool = False) -> None:
        """A `scratch` store is new, will be thrown away, and is quicker for it."""
        self.path = Path(path)
        if not create and not self.path.exists():
            raise SiteloreError(
                f"{self.path}: no such store; `sitelore scan` makes one, and --db names another"
            )
        try:
            connect = database.connect_to_scratch if scratch else database.connect
            self._db = connect(self.path, {2: convert_pages})
        except sqlite3.Error as error:
            raise SiteloreError(f"{self.path}: cannot be opened as a sitelore store: {error}") from error
        self.fetches, self.feed = Fetches(self._db), Feed(self._db, self.path)
        self.map, self.streets, self.bulk = Map(self._db), StreetImport(self._db), Bulk(self._db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._db.close()
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):  # a full disk, a damaged file
            raise SiteloreError(f"{self.path}: {error}") from error
        if isinstance(error, DecodeError | ZstdError):
            advice = "restore it from a copy, or `sitelore forget` the site and scan it again"
            raise SiteloreError(f"{self.path}: a stored record is damaged; {advice}") from error

    def transaction(self) -> AbstractContextManager[None]:
        return database.transaction(self._db)

    # What goes in

    def add(self, records: Iterable[Reading | Redirect | Gone | Row]) -> None:
        """Store the records, all or none. Their sites are judged at the next `refresh`."""
        with self.transaction():
            changed: set[str] = set()
            for record in records:
                if isinstance(record, Reading | Redirect | Gone):
                    record = row_of(record)
                elif not isinstance(record, Row):
                    raise SiteloreError(f"a store takes what `read` gives, and not {type(record).__name__}")
                changed.update(pages.add(self._db, record))
            self.mark_stale(changed)

    def add_snapshot(self, snapshot: Snapshot) -> int:
        """Returns the time to give its pages."""
        with self.transaction():
            captured, rows = pages.rows_for(self._db, snapshot)
            self.add(rows)
        return captured

    def add_visits(self, file: VisitFile, rule: Rule) -> None:
        with self.transaction():
            visits.add(self._db, file, rule)
            self._mark_visited(file.sites)

    def set_visit_rule(self, rule: Rule) -> list[str]:
        """Returns the sites that have visits."""
        with self.transaction():
            visits.set_rule(self._db, rule)
            self._mark_visited(sites := self.visited_sites())
        return sites

    def update_baseline(self) -> None:
        """Measure the baseline of visits anew. If it has changed, every audience is stale."""
        with self.transaction():
            if visits.update_baseline(self._db):
                self._mark_visited(self.visited_sites())

    def correct(self, site: str, correction: Correction | None) -> Profile:
        """Set a user's correction, or with None go back to the evidence."""
        site = self.require(site).site
        with self.transaction():
            if correction:
                corrections.save(self._db, site, correction)
            else:
                corrections.forget(self._db, site)
            self.mark_stale([site])
        self.refresh(only=[site])
        return self.require(site)

    def forget(self, site: str) -> str:
        """Remove all that is known of the site, from the search index too. Returns its key."""
        site = self._key(site)  # not the profile's name: an alias must not take the site that it leads to
        target = pages.redirect_target(self._db, site)
        with self.transaction():
            for table in (pages, visits, corrections, profiles):
                table.forget(self._db, site)
            self.fetches.forget(site)
            self.feed.begin_era()
            self.mark_stale([site, *filter(None, [target])])
        self.refresh(only=[site, *filter(None, [target])])
        clear_index(self.feed.index_folder)
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return site

    # What comes out

    def profile(self, site: str, as_of: int | None = None) -> Profile | None:
        """The profile of a site, named by its key, by any URL on it or by an alias; today's, or of a time."""
        key, as_of = site_key(site), None if as_of is None else _unix_time(as_of)
        own = self._own(site, as_of) or (self._own(key, as_of) if key != site else None)
        is_answer = own and (own.pages or (own.outcome and own.outcome.failed))
        if not is_answer and (target := pages.redirect_target(self._db, key, as_of or FOREVER)):
            other = self._own(target, as_of)
            return other if other and key in other.aliases else own
        return own

    def require(self, site: str, as_of: int | None = None) -> Profile:
        if profile := self.profile(site, as_of):
            return profile
        if Timeline(self._db, site_key(site), as_of or FOREVER).has_lost_its_home():
            raise SiteloreError(f"{site}: its pages are gone; `sitelore history` tells what they said")
        if target := pages.redirect_target(self._db, site_key(site), as_of or FOREVER):
            raise SiteloreError(f"{site}: its home page leads to {target}")
        raise SiteloreError(f"{site}: no such site in {self.path}{' by that date' if as_of else ''}")

    def profiles(self, sites: Iterable[str] | None = None) -> Iterator[Profile]:
        """The profiles of the sites with these keys, or all of them by name."""
        if sites is not None:
            return filter(None, map(self._own, sites))
        if profiles.is_outdated(self._db):
            self.refresh()
        return profiles.load_all(self._db)

    def select(self, chosen: Selection, limit: int | None = None, offset: int = 0) -> Iterator[Profile]:
        return selection.profiles(self._db, chosen, limit, offset)

    def count(self, chosen: Selection) -> int:
        return selection.count(self._db, chosen)

    def sites(self) -> Iterator[str]:
        """Those that have a profile, by name."""
        return profiles.names(self._db)

    def sites_seen(self, since: int = 0, until: int = FOREVER) -> Iterator[str]:
        return pages.sites_seen(self._db, since, until)

    def visited_sites(self) -> list[str]:
        return visits.sites(self._db)

    def report(self, chosen: Selection | None = None) -> Report:
        return build_report(self._db, chosen or Selection())

    def correction(self, site: str) -> Correction | None:
        return corrections.load(self._db, site)

    def dead_pages(self, site: str, as_of: int = FOREVER) -> frozenset[str]:
        """The keys of the pages that answered 404 or 410 in the newest look."""
        return Timeline(self._db, site, as_of).dead_pages()

    def pages_behind(self, profile: Profile, as_of: int | None = None) -> list[PageFacts]:
        """The pages that its place was judged from, the home page first."""
        pages: list[PageFacts] = []
        for look in Timeline(self._db, profile.site, as_of or FOREVER).looks():
            pages += look
            if date_of(max(page.captured for page in look)) <= profile.dated.get("places", "9"):
                break
        return as_judged(pages)

    def captures(self, site: str) -> Iterator[Listed]:
        """Every page of the site that is not gone, whether it was read or only listed."""
        return Timeline(self._db, site).captures()

    def readings(self, site: str) -> Iterator[Reading]:
        """Every page of the site that is not gone and has a text."""
        return filter(None, (self.feed.reading(site, page.key) for page in self.feed.texts(site)))

    def history(self, site: str) -> list[Profile]:
        """A profile for each period in which nothing changed, oldest first. Only its own pages speak."""
        key = self._key(site)
        with database.snapshot(self._db):
            looks = list(verdicts.looks_back(self._db, key))
        history = periods(reversed(looks))
        target = pages.redirect_target(self._db, key)
        if target and not any(each.pages for each in history):  # an alias all along
            return periods(reversed(list(verdicts.looks_back(self._db, target))))
        return history

    def changes(self, site: str, since: int) -> list[Change]:
        """Those that looks since the Unix time have found, oldest first."""
        looks, since = [], _unix_time(since)
        site = site_key(site) if Timeline(self._db, site).last_seen() is None else site
        with database.snapshot(self._db):
            for seen in verdicts.looks_back(self._db, site):
                looks.append(seen)
                if seen.end < since and seen.profile.places:
                    break
        return [each for seen, found in changes_by_look(looks[::-1]) if seen.end >= since for each in found]

    def latest_changes(self, site: str) -> list[Change]:
        """Those that the newest look found; none for a site that was looked at once."""
        looks = list(islice(verdicts.passes(self._db, key := site_key(site)), 2))
        return self.changes(key, looks[0][0]) if len(looks) == 2 else []

    # From the one to the other

    def mark_stale(self, sites: Iterable[str]) -> None:
        with self.transaction():
            profiles.mark(self._db, sites)

    def refresh(
        self, judge_batches: JudgeBatches | None = None, *, only: Iterable[str] | None = None
    ) -> None:
        """Judge the stale sites: here, or through `judge_batches`, which may use other processes.

        `only` names the sites to judge, for a caller that must not wait for a running scan's backlog.
        """
        if only is None and profiles.is_outdated(self._db):
            profiles.mark_outdated(self._db)
        batches = (
            profiles.marks_in_batches(self._db) if only is None else iter([profiles.marks_on(self._db, only)])
        )
        for found in judge_batches(batches) if judge_batches else map(self.judge, batches):
            if found:
                self._keep(found)

    def judge(self, marks: list[Mark], as_of: int = FOREVER) -> Verdicts:
        with database.snapshot(self._db):  # another process may be adding pages
            return [(mark, self._try_judge(mark[1], as_of)) for mark in marks]

    def _keep(self, found: Verdicts) -> None:
        with self.transaction():
            for (mark, site), profile in found:
                if not profiles.unmark(self._db, mark):
                    continue
                if profile:
                    profiles.save(self._db, profile)
                else:
                    profiles.drop(self._db, site)

    def _try_judge(self, site: str, as_of: int) -> Profile | None:
        """One site must not cost a run the others, nor every later refresh."""
        try:
            return verdicts.judge_site(self._db, site, as_of)
        except (sqlite3.Error, MemoryError):
            raise
        except Exception as error:
            return with_reason(Profile(site=site), Message.of("not-judged", error=repr(error)))

    def _own(self, site: str, as_of: int | None = None) -> Profile | None:
        if as_of is not None:
            return self.judge([(0, site)], as_of)[0][1]
        if profiles.is_outdated(self._db, site):
            self.mark_stale([site])
            self.refresh(only=[site])
        return profiles.load(self._db, site)

    def _key(self, site: str) -> str:
        """The key of a site of which anything is stored. A saved folder's is its path, which is no URL."""
        for key in (site, site_key(site)):
            is_seen = Timeline(self._db, key).last_seen() is not None
            if is_seen or profiles.load(self._db, key) or profiles.marks_on(self._db, [key]):
                return key
        raise SiteloreError(f"{site}: no such site in {self.path}")

    def _mark_visited(self, sites: list[str]) -> None:
        """Mark these as stale, and the sites that they redirect to, for which their visits also count."""
        targets = [target for site in sites if (target := pages.redirect_target(self._db, site))]
        self.mark_stale([*sites, *targets])


def _unix_time(time: object) -> int:
    if not isinstance(time, int | float):
        raise SiteloreError(f"a store takes a Unix time, and not {time!r}")
    return int(time)
