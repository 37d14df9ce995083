"""Profiles as JSON Lines and as CSV, and the frame of a streamed JSON document."""

import csv
from codecs import BOM_UTF8, getwriter
from collections.abc import Iterable
from typing import BinaryIO

import msgspec

from sitelore.export.rows import COLUMNS, as_text, profile_row
from sitelore.model.profile import Profile


def write_jsonl(profiles: Iterable[Profile], out: BinaryIO) -> None:
    for profile in profiles:
        out.write(msgspec.json.encode(profile) + b"\n")


def write_csv(profiles: Iterable[Profile], out: BinaryIO, *, for_excel: bool = False) -> None:
    """Excel reads UTF-8 only after a byte order mark, which would trip the next program in a pipe."""

    def cells(profile: Profile) -> Iterable[object]:
        row = profile_row(profile)
        if for_excel and str(row["inn"]).startswith("0"):  # or it would be read as a shorter number
            row["inn"] = f"'{row['inn']}"
        return row.values()

    out.write(BOM_UTF8 if for_excel else b"")
    write_rows(COLUMNS, map(cells, profiles), out)


def write_rows(header: Iterable[str], rows: Iterable[Iterable[object]], out: BinaryIO) -> None:
    writer = csv.writer(getwriter("utf-8")(out))
    writer.writerow(header)
    writer.writerows(map(as_text, row) for row in rows)


def write_json_list(head: dict[str, object], key: str, items: Iterable[object], out: BinaryIO) -> None:
    """The object `head` with the items under `key`, one a line."""
    out.write(msgspec.json.encode(head | {key: []}).removesuffix(b"]}"))
    for position, item in enumerate(items):
        out.write((b",\n" if position else b"\n") + msgspec.json.encode(item))
    out.write(b"\n]}\n")
