"""Opens the generated tables in data/.

All are read-only memory maps: opening one costs nothing, and threads and forked processes share them.
"""

import mmap
from functools import cache
from pathlib import Path
from typing import NamedTuple

from marisa_trie import BytesTrie, Trie

DATA = Path(__file__).parent / "data"
DEGREE = 10_000  # coordinates are stored as whole ten-thousandths
BAND = DEGREE // 10  # the height of a band of latitude


class Columns(NamedTuple):
    """One row a place, sorted by band of latitude and then by longitude."""

    geonameid: memoryview
    lat: memoryview
    lon: memoryview
    population: memoryview
    parent: memoryview  # the id of the city that holds it; 0 if none does; REGION for a region
    label: memoryview  # the number of its label: area code, name and "deMünchen"s, parted by tabs
    by_id: memoryview  # row numbers in the order of their ids


REGION = -1


@cache
def _mapped(name: str) -> mmap.mmap:
    with (DATA / name).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


@cache
def columns() -> Columns:
    numbers = memoryview(_mapped("places.bin")).cast("i")
    rows = len(numbers) // len(Columns._fields)
    return Columns(*(numbers[start : start + rows] for start in range(0, len(numbers), rows)))


@cache
def labels() -> Trie:
    return Trie().map(_mapped("labels.marisa"))


@cache
def trie(table: str) -> BytesTrie:
    return BytesTrie().map(_mapped(f"{table}.marisa"))


def fields(table: str, key: str) -> list[str]:
    """The blank-separated fields that a table holds under `key`; none if it lacks the key."""
    values: list[bytes] = trie(table).get(key.encode(errors="replace").decode(), [b""])
    return values[0].decode().split()
