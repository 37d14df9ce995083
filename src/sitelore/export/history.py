"""A site's periods, and the changes of many sites, as tables."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from msgspec import json
from msgspec.structs import astuple

from sitelore.export.rows import COLUMNS, profile_row
from sitelore.export.sheets import write_xlsx_sheet
from sitelore.export.text import write_rows
from sitelore.model.errors import SiteloreError
from sitelore.model.history import Change
from sitelore.model.profile import Profile


def write_history(history: Iterable[Profile], out: BinaryIO) -> None:
    rows = (
        (period.since, period.until, "; ".join(map(str, period.changes)), *profile_row(profile).values())
        for profile in history
        if (period := profile.period)
    )
    write_rows(("since", "until", "changes", *COLUMNS), rows, out)


def write_changes(changes: Iterable[Change], format: str, out: BinaryIO, *, for_excel: bool = False) -> None:
    if format == "jsonl":
        out.writelines(json.encode(change) + b"\n" for change in changes)
    elif format == "csv":
        out.write(BOM_UTF8 if for_excel else b"")
        write_rows(Change.__struct_fields__, map(astuple, changes), out)
    elif format == "xlsx":
        write_xlsx_sheet(chain([Change.__struct_fields__], map(astuple, changes)), 0, out)
    elif format == "parquet":
        from sitelore.export.parquet import write_parquet

        write_parquet(changes, out, Change)
    else:
        raise SiteloreError(f"changes are written as jsonl, csv, xlsx or parquet, and not as {format}")
