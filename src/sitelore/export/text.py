"""Profiles as JSON Lines and as CSV."""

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


def write_csv(profiles: Iterable[Profile], out: BinaryIO) -> None:
    text = TextIOWrapper(out, "utf-8", newline="")
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(as_text, profile_row(profile).values()) for profile in profiles)
    text.detach()
