"""The coordinator: finds what is missing from the output folder, and has workers make it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

import pyarrow.parquet as pq

from sitelore.engine.cluster.context import write_context
from sitelore.engine.cluster.folder import CHOSEN, CONTEXT, FACTS, MANIFEST, PROFILES, WORK, Folder, name_for
from sitelore.engine.cluster.plan import plan_partitions, plan_shards
from sitelore.engine.cluster.records import Manifest, Receipt
from sitelore.engine.cluster.tasks import JudgePartition, ReadShard, Task, WriteProfiles
from sitelore.engine.inputs import is_live
from sitelore.engine.listing import Options
from sitelore.model.errors import SiteloreError
from sitelore.model.summary import Summary
from sitelore.sources.archives import printable
from sitelore.sources.groups import expand, is_group
from sitelore.sources.stretches import state_of
from sitelore.store import Store
from sitelore.store.profiles import JUDGE

Progress = Callable[[str, int, int], None]  # the stage, its tasks that have ended, all of them


class Runner(Protocol):
    def run(self, tasks: Sequence[Task], folder: Folder) -> Iterator[tuple[Task, str | None]]: ...


@dataclass
class Result:
    summary: Summary = field(default_factory=Summary)  # of all shards, those of earlier runs too
    shards: int = 0
    earlier: int = 0  # of them, those that an earlier run had finished
    unused: int = 0  # finished shards in the folder that belong to other inputs or options
    visited: int = 0  # the sites whose visits were merged in
    profiles: list[str] = field(default_factory=list)  # the files; none if the folder was left as it was
    lost_workers: list[str] = field(default_factory=list)


def scan_to_folder(
    inputs: Iterable[str],
    folder: Folder,
    runner: Runner,
    write: WriteProfiles,
    *,
    options: Options | None = None,
    visits: Store | None = None,
    on_progress: Progress = lambda *_: None,
) -> Result:
    """Leave in `folder` the profiles of these inputs, and of no others, as files made by `write`."""
    names = expand(map(_checked, inputs))
    run = _Run(folder, runner, options or Options(), on_progress)
    with TemporaryDirectory() as place, Store(Path(place, "redirects.db"), scratch=True) as scratch:
        facts = run.read(names, scratch)
        if not facts:
            return run.result
        context, baseline = write_context(scratch, visits, folder)
    run.result.visited = len(visits.visited_sites()) if visits else 0
    manifest = Manifest(facts=facts, context=context, baseline=baseline, summary=run.result.summary)
    run.publish(manifest, run.judge(manifest, context, write))
    return run.result


def _checked(name: str) -> str:
    """A mistyped name stops the run before it starts. A damaged archive does not."""
    if not is_group(name):
        if is_live(name):
            raise SiteloreError(f"{name}: a cluster reads archives; crawl live sites first, with --save-warc")
        state_of(name)
    return name


class _Run:
    def __init__(self, folder: Folder, runner: Runner, options: Options, on_progress: Progress) -> None:
        self.folder, self.runner, self.options, self.on_progress = folder, runner, options, on_progress
        self.result = Result()

    def read(self, names: list[str], scratch: Store) -> list[str]:
        """Returns the files of the finished shards, and leaves their redirects in `scratch`."""
        self.folder.prepare()
        if not self.folder.has(MANIFEST):
            self.folder.save(MANIFEST, Manifest())
        files = self.folder.files(FACTS)
        shards, self.result.summary.refused = plan_shards(names, self.options, files)
        finished = self._collect(shards, files, scratch)
        self.result.shards, self.result.earlier = len(shards), len(finished)
        receipts = {file for file in files if file.endswith(".json")}
        self.result.unused = len(receipts - {shard.receipt for shard in shards})
        missing = [shard for shard in shards if shard.file not in finished]
        self.folder.remove([shard.receipt for shard in missing if shard.receipt in files])
        self._perform("reading", missing)
        return sorted(finished | self._collect(missing, self.folder.files(FACTS), scratch))

    def judge(self, manifest: Manifest, context: str, write: WriteProfiles) -> list[str]:
        """Returns the finished files of profiles. They take their place only in `publish`."""
        of_facts = name_for(manifest.facts, JUDGE)
        run = name_for(of_facts, context, manifest.baseline)
        made = {*self.folder.files(WORK), *self.folder.files(CHOSEN)}
        made.update(map(_unpublished, self.folder.files(PROFILES)))
        files, regroups, judgings = list[str](), list[Task](), list[JudgePartition]()
        for tasks, partitions in plan_partitions(manifest.facts, self.result.summary.pages):
            before = len(judgings)
            for span, sources in partitions.items():
                files.append(file := f"{WORK}/part-{len(files):05}-{run}.parquet")
                manifest.chosen.append(chosen := f"{CHOSEN}/{name_for(of_facts, span)}.parquet")
                if file not in made or chosen not in made:
                    reading = chosen, self.options
                    judgings.append(
                        JudgePartition(file, sources, span, *reading, context, manifest.baseline, write)
                    )
            regroups += [task for task in tasks if task.file not in made and len(judgings) > before]
        failed = self._perform("regrouping", regroups)
        ready = [task for task in judgings if failed.isdisjoint(task.sources)]
        unmade = {task.file for task in judgings} - {task.file for task in ready}
        unmade |= self._perform("judging", ready)
        manifest.chosen = [
            chosen for chosen, file in zip(manifest.chosen, files, strict=True) if file not in unmade
        ]
        return [file for file in files if file not in unmade]

    def publish(self, manifest: Manifest, files: list[str]) -> None:
        """The old profiles go before the new come, so that a reader never gets a site twice."""
        if not files:
            return
        present = self.folder.files(PROFILES)
        manifest.profiles = self.result.profiles = [PROFILES + file.removeprefix(WORK) for file in files]
        wanted = set(manifest.profiles)
        self.folder.remove([f for f in present if f.startswith(f"{PROFILES}/part-") and f not in wanted])
        for file in manifest.profiles:
            if file not in present:
                self.folder.move(_unpublished(file), file)
            with self.folder.reading(file) as source:
                self.result.summary.sites += pq.read_metadata(source).num_rows
        self.folder.save(MANIFEST, manifest)
        self.folder.remove([file for file in self.folder.files(CONTEXT) if file != manifest.context])
        self.folder.remove(sorted(self.folder.files(CHOSEN).keys() - set(manifest.chosen)))
        self.folder.remove(list(self.folder.files(WORK)))

    def _collect(self, shards: list[ReadShard], files: dict[str, int], scratch: Store) -> set[str]:
        """Take in the receipts of these shards. Returns the files of those that are finished."""
        candidates, finished = [shard for shard in shards if shard.receipt in files], set()
        receipts = self.folder.load([shard.receipt for shard in candidates], Receipt)
        for shard, receipt in zip(candidates, receipts, strict=True):
            if receipt and receipt.size == files.get(shard.file):
                finished.add(shard.file)
                self.result.summary.add(receipt.summary)
                scratch.add(receipt.homes)
        return finished

    def _perform(self, stage: str, tasks: Sequence[Task]) -> set[str]:
        """Returns the files that could not be made."""
        failures = {}
        if tasks:
            self.on_progress(stage, 0, len(tasks))
        for ended, (task, message) in enumerate(self.runner.run(tasks, self.folder), 1):
            if message:
                failures[task.file] = printable(message)
            self.on_progress(stage, ended, len(tasks))
        self.result.summary.refused += sorted(set(failures.values()))
        return set(failures)


def _unpublished(file: str) -> str:
    return WORK + file.removeprefix(PROFILES)
