"""Scans archives and saved pages into a store, on this machine."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory

from sitelore.engine.workers import Workers
from sitelore.model.errors import SiteloreError
from sitelore.model.page import Page, Record, Redirect, Skip
from sitelore.model.profile import Profile
from sitelore.model.summary import Summary
from sitelore.pipeline.reading import try_read
from sitelore.sources.inputs import check_input, read_records
from sitelore.store import Store
from sitelore.store.pages import PageRow, pack
from sitelore.store.store import Mark, Verdicts

_BATCH_RECORDS = 100
_BATCH_BYTES = 4 * 2**20


def scan(*inputs: str | PathLike[str], jobs: int | None = 1) -> list[Profile]:
    """The profiles of the sites in archives, folders and HTML files. Nothing is kept."""
    with TemporaryDirectory() as folder, Store(Path(folder, "scan.db")) as store:
        summary = scan_into(store, [fspath(name) for name in inputs], jobs=jobs)
        if summary.refused:
            raise SiteloreError(summary.refused[0])
        return list(store.profiles())


def scan_into(
    store: Store,
    inputs: Iterable[str],
    *,
    jobs: int | None = 1,
    location_only: bool = False,
    on_progress: Callable[[Summary], None] = lambda _: None,
) -> Summary:
    """Add the inputs' pages to the store and judge their sites. With `jobs=None` all cores work."""
    inputs = list(inputs)
    for name in inputs:
        check_input(name)
    summary = Summary()
    with Workers(jobs) as workers:
        read = partial(read_batch, location_only=location_only)
        for results in workers.map(read, _batches(_records(inputs, summary))):
            store.add(result for result in results if not isinstance(result, Skip))
            for result in results:
                if isinstance(result, Skip):
                    summary.count(result)
                elif isinstance(result, PageRow):
                    summary.pages += 1
                    summary.sites.add(result.site)
            on_progress(summary)
        refresh(store, workers)
    return summary


def refresh(store: Store, workers: Workers) -> None:
    store.refresh(partial(workers.map, partial(_judge_batch, store.path)))


def read_batch(records: Iterable[Record], *, location_only: bool) -> list[PageRow | Redirect | Skip]:
    def read(page: Page) -> PageRow | Skip:
        reading = try_read(page, location_only=location_only)
        return reading if isinstance(reading, Skip) else pack(reading)

    return [read(record) if isinstance(record, Page) else record for record in records]


def _judge_batch(path: Path, marks: list[Mark]) -> Verdicts:
    with Store(path) as store:
        return store.judge(marks)


def _records(inputs: list[str], summary: Summary) -> Iterator[Record]:
    for name in inputs:
        try:
            yield from read_records(name)
        except SiteloreError as error:  # the other inputs are still worth their time
            summary.refused.append(str(error))


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.html) if isinstance(record, Page) else 0
        if len(batch) == _BATCH_RECORDS or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
