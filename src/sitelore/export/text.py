"""Profiles as JSON Lines and as CSV, and the frame of a streamed JSON document."""

import csv
from collections.abc import Iterable
from io import TextIOWrapper
from typing import BinaryIO

import msgspec

from sitelore.export.rows import COLUMNS, as_text, profile_row
from sitelore.model.profile import Profile


def write_jsonl(profiles: Iterable[Profile], out: BinaryIO) -> None:
    for profile in profiles:
        out.write(msgspec.json.encode(profile) + b"\n")


def write_csv(profiles: Iterable[Profile], out: BinaryIO, *, for_excel: bool = False) -> None:
    """Excel reads UTF-8 only after a byte order mark, which would trip the next program in a pipe."""
    text = TextIOWrapper(out, "utf-8", newline="")
    try:
        text.write("\ufeff" * for_excel)
        writer = csv.writer(text)
        writer.writerow(COLUMNS)
        for row in map(profile_row, profiles):
            if for_excel and str(row["inn"]).startswith("0"):  # or it would be read as a shorter number
                row["inn"] = f"'{row['inn']}"
            writer.writerow(map(as_text, row.values()))
    finally:
        text.detach()


def write_json_list(head: dict[str, object], key: str, items: Iterable[object], out: BinaryIO) -> None:
    """The object `head` with the items under `key`, one a line."""
    out.write(msgspec.json.encode(head | {key: []}).removesuffix(b"]}"))
    for position, item in enumerate(items):
        out.write((b",\n" if position else b"\n") + msgspec.json.encode(item))
    out.write(b"\n]}\n")
