"""An origin tells where a capture lies: a file's path, "archive#offset", or "archive#offset+length"."""

import os
import re
from typing import NamedTuple

_IN_AN_ARCHIVE = re.compile(r"(.*)#(\d+)(?:\+(\d+))?", re.DOTALL)


class Spot(NamedTuple):
    archive: str
    offset: int
    length: int  # 0 when unknown


def spot_of(origin: str) -> Spot | None:
    match = _IN_AN_ARCHIVE.fullmatch(origin)
    return Spot(match[1], int(match[2]), int(match[3] or 0)) if match else None


def is_in_an_archive(origin: str) -> bool:
    return bool(_IN_AN_ARCHIVE.fullmatch(origin))


def is_missing(origin: str) -> bool:
    """Whether it names a file of this machine that is surely not there."""
    path = spot.archive if (spot := spot_of(origin)) else origin
    try:
        os.lstat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError) and os.path.isabs(path)  # noqa: PTH117
    return False
