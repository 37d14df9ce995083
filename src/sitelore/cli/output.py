"""Results go to stdout, messages to stderr."""

import sys
from collections.abc import Iterable

from sitelore.export.text import write_csv, write_jsonl
from sitelore.model.profile import Profile

_CONTROLS = dict.fromkeys(
    {*range(32), *range(127, 160)} - {ord("\n"), ord("\t")}, "\N{REPLACEMENT CHARACTER}"
)


def harmless(text: str) -> str:
    """Without the characters that a terminal would obey. File names and older stores may have them."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def say(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def print_profiles(profiles: Iterable[Profile], format: str) -> None:
    if format == "table":
        from sitelore.cli.views.profiles import print_table

        print_table(profiles)
    else:
        (write_csv if format == "csv" else write_jsonl)(profiles, sys.stdout.buffer)
        sys.stdout.buffer.flush()
