"""From an input to rows for a store: the part of a scan that one machine and a cluster share."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from sitelore.document.urls import site_key
from sitelore.engine.batches import batches
from sitelore.model.facts import Reading
from sitelore.model.page import Gone, Page, Record, Redirect, Skip, Snapshot
from sitelore.model.record_filter import RecordFilter
from sitelore.model.summary import Summary
from sitelore.pipeline.reading import try_read_all
from sitelore.sources.archives import printable
from sitelore.sources.filters import as_test
from sitelore.sources.inputs import read_records
from sitelore.sources.responses import Wanted
from sitelore.sources.stretches import Stretch
from sitelore.store import Store
from sitelore.store.rows import Absence, PageRow, Row, row_of

_BATCH_RECORDS = 100
_BATCH_BYTES = 4 * 2**20


class Options(NamedTuple):
    location_only: bool = False
    records: RecordFilter = RecordFilter()


class Batch(NamedTuple):
    rows: list[Row]
    summary: Summary


def record_batches(
    stretch: Stretch, options: Options, summary: Summary, store: Store | None = None
) -> Iterator[list[Record]]:
    """The records that pass the filter. The others are counted in `summary`.

    Saved pages need the store, which knows what their folder held before.
    """
    passes = as_test(options.records)

    def wanted(url: str, captured: int) -> bool:
        is_wanted = passes(url, captured)
        summary.filtered += not is_wanted
        return is_wanted

    records = read_records(stretch.name, start=stretch.start, stop=stretch.stop, wanted=wanted)
    if store:
        records = _dated(records, store, passes)
    return batches(records, lambda r: len(r.html) if isinstance(r, Page) else 0, _BATCH_BYTES, _BATCH_RECORDS)


def read_batch(source: str, records: list[Record], options: Options) -> Batch:
    batch = Batch([], Summary())
    pages = [record for record in records if isinstance(record, Page)]
    readings = iter(try_read_all(pages, location_only=options.location_only))
    for record in records:
        found = next(readings) if isinstance(record, Page) else record
        if isinstance(found, Reading | Redirect | Gone):
            batch.rows.append(row := row_of(found))
            batch.summary.pages += isinstance(row, PageRow)
            if isinstance(row, Absence):
                batch.summary.count(Skip("error page" if isinstance(found, Gone) else "redirect", ""), source)
        elif isinstance(found, Skip):
            batch.summary.count(found, printable(source))
    return batch


def _dated(records: Iterator[Record], store: Store, passes: Wanted) -> Iterator[Record]:
    """Gives the pages of each snapshot the time that the store settles on."""
    moved: dict[tuple[str, int], int] = {}
    for record in records:
        if isinstance(record, Snapshot):
            if (
                passes(record.site, record.captured)
                and (time := store.add_snapshot(record)) != record.captured
            ):
                moved[record.site, record.captured] = time
            continue
        if moved and isinstance(record, Page):
            key = record.site or site_key(record.url), record.captured
            record = replace(record, captured=moved.get(key, record.captured))
        yield record
