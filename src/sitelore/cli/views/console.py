"""The terminal."""

import sys
from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.segment import Segment

from sitelore.cli.output import harmless

_PIPE_WIDTH = 160


class _Console(Console):
    def render(self, *arguments: Any, **options: Any) -> Iterable[Segment]:
        for segment in super().render(*arguments, **options):
            yield segment if segment.control else Segment(harmless(segment.text), segment.style)


def console() -> Console:
    """A console on which a page's text is never taken for markup, nor for a command to the terminal."""
    width = None if sys.stdout.isatty() else _PIPE_WIDTH
    return _Console(markup=False, emoji=False, highlight=False, width=width)
