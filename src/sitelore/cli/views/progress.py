"""A scan's progress bar and its closing summary."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sitelore.cli.output import say
from sitelore.model.summary import Summary

ShowProgress = Callable[[str, int, int], None]
_MOST_LINES = 100


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar() -> Iterator[ShowProgress]:
    """A function that shows a text, and how many of how many are done, if anyone is watching."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

    columns = BarColumn(), TextColumn("{task.description}"), TimeElapsedColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=None)

        def show(text: str, done: int, total: int) -> None:
            label = f"{text} {done:,}/{total:,}" if total else text
            progress.update(task, description=label, completed=done, total=total or None)

        yield show


@contextmanager
def scan_progress() -> Iterator[Callable[[Summary], None]]:
    with progress_bar() as show:
        yield lambda summary: show(_totals(summary), 0, 0)


def say_summary(summary: Summary) -> None:
    say(f"Read {_totals(summary)}.")
    if summary.filtered:
        say(f"Filtered out {counted(summary.filtered, 'record')}.")
    for reason, count in sorted(summary.skipped.items(), key=lambda each: (-each[1], each[0])):
        example = f" (first: {summary.damage[reason]})" if reason in summary.damage else ""
        say(f"Skipped {counted(count, 'record')}: {reason}{example}")
    if len(summary.damaged) > 1:
        say_some([f"{name}: {counted(n, 'damaged record')}" for name, n in sorted(summary.damaged.items())])
    say_some([f"sitelore: {line}" for line in summary.refused])


def say_some(lines: list[str]) -> None:
    for line in lines[:_MOST_LINES]:
        say(line)
    if len(lines) > _MOST_LINES:
        say(f"… and {len(lines) - _MOST_LINES:,} more.")


def _totals(summary: Summary) -> str:
    return f"{counted(summary.pages, 'page')} of {counted(summary.sites, 'site')}"
