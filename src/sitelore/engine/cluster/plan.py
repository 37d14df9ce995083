"""Divides a run into tasks.

Shards and partitions both grow with the square root of the input. Every partition reads from every
shard, so the number of those reads then grows no faster than the input.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from math import isqrt

from sitelore.engine.cluster.folder import FACTS, WORK, name_for
from sitelore.engine.cluster.slots import Span, spans
from sitelore.engine.cluster.tasks import ReadShard, Regroup
from sitelore.engine.listing import Options
from sitelore.model.errors import SiteloreError
from sitelore.pipeline.reading import EXTRACTOR_VERSION
from sitelore.sources.archives import printable
from sitelore.sources.stretches import State, can_be_cut, cut, state_of

SHARD_SCALE = 2**18  # a shard has the geometric mean of this many bytes and of all the input
PARTITION_SCALE = 256  # likewise, in pages
FILES_A_TASK = 256
_LOOK_UPS_AT_ONCE = 16


def plan_shards(
    names: list[str], options: Options, existing: Iterable[str]
) -> tuple[list[ReadShard], list[str]]:
    """The shards, and a message for each input that is not there. `existing` are the files of facts."""
    # An input that was cut before is cut the same way again, whatever has been added since.
    counts = {parts[0]: int(parts[2]) for file in existing if len(parts := _parts(file)) == 3}

    def shards_of(name: str, state: State) -> list[ReadShard]:
        identity = name_for(name, state, options, EXTRACTOR_VERSION)
        count = counts.get(identity) or _count(name, round(state.size / shard_bytes))
        return [
            ReadShard(f"{FACTS}/{identity}-{index}-{count}.parquet", stretch, options)
            for index, stretch in enumerate(cut(name, state.size, count))
        ]

    with ThreadPoolExecutor(_LOOK_UPS_AT_ONCE) as pool:
        states = dict(zip(names, pool.map(_state_or_message, names), strict=True))
        found = {name: state for name, state in states.items() if isinstance(state, State)}
        shard_bytes = max(SHARD_SCALE, isqrt(SHARD_SCALE * sum(state.size for state in found.values())))
        shards = [shard for each in pool.map(shards_of, found, found.values()) for shard in each]
    return shards, [state for state in states.values() if isinstance(state, str)]


def plan_partitions(files: list[str], pages: int) -> list[tuple[list[Regroup], dict[Span, list[str]]]]:
    """Stripes of partitions: the tasks that must come first, and each partition's files."""
    partitions = spans(max(1, isqrt(pages // PARTITION_SCALE)))
    if len(files) <= FILES_A_TASK:
        return [([], dict.fromkeys(partitions, files))]
    groups = [files[start : start + FILES_A_TASK] for start in range(0, len(files), FILES_A_TASK)]
    names, width, stripes = [name_for(group) for group in groups], isqrt(len(partitions)), []
    for stripe in (partitions[start : start + width] for start in range(0, len(partitions), width)):
        span = Span(stripe[0].low, stripe[-1].high)
        tasks = [
            Regroup(f"{WORK}/{name_for(name, span)}.parquet", group, span)
            for name, group in zip(names, groups, strict=True)
        ]
        stripes.append((tasks, {each: [task.file for task in tasks] for each in stripe}))
    return stripes


def _parts(file: str) -> list[str]:
    parts = file.removeprefix(f"{FACTS}/").removesuffix(".json").split("-")
    return parts if parts[-1].isdecimal() else []


def _state_or_message(name: str) -> State | str:
    try:
        return state_of(name)
    except SiteloreError as error:
        return printable(str(error))


def _count(name: str, wished: int) -> int:
    try:
        return wished if wished > 1 and can_be_cut(name) else 1
    except SiteloreError:  # the task that reads it will say why
        return 1
