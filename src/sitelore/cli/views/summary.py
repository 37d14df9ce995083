"""What a scan says when it is done."""

from collections import defaultdict
from typing import TYPE_CHECKING

from sitelore.cli.output import say
from sitelore.crawl.failure import advice
from sitelore.model.summary import Summary, counted
from sitelore.scanning import Scan

if TYPE_CHECKING:
    from sitelore.engine.cluster.scan import Result
    from sitelore.engine.live import LiveSummary

_SITES_NAMED = 3
_MOST_LINES = 100


def say_what_was_done(scan: Scan, output: str | None) -> None:
    if scan.crawled:
        _of_live_sites(scan.crawled)
    if scan.summary:
        _of_files(scan.summary)
    if scan.on_cluster:
        _of_a_cluster(scan.on_cluster, output)


def _of_live_sites(summary: "LiveSummary") -> None:
    troubled = defaultdict(list)
    for site, outcome in sorted(summary.outcomes.items()):
        if outcome.failed or outcome.is_partial:
            troubled[outcome.cause].append(site)
    if summary.outcomes:
        say(f"Fetched {counted(summary.pages, 'page')} of {counted(summary.reached, 'site')}.")
    for cause, sites in sorted(troubled.items(), key=lambda failure: -len(failure[1])):
        more = f" and {len(sites) - _SITES_NAMED:,} more" if len(sites) > _SITES_NAMED else ""
        say(f"{cause}: {', '.join(sites[:_SITES_NAMED])}{more}{advice(cause)}")
    if summary.earlier:
        say(f"Kept the earlier fetch of {counted(summary.earlier, 'site')}; --refresh 0 fetches again.")


def _of_a_cluster(result: "Result", output: str | None) -> None:
    _say_some([f"Lost worker {line}; others took over." for line in result.lost_workers])
    if result.earlier:
        say(f"An earlier run had read {result.earlier:,} of {counted(result.shards, 'shard')}.")
    if result.unused:
        say(f"Left out {counted(result.unused, 'shard')} in the folder, of other inputs or options.")
    if result.visited:
        say(f"Merged in the visits to {counted(result.visited, 'site')}.")
    if result.profiles:
        say(f"Wrote {counted(len(result.profiles), 'file')} in {output}/profiles.")


def _of_files(summary: Summary) -> None:
    chosen = (
        f"; {summary.chosen:,} of them were chosen to judge by" if 0 < summary.chosen < summary.pages else ""
    )
    say(f"Read {summary.totals}{chosen}.")
    if summary.filtered:
        say(f"Filtered out {counted(summary.filtered, 'record')}.")
    for reason, count in sorted(summary.skipped.items(), key=lambda each: (-each[1], each[0])):
        example = f" (first: {summary.damage[reason]})" if reason in summary.damage else ""
        say(f"Skipped {counted(count, 'record')}: {reason}{example}")
    if len(summary.damaged) > 1:
        _say_some([f"{name}: {counted(n, 'damaged record')}" for name, n in sorted(summary.damaged.items())])
    _say_some([f"sitelore: {line}" for line in summary.refused])


def _say_some(lines: list[str]) -> None:
    for line in lines[:_MOST_LINES]:
        say(line)
    if len(lines) > _MOST_LINES:
        say(f"… and {len(lines) - _MOST_LINES:,} more.")
