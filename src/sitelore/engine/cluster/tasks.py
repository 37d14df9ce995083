"""What workers do. A task reads files and writes one, so it can be run again, or twice at once."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from sitelore.engine.batches import batches
from sitelore.engine.cluster.context import add_context
from sitelore.engine.cluster.facts import add_facts, gather, gather_file, write_facts
from sitelore.engine.cluster.folder import MANIFEST, Folder
from sitelore.engine.cluster.records import Receipt
from sitelore.engine.cluster.slots import Span, slot_of
from sitelore.engine.listing import Options, list_batch, record_batches
from sitelore.engine.reading import Reader
from sitelore.language.memo import collect_garbage_seldom
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Profile
from sitelore.model.summary import Summary
from sitelore.model.visits import Shares
from sitelore.pipeline.reading import EXTRACTOR_VERSION
from sitelore.sources.archives import printable
from sitelore.sources.stretches import Stretch, can_be_cut
from sitelore.store import Store
from sitelore.store.rows import Home
from sitelore.store.worksheet import Worksheet

WriteProfiles = Callable[[Iterable[Profile], Any], None]  # to a binary file
_SITES_AT_ONCE = 16
_ONE_THREAD = threading.Lock()  # the parser and the stemmers are one to a process


class Task(Protocol):
    @property
    def file(self) -> str: ...

    def run(self, store: Store, sheet: Worksheet, folder: Folder) -> None:
        """The store and the worksheet are new, and the task's own."""


@dataclass(frozen=True)
class ReadShard:
    file: str
    stretch: Stretch
    options: Options

    @property
    def receipt(self) -> str:
        return self.file.removesuffix("parquet") + "json"

    def __str__(self) -> str:
        return str(self.stretch)

    def run(self, store: Store, sheet: Worksheet, folder: Folder) -> None:
        summary, can_return = Summary(), can_be_cut(self.stretch.name)
        for records in record_batches(self.stretch, self.options, summary, can_return=can_return):
            with _ONE_THREAD:
                batch = list_batch(records, self.options)
            gather(sheet, [*batch.rows, *batch.notes])
            homes = (row for row in batch.rows if isinstance(row, Home) or not row.key)
            store.add(row if isinstance(row, Home) else Home(row.site, row.captured) for row in homes)
            summary.add(batch.summary)
        size = write_facts(sheet, folder, self.file)
        receipt = Receipt(
            input=printable(str(self)), size=size, summary=summary, homes=list(store.bulk.homes())
        )
        folder.save(self.receipt, receipt)


@dataclass(frozen=True)
class Regroup:
    """Joins one span of many files, so that a partition has few to open."""

    file: str
    sources: list[str]
    span: Span

    def __str__(self) -> str:
        return self.file

    def run(self, store: Store, sheet: Worksheet, folder: Folder) -> None:
        for source in self.sources:
            gather_file(sheet, folder, source, self.span)
        write_facts(sheet, folder, self.file)


@dataclass(frozen=True)
class JudgePartition:
    """Reads the pages to choose of its sites, unless an earlier run left them in `chosen`, and judges."""

    file: str
    sources: list[str]
    span: Span
    chosen: str
    options: Options
    context: str
    baseline: Shares
    write: WriteProfiles

    def __str__(self) -> str:
        return self.file

    def run(self, store: Store, sheet: Worksheet, folder: Folder) -> None:
        for source in self.sources:
            add_facts(store, sheet, folder, source, self.span)
        if folder.has(self.chosen):
            add_facts(store, sheet, folder, self.chosen, self.span)
        else:
            self._read_chosen(store, sheet, folder)
        add_context(store, folder, self.context, self.span)
        store.bulk.set_baseline(self.baseline)
        with _ONE_THREAD:
            store.refresh()
        # An alias whose visits were lent to a site here has its own profile in its own partition.
        own = (each for each in store.profiles() if self.span.low <= slot_of(each.site) < self.span.high)
        with folder.writing(self.file) as out:
            self.write(own, out)

    def _read_chosen(self, store: Store, sheet: Worksheet, folder: Folder) -> None:
        for sites in batches(list(sheet.sites()), lambda _: 1, _SITES_AT_ONCE):
            with _ONE_THREAD:
                batch = Reader(store, sheet, self.options).read_chosen(sites)
            if batch.summary.refused:
                raise SiteloreError(batch.summary.refused[0])
            store.add(batch.rows)
            gather(sheet, batch.rows)
        write_facts(sheet, folder, self.chosen)


def perform(task: Task, folder: Folder, extractor: int, scratch: Path) -> None:
    if extractor != EXTRACTOR_VERSION:
        raise SiteloreError("a worker has another version of sitelore; install the same one everywhere")
    if not folder.has(MANIFEST):
        raise SiteloreError(f"{folder}: a worker does not see this folder; use a shared one, or a URL")
    collect_garbage_seldom()
    with Store(scratch / "task.db", scratch=True) as store, Worksheet(scratch / "worksheet.db") as sheet:
        task.run(store, sheet, folder)
