"""Findings as CSV, a row each."""

from collections.abc import Iterable
from typing import BinaryIO

from sitelore.export.text import write_rows
from sitelore.model.profile import Profile

_FIELDS = ("code", "severity", "url", "pages", "title", "evidence", "fix")


def write_findings(profiles: Iterable[Profile], out: BinaryIO) -> None:
    rows = (
        (profile.site, *(getattr(finding, name) for name in _FIELDS))
        for profile in profiles
        for finding in profile.findings
    )
    write_rows(("site", *_FIELDS), rows, out)
