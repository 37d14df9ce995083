"""Scans archives and saved pages into a store, on this machine: lists them, reads the chosen, and judges."""

import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import TypeVar

from sitelore.engine.batches import batches
from sitelore.engine.judging import refresh
from sitelore.engine.listing import Batch, Options, Records, list_batch, record_batches
from sitelore.engine.reading import Reader
from sitelore.engine.workers import Workers
from sitelore.model.errors import SiteloreError
from sitelore.model.page import Skip
from sitelore.model.record_filter import RecordFilter
from sitelore.model.summary import Summary
from sitelore.sources.archives import is_folder, is_url, printable
from sitelore.sources.compressed import is_stream, naming_failures
from sitelore.sources.filters import as_test
from sitelore.sources.groups import expand, is_group
from sitelore.sources.inputs import check_input
from sitelore.sources.origins import is_in_an_archive, is_missing
from sitelore.sources.stretches import Stretch, can_be_cut, cut, state_of
from sitelore.store import Store
from sitelore.store.rows import Absence, Home, short_hash
from sitelore.store.worksheet import Worksheet, new_worksheet

T = TypeVar("T")
STRETCH_BYTES = 2 * 2**20
_REMOTE_STRETCH_BYTES = 32 * 2**20
_SITES_A_TASK = 8
_TEXTS_A_TASK = 200
Progress = Callable[[str, int, int], None]  # a stage, how much of it is done, and of how much


def scan_into(
    store: Store,
    inputs: Iterable[str],
    *,
    jobs: int | None = 1,
    location_only: bool = False,
    survey: bool = False,
    every_page: bool = False,
    records: RecordFilter | None = None,
    on_progress: Callable[[Summary], None] = lambda _: None,
) -> Summary:
    """Add the inputs' pages to the store and judge their sites. With `jobs=None` all cores work."""
    inputs = list(inputs)
    for name in inputs:
        if not (is_group(name) or is_stream(Path(name))):
            check_input(name)
    options = Options(location_only, records or RecordFilter(), survey, every_page)
    with new_worksheet() as sheet:
        scan = FileScan(store, sheet, options)
        return scan.run(expand(inputs), jobs, lambda *_: on_progress(scan.summary))


class FileScan:
    def __init__(self, store: Store, sheet: Worksheet, options: Options) -> None:
        self._store, self._sheet, self._options = store, sheet, options
        self.summary = Summary()

    def run(self, names: list[str], jobs: int | None, show: Progress) -> Summary:
        """`names` are as `expand` gives them. The sites that they hold are then in the worksheet."""
        store, sheet, summary = self._store, self._sheet, self.summary
        reading = partial(_read, store.path, sheet.path, self._options)
        folders = tuple(printable(name) + os.sep for name in names if is_folder(name))
        saved_before = store.bulk.sites_saved_in(folders) if folders else []
        with Workers(jobs) as workers:
            for batch in workers.map(partial(_list, self._options), self._tasks(names)):
                self._keep(batch)
                sheet.note(batch.rows, batch.notes, batch.postponed)
                show(f"listed {summary.pages:,} pages", 0, 0)
            self._end_deleted_sites(folders, saved_before)
            summary.sites = sheet.site_count()
            sites = batches(sheet.sites(), lambda _: 1, _SITES_A_TASK - 1)
            for done, batch in enumerate(workers.map(partial(reading, Reader.read_chosen), sites), 1):
                self._keep(batch)
                show("sites", min(done * _SITES_A_TASK, summary.sites), summary.sites)
            texts = batches(filter(store.bulk.lacks_text, sheet.postponed()), lambda _: 1, _TEXTS_A_TASK)
            for batch in workers.map(partial(reading, Reader.read_texts), texts):
                self._keep(batch)
            refresh(store, workers)
        # As on a cluster, a site that has died or become an alias is not counted.
        summary.sites = sum(store.bulk.has_profile(site) for site, _ in sheet.sites())
        return summary

    def _keep(self, batch: Batch) -> None:
        self._store.add(batch.rows)
        self.summary.add(batch.summary)

    def _end_deleted_sites(self, folders: tuple[str, ...], saved_before: list[str]) -> None:
        """A site that is left with no file in a folder gives no snapshot to tell that its pages are gone.

        A folder that has lost most of its sites is taken for one that is refilled with each batch.
        """
        missing = [site for site in saved_before if not self._sheet.has_site(site)]
        store, passes = self._store, as_test(self._options.records)
        for site in missing if 2 * len(missing) <= len(saved_before) else ():
            pages = store.captures(site)
            saved = (p for p in pages if p.origin.startswith(folders) and not is_in_an_archive(p.origin))
            if gone := [p for p in saved if passes(p.url, p.captured) and is_missing(p.origin)]:
                now = max(int(time.time()), *(page.captured + 1 for page in gone))
                rows = [Absence(site, p.key or "", now, short_hash(p.url.encode())) for p in gone]
                store.add([*rows, Home(site, now, opens_look=True)])
                for page in gone:
                    self.summary.count(Skip("deleted from its folder", page.origin), page.origin)

    def _tasks(self, names: list[str]) -> Iterator[Stretch | Records]:
        """An input that cannot be cut is walked by this process."""
        for name in names:
            try:
                if not is_url(name) and is_stream(Path(name)):
                    name = self._copy_of(name)
                if can_be_cut(name) and (size := state_of(name).size):
                    length = _REMOTE_STRETCH_BYTES if is_url(name) else STRETCH_BYTES
                    yield from cut(name, size, -(-size // length))
                else:
                    options, store = self._options, self._store
                    yield from record_batches(
                        Stretch(name), options, self.summary, can_return=False, store=store
                    )
            except SiteloreError as error:  # the other inputs are still worth their time
                self.summary.refused.append(printable(str(error)))

    def _copy_of(self, stream: str) -> str:
        """A pipe can be read only once."""
        folder = Path(mkdtemp(dir=self._sheet.path.parent))
        with (
            naming_failures(Path(stream)),
            (copy := folder / "stream").open("wb") as out,
            open(0 if stream == "-" else stream, "rb", closefd=stream != "-") as source,
        ):
            shutil.copyfileobj(source, out)
        return str(copy)


def _list(options: Options, task: Stretch | Records) -> Batch:
    if isinstance(task, Records):
        return list_batch(task, options, may_postpone=True)
    whole = Batch()
    try:
        for records in record_batches(task, options, whole.summary, can_return=True):
            whole.add(list_batch(records, options, may_postpone=True))
    except SiteloreError as error:
        whole.summary.refused.append(printable(str(error)))
    return whole


def _read(db: Path, worksheet: Path, options: Options, step: Callable[[Reader, T], Batch], task: T) -> Batch:
    with Store(db) as store, Worksheet(worksheet) as sheet:
        return step(Reader(store, sheet, options), task)
