"""Checks of whole lists. Each has a folder beside the store, so it outlasts the server that began it."""

import secrets
import shutil
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from sitelore.crawl import Settings
from sitelore.crawl.targets import plan
from sitelore.engine.inputs import Inputs
from sitelore.export.files import replacing
from sitelore.export.site_table import check_site_table, checked_rows, write_site_table
from sitelore.model.errors import SiteloreError
from sitelore.scanning import ScanOptions, scanning
from sitelore.sources.site_lists import SiteList, read_site_list
from sitelore.store import Store
from sitelore.web.list_rows import KINDS, Column, MarkedRow, columns_of, marked_rows
from sitelore.web.public import concealed_text
from sitelore.web.refusal import RefusalError, reading_upload

MAX_SITES = 100_000
MAX_LISTS = 100
_DRAFT_SECONDS = 24 * 3600
_CLOSING_SECONDS = 3
_ACTIVE = ("waiting", "running", "stopping")


class ListCheck(Struct, kw_only=True):
    id: str
    name: str  # of the file, as its owner calls it
    created: int  # Unix time
    state: Literal["draft", "waiting", "running", "stopping", "stopped", "done", "failed"] = "draft"
    columns: list[Column] = []  # each with what it is taken to hold
    suffix: str = ""  # of the uploaded file
    result: str | None = None  # the suffix of the workbook, once there is one
    fetch_since: int | None = None  # Unix time; a site that was fetched earlier is fetched again
    render: bool = False
    sites: int = 0
    finished: int = 0  # of the sites
    rows: int = 0
    counts: dict[str, int] = {}  # of the rows that differ, failed or changed
    error: str | None = None

    def holding(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns if column.holds in kinds]


class _InterruptedError(Exception):
    pass


class Lists:
    """One list is scanned at a time, and the others wait their turn."""

    def __init__(self, db: Path, settings: Settings) -> None:
        self._db, self._settings = db, settings
        self._folder = db.absolute().with_name(f"{db.name}.lists")
        self._lock, self._is_closing = threading.RLock(), False
        self._worker: threading.Thread | None = None
        self._checks: dict[str, ListCheck] = {}
        for file in self._folder.glob("*/check.json"):
            with suppress(OSError, msgspec.DecodeError):  # one damaged file must not keep the server down
                self._checks[file.parent.name] = msgspec.json.decode(file.read_bytes(), type=ListCheck)

    def all(self) -> list[ListCheck]:
        return sorted(self._checks.copy().values(), key=lambda check: -check.created)

    def get(self, id: str) -> ListCheck:
        if check := self._checks.get(id):
            return check
        raise RefusalError(404, "no-list")

    def add(self, upload: Path, name: str) -> ListCheck:
        """A draft, with a guess at what each column holds."""
        for old in self.all():
            if old.state == "draft" and time.time() - old.created > _DRAFT_SECONDS:
                self.remove(old.id)
        if len(self._checks) >= MAX_LISTS:
            raise RefusalError(429, "many-lists", limit=MAX_LISTS)
        with reading_upload(upload, name):
            sites = read_site_list(upload)
        check = ListCheck(id=secrets.token_hex(16), name=name, created=int(time.time()))
        check.suffix, check.columns, check.sites = "".join(upload.suffixes), columns_of(sites), _count(sites)
        (self._folder / check.id).mkdir(parents=True)
        shutil.move(upload, self._upload(check))
        self._save(check)
        self._checks[check.id] = check
        return check

    def start(
        self, id: str, holds: Mapping[str, str] | None, fetch_again: bool, render: bool | None
    ) -> ListCheck:
        """`holds` says what each column holds, in place of the guess. A list that was stopped goes on."""
        with self._lock:
            check = self.get(id)
            if check.state in _ACTIVE:
                return check
            check = msgspec.structs.replace(check, state="waiting", error=None)
            if holds is not None:
                if unknown := holds.keys() - {column.name for column in check.columns}:
                    raise RefusalError(400, "no-column", name=min(unknown))
                check.columns = [Column(c.name, c.samples, holds.get(c.name)) for c in check.columns]
            if not check.holding("sites"):
                raise RefusalError(400, "no-site-column")
            with reading_upload(self._upload(check), check.name):
                sites = self._read(check)
                check_site_table(sites, self._upload(check).with_name("result.xlsx"), _expected(check))
            check.sites, check.render = _count(sites), check.render if render is None else render
            if fetch_again:
                check.fetch_since, check.finished = int(time.time()), 0
            self._save(check)
            self._checks[id] = check
            self.resume()
        return check

    def stop(self, id: str) -> ListCheck:
        """It ends with the next page that is read, and its workbook has the sites that are finished."""
        with self._lock:
            check = self.get(id)
            if check.state in _ACTIVE:
                check.state = "stopped" if check.state == "waiting" else "stopping"
                self._save(check)
        return check

    def remove(self, id: str) -> None:
        """The file and its results. The sites stay in the store."""
        with self._lock:
            if self.get(id).state in _ACTIVE:
                raise RefusalError(409, "list-is-running")
            shutil.rmtree(self._folder / id)
            del self._checks[id]

    def workbook(self, check: ListCheck) -> Path:
        if not check.result:
            raise RefusalError(409, "no-result")
        return self._folder / check.id / f"result{check.result}"

    def rows(self, check: ListCheck, kind: str | None) -> list[MarkedRow]:
        data = self.workbook(check).with_name("rows.json").read_bytes()
        return [row for row in msgspec.json.decode(data, type=list[MarkedRow]) if kind in (None, *row.kinds)]

    def resume(self) -> None:
        with self._lock:
            if not self._worker:
                # A daemon, so that Ctrl-C waits for no slow site. A site is stored whole or not at all.
                self._worker = threading.Thread(target=self._work, daemon=True)
                self._worker.start()

    def close(self) -> None:
        """A running list stays marked as such, and the next server goes on with it."""
        self._is_closing = True
        if worker := self._worker:
            worker.join(_CLOSING_SECONDS)

    def _work(self) -> None:
        while check := self._next():
            try:
                self._run(check)
            except Exception as error:  # the lists behind it must still have their turn
                check.state, check.error = "failed", concealed_text(str(error), self._db)
            with self._lock, suppress(SiteloreError):  # the disk may be full
                if self._checks.get(check.id) is check:  # and not removed or started again just now
                    self._save(check)

    def _next(self) -> ListCheck | None:
        with self._lock:
            waiting = [check for check in self.all() if check.state in _ACTIVE and not self._is_closing]
            if not waiting:
                self._worker = None
                return None
            check = waiting[-1]
            check.state = "running" if check.state == "waiting" else check.state
            return check

    def _run(self, check: ListCheck) -> None:
        def go_on(*_: object) -> None:
            if check.state == "stopping" or self._is_closing:
                raise _InterruptedError

        def note_progress(stage: str, finished: int, total: int) -> None:
            check.finished = finished
            go_on()

        sites = self._read(check)
        age = timedelta(seconds=time.time() - check.fetch_since) if check.fetch_since else ScanOptions.refresh
        options = ScanOptions(
            db=self._db,
            crawling=replace(self._settings, render=check.render),
            refresh=age,
            on_progress=note_progress,
            on_page=go_on,
        )
        # The cells are given as URLs and nothing else, so none is ever taken for a file of this machine.
        with suppress(_InterruptedError), scanning(Inputs(urls=sites.urls()), options):
            check.finished = check.sites
        if not self._is_closing:
            self._write_results(check, sites)
            check.state = "done" if check.finished == check.sites else "stopped"

    def _write_results(self, check: ListCheck, sites: SiteList) -> None:
        suffix = sites.workbook_suffix or ".xlsx"
        result = self._upload(check).with_name(f"result{suffix}")
        with Store(self._db, create=False) as store:
            store.refresh()
            check.rows = write_site_table(store, sites, result, _expected(check)).rows
            rows = list(marked_rows(checked_rows(store, sites, _expected(check))))
        with replacing(result.with_name("rows.json")) as out:
            out.write(msgspec.json.encode(rows))
        check.result, check.counts = suffix, {kind: sum(kind in row.kinds for row in rows) for kind in KINDS}

    def _read(self, check: ListCheck) -> SiteList:
        """As `scan` would, unless another column of sites was chosen than the one that it finds."""
        sites, chosen = read_site_list(self._upload(check)), check.holding("sites")
        found = [column.name for column in columns_of(sites) if column.holds == "sites"]
        if found == [column.name for column in chosen]:
            return sites
        if len(chosen) > 1:
            raise RefusalError(400, "no-site-column")
        return read_site_list(self._upload(check), chosen[0].name)

    def _upload(self, check: ListCheck) -> Path:
        return self._folder / check.id / f"upload{check.suffix}"

    def _save(self, check: ListCheck) -> None:
        with replacing(self._folder / check.id / "check.json") as out:
            out.write(msgspec.json.encode(check))


def _count(sites: SiteList) -> int:
    count = len(plan(sites.urls()))
    if not 0 < count <= MAX_SITES:
        raise RefusalError(400, "many-sites" if count else "no-site-column", limit=MAX_SITES)
    return count


def _expected(check: ListCheck) -> list[str]:
    return [
        f"{column.holds}={column.name}" for column in check.columns if column.holds not in (None, "sites")
    ]
