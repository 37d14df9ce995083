"""The command line: a thin skin on the library."""

from sitelore.cli import app
from sitelore.cli.process import flushing_results, leave_ascii_locale

__all__ = ["main"]


def main() -> None:
    leave_ascii_locale()
    with flushing_results():
        app.main()
