"""How the process starts and ends."""

import atexit
import errno
import gc
import os
import sys
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from sitelore.language.memo import collect_garbage_seldom


def leave_ascii_locale() -> None:
    """Start again in UTF-8 mode, since in ASCII no Cyrillic argument or file name can be read."""
    if sys.getfilesystemencoding() == "ascii":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def keep_interrupts() -> None:
    """Python prints and drops a Ctrl-C that lands in a finaliser, so it is raised again just after."""

    def report(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_type is KeyboardInterrupt:
            Timer(0.05, interrupt_main).start()
        else:
            sys.__unraisablehook__(dropped)

    sys.unraisablehook = report


def spare_the_collector() -> None:
    collect_garbage_seldom()
    atexit.register(gc.freeze)


@contextmanager
def flushing_results() -> Iterator[None]:
    """Left to the interpreter's exit, a closed pipe or a full disk would print an exception."""
    has_failed = False
    try:
        yield
    except SystemExit as end:
        has_failed = bool(end.code)
        raise
    finally:
        try:
            sys.stdout.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # takes what is still buffered
            if not has_failed:
                sys.exit(1 if error.errno == errno.EPIPE else f"sitelore: standard output: {error.strerror}")
