"""From an input to rows for a store: the part of a scan that one machine and a cluster share."""

from collections.abc import Iterator
from typing import NamedTuple

from sitelore.engine.batches import batches
from sitelore.model.page import Page, Record, Redirect, Skip
from sitelore.model.record_filter import RecordFilter
from sitelore.model.summary import Summary
from sitelore.pipeline.reading import try_read_all
from sitelore.sources.archives import printable
from sitelore.sources.filters import as_test
from sitelore.sources.inputs import read_records
from sitelore.sources.stretches import Stretch
from sitelore.store.pages import PageRow, pack

_BATCH_RECORDS = 100
_BATCH_BYTES = 4 * 2**20


class Options(NamedTuple):
    location_only: bool = False
    records: RecordFilter = RecordFilter()


class Batch(NamedTuple):
    rows: list[PageRow | Redirect]
    summary: Summary


def record_batches(stretch: Stretch, options: Options, summary: Summary) -> Iterator[list[Record]]:
    """The records that pass the filter. The others are counted in `summary`."""
    passes = as_test(options.records)

    def wanted(url: str, captured: int) -> bool:
        is_wanted = passes(url, captured)
        summary.filtered += not is_wanted
        return is_wanted

    records = read_records(stretch.name, start=stretch.start, stop=stretch.stop, wanted=wanted)
    return batches(records, lambda r: len(r.html) if isinstance(r, Page) else 0, _BATCH_BYTES, _BATCH_RECORDS)


def read_batch(source: str, records: list[Record], options: Options) -> Batch:
    batch = Batch([], Summary())
    pages = [record for record in records if isinstance(record, Page)]
    readings = iter(try_read_all(pages, location_only=options.location_only))
    for record in records:
        found = next(readings) if isinstance(record, Page) else record
        if isinstance(found, Skip):
            batch.summary.count(found, printable(source))
        elif isinstance(found, Redirect):
            batch.rows.append(found)
        else:
            batch.rows.append(pack(found))
            batch.summary.pages += 1
    return batch
