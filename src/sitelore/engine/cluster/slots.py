"""Parquet files in the order of their sites' slots, so that any range of slots is a few row groups.

A partition is such a range. One file thus holds its part of every partition, and their number
can be chosen when the size of the crawl is known.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import pyarrow as pa
import pyarrow.parquet as pq

from sitelore.engine.batches import batches
from sitelore.engine.cluster.folder import Folder

Row = Sequence[Any]
_SLOTS = 2**32
_GROUP_BYTES = 2**19


class Span(NamedTuple):
    """The slots from `low` up to, and without, `high`."""

    low: int = 0
    high: int = _SLOTS


def slot_of(site: str) -> int:
    return crc32(site.encode())


def spans(count: int) -> list[Span]:
    return [Span(_SLOTS * index // count, _SLOTS * (index + 1) // count) for index in range(count)]


def write_rows(folder: Folder, file: str, columns: list[tuple[str, Any]], rows: Iterable[Row]) -> int:
    """Each row begins with its slot, and they come in that order. Returns the size of the file."""
    schema = pa.schema([("slot", pa.int64()), *columns])
    options = {"use_dictionary": False, "write_statistics": ["slot"], "compression": "zstd"}
    with folder.writing(file) as out:
        with pq.ParquetWriter(out, schema, write_page_checksum=True, **options) as writer:
            for group in batches(rows, _size, _GROUP_BYTES):
                writer.write_batch(pa.record_batch(list(zip(*group, strict=True)), schema))
        return out.tell()


def read_rows(folder: Folder, file: str, span: Span, columns: list[str]) -> Iterator[list[Row]]:
    """These columns of the rows in the span, a row group at a time."""
    with folder.reading(file) as source:
        parquet = pq.ParquetFile(source, pre_buffer=True, page_checksum_verification=True)
        for index in range(parquet.num_row_groups):
            slots = parquet.metadata.row_group(index).column(0).statistics
            if slots.max >= span.low and slots.min < span.high:
                group = parquet.read_row_group(index, list({"slot", *columns}), use_threads=False)
                rows = zip(*(group[name].to_pylist() for name in ("slot", *columns)), strict=True)
                yield [row[1:] for row in rows if span.low <= row[0] < span.high]


def column_names(folder: Folder, file: str) -> list[str]:
    with folder.reading(file) as source:
        return list(pq.read_schema(source).names)


def _size(row: Row) -> int:
    return sum(len(cell) for cell in row if isinstance(cell, bytes))
