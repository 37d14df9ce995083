"""The first step of a scan, on one machine and on a cluster: from an input to a row for each capture."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from sitelore.engine.batches import batches
from sitelore.model.facts import Depth, Reading
from sitelore.model.page import Gone, Listed, Page, Record, Redirect, Revisit, Script, Skip, Snapshot
from sitelore.model.record_filter import RecordFilter
from sitelore.model.summary import Summary
from sitelore.pipeline.choosing import SMALL_SITE
from sitelore.pipeline.reading import keys_of, try_read_all, try_read_text
from sitelore.sources.archives import printable
from sitelore.sources.filters import as_test
from sitelore.sources.inputs import read_records
from sitelore.sources.origins import is_in_an_archive
from sitelore.sources.responses import Test, Wanted
from sitelore.sources.stretches import Stretch
from sitelore.store import Store
from sitelore.store.rows import Home, Note, PageRow, Row, ScriptRow, list_row, pack, row_of
from sitelore.store.worksheet import body_of

_BATCH_RECORDS = 100
_LISTED_RECORDS = 2000
_NO_PAGE = {Gone: "error page", Redirect: "redirect", Revisit: "revisit of an unchanged page"}
_BATCH_BYTES = 4 * 2**20


class Options(NamedTuple):
    location_only: bool = False
    records: RecordFilter = RecordFilter()
    survey: bool = False
    every_page: bool = False

    @property
    def keeps_text(self) -> bool:
        return not (self.location_only or self.survey)


@dataclass
class Batch:
    rows: list[Row] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    postponed: list[Listed] = field(default_factory=list)
    summary: Summary = field(default_factory=Summary)

    def add(self, other: "Batch") -> None:
        self.rows += other.rows
        self.notes += other.notes
        self.postponed += other.postponed
        self.summary.add(other.summary)

    def add_reading(self, found: Reading | Skip, source: str, **how: int) -> None:
        if isinstance(found, Skip):
            self.summary.count(found, printable(source))
        else:
            self.rows.append(pack(found, with_text=bool(how.pop("with_text", True)), **how))


class Records(NamedTuple):
    source: str
    records: list[Record]
    can_return: bool  # whether a record can be fetched again by its offset


def record_batches(
    stretch: Stretch, options: Options, summary: Summary, *, can_return: bool, store: Store | None = None
) -> Iterator[Records]:
    """The records that pass the filter. The others are counted in `summary`.

    Saved pages need the store, which knows what their folder held before.
    """
    passes = as_test(options.records)

    def counted(url: str, captured: int) -> bool:
        is_wanted = passes(url, captured)
        summary.filtered += not is_wanted
        return is_wanted

    needs_pages = options.keeps_text or options.every_page
    wanted = Wanted(counted, page_bodies=needs_pages or not can_return, script_bodies=not can_return)
    records = read_records(
        stretch.name,
        start=stretch.start,
        stop=stretch.stop,
        wanted=wanted,
        chosen=options.records,
        by_own_index=not needs_pages,
    )
    if store:
        records = _dated(records, store, passes)
    most = _BATCH_RECORDS if wanted.page_bodies else _LISTED_RECORDS
    return (Records(stretch.name, each, can_return) for each in batches(records, _size, _BATCH_BYTES, most))


def list_batch(found: Records, options: Options, *, may_postpone: bool = False) -> Batch:
    """With `may_postpone`, the text of a page that is likely to be chosen is left until that is known."""
    batch, pages = Batch(), []
    for record in found.records:
        if isinstance(record, Page):
            pages.append(record)
        elif isinstance(record, Listed):
            batch.rows.append(list_row(record))
        elif isinstance(record, Script):
            for script in _filed(record):
                batch.notes.append(ScriptRow(*keys_of(script), script.captured, script.origin))
                batch.notes += [body_of(script, record.body)] if record.body else []
        elif isinstance(record, Redirect | Gone | Revisit):
            batch.rows.append(row := row_of(record))
            if not isinstance(row, Home):
                batch.summary.count(Skip(_NO_PAGE[type(record)], ""), found.source)
        elif isinstance(record, Skip):
            batch.summary.count(record, printable(found.source))
        elif record.is_whole_site:
            batch.rows.append(Home(record.site, record.captured, opens_look=True))
    if not found.can_return:
        kept = (page for page in pages if is_in_an_archive(page.origin) or not os.path.exists(page.origin))  # noqa: PTH110
        batch.notes += [body_of(_listed(page), page.html) for page in kept]
    if options.every_page:
        for reading in try_read_all(pages, location_only=options.location_only):
            batch.add_reading(reading, found.source, with_text=options.keeps_text)
    else:
        _list_pages(batch, pages, found.source, options, may_postpone)
    batch.summary.pages = sum(isinstance(row, PageRow) for row in batch.rows)
    batch.summary.chosen = len(pages) * options.every_page
    return batch


def add_text(batch: Batch, page: Page, source: str) -> None:
    batch.add_reading(try_read_text(page), source, depth=Depth.TEXT, is_given=0)


def _list_pages(batch: Batch, pages: list[Page], source: str, options: Options, may_postpone: bool) -> None:
    """Pages of one site that lie in a short run of their own are most likely all of a small site."""
    for _, same_site in groupby(pages, lambda page: keys_of(page)[0]):
        run = list(same_site)
        for page in run:
            is_likely = 1 < len(run) <= SMALL_SITE or not keys_of(page)[1]
            if options.keeps_text and not (may_postpone and is_likely):
                add_text(batch, page, source)
                continue
            batch.rows.append(list_row(listed := _listed(page)))
            batch.postponed += [listed] if options.keeps_text else []


def _filed(script: Script) -> Iterator[Listed]:
    """Under its own site, and under the one above, which may keep its scripts on a subdomain."""
    yield (own := Listed(script.url, script.captured, script.origin, script.site))
    site, key = keys_of(own)
    if not script.site and "." in (above := site.partition(".")[2]):
        yield Listed(script.url, script.captured, script.origin, above, f"//{site}{key}")


def _listed(page: Page) -> Listed:
    return Listed(page.url, max(page.captured, 0), page.origin, page.site, page.key, crc32(page.html))


def _size(record: Record) -> int:
    return len(record.html if isinstance(record, Page) else getattr(record, "body", None) or b"")


def _dated(records: Iterator[Record], store: Store, passes: Test) -> Iterator[Record]:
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
            record = replace(
                record, captured=moved.get((keys_of(record)[0], record.captured), record.captured)
            )
        yield record
