"""Carries captures between a store and a file of facts.

A task that chooses and judges works in a store of its own on its local disk. So the rules for looks,
page counts and aliases are the store's, and its memory does not depend on how many pages it has.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter

import pyarrow as pa
from msgspec import msgpack
from msgspec.structs import replace

from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.slots import Span, column_names, read_rows, slot_of, write_rows
from sitelore.store import Store
from sitelore.store.rows import Note, PageRow, Row
from sitelore.store.upgrade import upgraded
from sitelore.store.worksheet import Worksheet

_COLUMNS = [("row", pa.binary()), ("text", pa.binary())]
_ROW: msgpack.Decoder[Row | Note] = msgpack.Decoder(Row | Note)


def gather(sheet: Worksheet, rows: Iterable[Row | Note]) -> None:
    """Keep these for `write_facts`."""
    sheet.add_entries(map(_cells, rows))


def gather_file(sheet: Worksheet, folder: Folder, file: str, span: Span) -> None:
    """Without the text, which only search needs."""
    for rows in read_rows(folder, file, span, ["slot", "row"]):
        sheet.add_entries((slot, row, b"") for slot, row in rows)


def write_facts(sheet: Worksheet, folder: Folder, file: str) -> int:
    """Returns the size of the file."""
    return write_rows(folder, file, _COLUMNS, sheet.sorted_entries())


def add_facts(store: Store, sheet: Worksheet, folder: Folder, file: str, span: Span) -> None:
    for cells in read_rows(folder, file, span, ["row"]):
        found = [_ROW.decode(row) for (row,) in cells]
        store.add(rows := [each for each in found if isinstance(each, Row)])
        sheet.note(rows, (each for each in found if isinstance(each, Note)))


def load_facts(store: Store, folder: Folder, file: str) -> None:
    """A whole file with its texts. It may be of format 1."""
    if "row" not in column_names(folder, file):
        store.add(_of_format_1(folder, file))
        return
    for cells in read_rows(folder, file, Span(), ["row", "text"]):
        rows = ((_ROW.decode(row), text) for row, text in cells)
        store.add(
            replace(r, text=text) if isinstance(r, PageRow) else r for r, text in rows if isinstance(r, Row)
        )


def _of_format_1(folder: Folder, file: str) -> Iterator[Row]:
    rows = chain.from_iterable(read_rows(folder, file, Span(), ["site", "facts", "text"]))
    for _, pages in groupby(rows, itemgetter(0)):
        yield from upgraded((facts, text) for _, facts, text in pages)


def _cells(row: Row | Note) -> tuple[int, bytes, bytes]:
    if isinstance(row, PageRow) and row.text:
        return slot_of(row.site), msgpack.encode(replace(row, text=b"")), row.text
    return slot_of(row.site), msgpack.encode(row), b""
