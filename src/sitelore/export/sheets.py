"""Writes rows for a spreadsheet program, with every text kept as text."""

import csv
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from io import TextIOWrapper
from typing import BinaryIO

from sitelore.export.rows import as_text
from sitelore.export.workbook import plain, workbook
from sitelore.model.errors import SiteloreError
from sitelore.sources.tables import Row

_XLSX_ROWS = 2**20
_COLUMN_WIDTH = 22
_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def write_csv_sheet(rows: Iterable[Row], header_at: int, out: BinaryIO) -> None:
    text = TextIOWrapper(out, "utf-8-sig", newline="")  # without the mark, Excel garbles Cyrillic
    csv.writer(text).writerows(
        [int(cell) if isinstance(cell, float) and cell.is_integer() else as_text(cell) for cell in row]
        for row in rows
    )
    text.detach()


def write_xlsx_sheet(rows: Iterable[Row], header_at: int, out: BinaryIO) -> None:
    with workbook(out) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        formats = {kind: book.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()}
        sheet.freeze_panes(header_at + 1, 0)
        for number, row in enumerate(rows):
            if number == _XLSX_ROWS:
                raise SiteloreError(f"XLSX holds {_XLSX_ROWS:,} rows at most; write the table as CSV")
            if number == header_at:
                sheet.set_column(0, len(row) - 1, _COLUMN_WIDTH)
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write(number, column, cell, formats.get(type(cell)))
                elif cell:
                    sheet.write_string(number, column, plain(cell), bold if number == header_at else None)


WRITERS: dict[str, Callable[[Iterable[Row], int, BinaryIO], None]] = {
    ".csv": write_csv_sheet,
    ".xlsx": write_xlsx_sheet,
}
