"""A site's periods as CSV."""

from collections.abc import Iterable
from typing import BinaryIO

from sitelore.export.rows import COLUMNS, profile_row
from sitelore.export.text import write_rows
from sitelore.model.profile import Profile


def write_history(history: Iterable[Profile], out: BinaryIO) -> None:
    rows = (
        (period.since, period.until, "; ".join(map(str, period.changes)), *profile_row(profile).values())
        for profile in history
        if (period := profile.period)
    )
    write_rows(("since", "until", "changes", *COLUMNS), rows, out)
