"""Scans archives and saved pages into a store, on this machine."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from sitelore.engine.judging import refresh
from sitelore.engine.reading import Batch, Options, read_batch, record_batches
from sitelore.engine.workers import Workers
from sitelore.model.errors import SiteloreError
from sitelore.model.page import Record
from sitelore.model.record_filter import RecordFilter
from sitelore.model.summary import Summary
from sitelore.sources.archives import is_url, printable
from sitelore.sources.groups import expand, is_group
from sitelore.sources.inputs import check_input
from sitelore.sources.stretches import Stretch, can_be_cut, cut, state_of
from sitelore.store import Store
from sitelore.store.rows import PageRow

STRETCH_BYTES = 2 * 2**20
_REMOTE_STRETCH_BYTES = 32 * 2**20


class _Unpacked(NamedTuple):
    """Records of an input that cannot be cut, which this process had to walk."""

    source: str
    records: list[Record]


def scan_into(
    store: Store,
    inputs: Iterable[str],
    *,
    jobs: int | None = 1,
    location_only: bool = False,
    records: RecordFilter | None = None,
    on_progress: Callable[[Summary], None] = lambda _: None,
) -> Summary:
    """Add the inputs' pages to the store and judge their sites. With `jobs=None` all cores work."""
    inputs = list(inputs)
    for name in inputs:
        if not is_group(name):
            check_input(name)
    names, options, summary = expand(inputs), Options(location_only, records or RecordFilter()), Summary()
    store.bulk.begin_scan()
    with Workers(jobs) as workers:
        for batch in workers.map(partial(_perform, options), _tasks(names, options, summary, store)):
            with store.transaction():
                store.add(batch.rows)
                sites = {row.site for row in batch.rows if isinstance(row, PageRow)}
                summary.sites += store.bulk.note_scanned(sites)
            summary.add(batch.summary)
            on_progress(summary)
        refresh(store, workers)
    return summary


def _tasks(
    names: list[str], options: Options, summary: Summary, store: Store
) -> Iterator[Stretch | _Unpacked]:
    for name in names:
        try:
            if can_be_cut(name) and (size := state_of(name).size):
                length = _REMOTE_STRETCH_BYTES if is_url(name) else STRETCH_BYTES
                yield from cut(name, size, -(-size // length))
            else:
                walked = record_batches(Stretch(name), options, summary, store)
                yield from (_Unpacked(name, records) for records in walked)
        except SiteloreError as error:  # the other inputs are still worth their time
            summary.refused.append(printable(str(error)))


def _perform(options: Options, task: Stretch | _Unpacked) -> Batch:
    if isinstance(task, _Unpacked):
        return read_batch(task.source, task.records, options)
    whole = Batch([], Summary())
    try:
        for records in record_batches(task, options, whole.summary):
            batch = read_batch(task.name, records, options)
            whole.rows.extend(batch.rows)
            whole.summary.add(batch.summary)
    except SiteloreError as error:
        whole.summary.refused.append(printable(str(error)))
    return whole
