"""A progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sitelore.model.summary import Summary

ShowProgress = Callable[[str, int, int], None]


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
        yield lambda summary: show(summary.totals, 0, 0)
