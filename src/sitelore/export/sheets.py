"""Writes rows for a spreadsheet program."""

import csv
import re
from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta
from io import TextIOWrapper
from typing import BinaryIO

from sitelore.export.workbook import COLUMN_WIDTH, MARK_COLOUR, plain, workbook
from sitelore.model.errors import SiteloreError
from sitelore.sources.tables import Cell, Row

_XLSX_ROWS = 2**20
_NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\']")
_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def write_csv_sheet(rows: Iterable[Row], out: BinaryIO) -> None:
    text = TextIOWrapper(out, "utf-8-sig", newline="")  # without the mark, Excel garbles Cyrillic
    csv.writer(text).writerows(
        [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row] for row in rows
    )
    text.detach()


def write_xlsx_sheet(rows: Iterable[Row], header_at: int, out: BinaryIO) -> None:
    write_xlsx_sheets([("", header_at, rows)], (), out)


def write_xlsx_sheets(
    sheets: Iterable[tuple[str, int, Iterable[Row]]], marked: Collection[Cell], out: BinaryIO
) -> None:
    """Each sheet has a name, the index of its header, and its rows. No text becomes a formula."""
    with workbook(out) as book:
        bold, mark = book.add_format({"bold": True}), book.add_format({"bg_color": f"#{MARK_COLOUR}"})
        formats = {kind: book.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()}
        for name, header_at, rows in sheets:
            name = _NOT_IN_NAMES.sub(" ", name)[:31].strip()
            is_taken = any(each.name.lower() == name.lower() for each in book.worksheets())
            sheet, last_column = book.add_worksheet(None if is_taken else name), 0
            for number, row in enumerate(rows):
                if number == _XLSX_ROWS:
                    raise SiteloreError(f"XLSX holds {_XLSX_ROWS:,} rows at most; write the table as CSV")
                last_column = max(last_column, len(row) - 1)
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write(number, column, cell, formats.get(type(cell)))
                    elif cell:
                        look = bold if number == header_at else mark if cell in marked else None
                        sheet.write_string(number, column, plain(cell), look)
            sheet.set_column(0, last_column, COLUMN_WIDTH)
            sheet.freeze_panes(header_at + 1, 0)
            sheet.autofilter(header_at, 0, sheet.dim_rowmax, last_column)
