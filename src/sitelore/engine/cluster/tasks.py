"""What workers do. A task reads files and writes one, so it can be run again, or twice at once."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from sitelore.engine.cluster.context import add_context
from sitelore.engine.cluster.facts import add_facts, write_facts
from sitelore.engine.cluster.folder import MANIFEST, Folder
from sitelore.engine.cluster.records import Receipt
from sitelore.engine.cluster.slots import Span, slot_of
from sitelore.engine.reading import Options, read_batch, record_batches
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Profile
from sitelore.model.summary import Summary
from sitelore.model.visits import Shares
from sitelore.pipeline.reading import EXTRACTOR_VERSION
from sitelore.sources.archives import printable
from sitelore.sources.stretches import Stretch
from sitelore.store import Store

WriteProfiles = Callable[[Iterable[Profile], Any], None]  # to a binary file
_ONE_THREAD = threading.Lock()  # the parser and the stemmers are one to a process


class Task(Protocol):
    @property
    def file(self) -> str: ...

    def run(self, store: Store, folder: Folder) -> None:
        """`store` is new, and the task's own."""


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

    def run(self, store: Store, folder: Folder) -> None:
        summary = Summary()
        for records in record_batches(self.stretch, self.options, summary, store):
            with _ONE_THREAD:
                batch = read_batch(self.stretch.name, records, self.options)
            store.add(batch.rows)
            summary.add(batch.summary)
        size, homes = write_facts(store, folder, self.file), list(store.bulk.homes())
        receipt = Receipt(input=printable(str(self)), size=size, summary=summary, homes=homes)
        folder.save(self.receipt, receipt)


@dataclass(frozen=True)
class Regroup:
    """Joins one span of many files, so that a partition has few to open."""

    file: str
    sources: list[str]
    span: Span

    def __str__(self) -> str:
        return self.file

    def run(self, store: Store, folder: Folder) -> None:
        for source in self.sources:
            add_facts(store, folder, source, self.span)
        write_facts(store, folder, self.file)


@dataclass(frozen=True)
class JudgePartition:
    file: str
    sources: list[str]
    span: Span
    context: str
    baseline: Shares
    write: WriteProfiles

    def __str__(self) -> str:
        return self.file

    def run(self, store: Store, folder: Folder) -> None:
        for source in self.sources:
            add_facts(store, folder, source, self.span)
        add_context(store, folder, self.context, self.span)
        store.bulk.set_baseline(self.baseline)
        with _ONE_THREAD:
            store.refresh()
        # An alias whose visits were lent to a site here has its own profile in its own partition.
        own = (each for each in store.profiles() if self.span.low <= slot_of(each.site) < self.span.high)
        with folder.writing(self.file) as out:
            self.write(own, out)


def perform(task: Task, folder: Folder, extractor: int, scratch: Path) -> None:
    if extractor != EXTRACTOR_VERSION:
        raise SiteloreError("a worker has another version of sitelore; install the same one everywhere")
    if not folder.has(MANIFEST):
        raise SiteloreError(f"{folder}: a worker does not see this folder; use a shared one, or a URL")
    with Store(scratch / "task.db") as store:
        store.bulk.give_up_durability()
        task.run(store, folder)
