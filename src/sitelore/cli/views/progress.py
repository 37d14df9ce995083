"""A scan's progress bar and its closing summary."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sitelore.cli.output import say
from sitelore.model.summary import Summary


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def scan_progress() -> Iterator[Callable[[Summary], None]]:
    """A function that shows how far the scan is, if anyone is watching."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(), TextColumn("{task.description}"), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("reading", total=None)
        yield lambda summary: progress.update(task, description=_totals(summary))


def say_summary(summary: Summary) -> None:
    say(f"Read {_totals(summary)}.")
    for reason, count in summary.skipped.most_common():
        example = f" (first: {summary.damage[reason]})" if reason in summary.damage else ""
        say(f"Skipped {counted(count, 'record')}: {reason}{example}")
    for line in summary.refused:
        say(f"sitelore: {line}")


def _totals(summary: Summary) -> str:
    return f"{counted(summary.pages, 'page')} of {counted(len(summary.sites), 'site')}"
