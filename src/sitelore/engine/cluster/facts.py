"""Carries captures between a store and a file of facts.

Every task works in a store of its own on its local disk. So the rules for looks, page counts and
aliases are the store's, and a task's memory does not depend on how many pages it has.
"""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

import pyarrow as pa
from msgspec import msgpack
from msgspec.structs import replace

from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.slots import Span, column_names, read_rows, slot_of, write_rows
from sitelore.store import Store
from sitelore.store.rows import PageRow, Row
from sitelore.store.upgrade import upgraded

_COLUMNS = [("row", pa.binary()), ("text", pa.binary())]
_ROW: msgpack.Decoder[Row] = msgpack.Decoder(Row)


def write_facts(store: Store, folder: Folder, file: str) -> int:
    """Returns the size of the file."""
    return write_rows(folder, file, _COLUMNS, map(_cells, store.bulk.rows(order=slot_of)))


def add_facts(store: Store, folder: Folder, file: str, span: Span, *, with_text: bool = False) -> None:
    """Only search needs the text, and it is about half of the bytes."""
    for rows in read_rows(folder, file, span, ["row", "text"] if with_text else ["row"]):
        store.add(_row(*cells) for cells in rows)


def load_facts(store: Store, folder: Folder, file: str) -> None:
    """A whole file, which may be of format 1."""
    if "row" in column_names(folder, file):
        add_facts(store, folder, file, Span(), with_text=True)
    else:
        store.add(_of_format_1(folder, file))


def _of_format_1(folder: Folder, file: str) -> Iterator[Row]:
    rows = chain.from_iterable(read_rows(folder, file, Span(), ["site", "facts", "text"]))
    for _, pages in groupby(rows, itemgetter(0)):
        yield from upgraded((facts, text) for _, facts, text in pages)


def _cells(row: Row) -> tuple[int, bytes, bytes]:
    if isinstance(row, PageRow):
        return slot_of(row.site), msgpack.encode(replace(row, text=b"")), row.text
    return slot_of(row.site), msgpack.encode(row), b""


def _row(packed: bytes, text: bytes = b"") -> Row:
    row = _ROW.decode(packed)
    return replace(row, text=text) if isinstance(row, PageRow) else row
