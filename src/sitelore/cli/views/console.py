"""The terminal."""

import sys

from rich.console import Console

_PIPE_WIDTH = 160


def console() -> Console:
    """A console on which a page's text is never taken for markup."""
    width = None if sys.stdout.isatty() else _PIPE_WIDTH
    return Console(markup=False, emoji=False, highlight=False, width=width)
