"""The command line: a thin skin on the library."""

import sys

__all__ = ["main"]

_INTERRUPTED = 130


def main() -> None:
    try:  # the imports are inside it, since they are most of the time in which Ctrl-C may come
        from sitelore.cli.process import (
            flushing_results,
            keep_interrupts,
            leave_ascii_locale,
            spare_the_collector,
        )

        keep_interrupts()
        leave_ascii_locale()
        spare_the_collector()
        from sitelore.cli import app

        with flushing_results():
            app.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
