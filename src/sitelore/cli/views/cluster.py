"""The closing summary of a scan on a cluster."""

from sitelore.cli.output import say
from sitelore.cli.views.progress import counted, say_some, say_summary
from sitelore.engine.cluster.folder import PROFILES, Folder
from sitelore.engine.cluster.scan import Result


def say_result(result: Result, folder: Folder, lost_workers: list[str]) -> None:
    say_summary(result.summary)
    say_some([f"Lost worker {line}; others took over." for line in lost_workers])
    if result.earlier:
        say(f"An earlier run had read {result.earlier:,} of {counted(result.shards, 'shard')}.")
    if result.unused:
        say(f"Left out {counted(result.unused, 'shard')} in the folder, of other inputs or options.")
    if result.visited:
        say(f"Merged in the visits to {counted(result.visited, 'site')}.")
    if result.profiles:
        say(f"Wrote {counted(len(result.profiles), 'file')} in {folder}/{PROFILES}.")
