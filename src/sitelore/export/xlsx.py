"""Profiles as an Excel workbook."""

from collections.abc import Iterable
from typing import Any, BinaryIO

from sitelore.export.rows import COLUMNS, profile_row
from sitelore.export.workbook import plain, workbook
from sitelore.model.profile import Profile

ROWS_A_SHEET = 2**20 - 1  # Excel's limit, less the header
_WIDTHS = (
    {"site": 28, "city": 20, "phone": 15, "inn": 14, "ogrn": 17}
    | dict.fromkeys(
        (
            "other_places",
            "address",
            "name",
            "email",
            "title",
            "keywords",
            "evidence",
            "evidence_url",
            "reason",
        ),
        36,
    )
    | dict.fromkeys(("legal_name", "identifiers", "social", "industry_title"), 36)
)


def write_xlsx(profiles: Iterable[Profile], out: BinaryIO) -> None:
    with workbook(out) as book:
        sheet, row = _add_sheet(book), 0
        for profile in profiles:
            if row == ROWS_A_SHEET:
                sheet, row = _add_sheet(book), 0
            row += 1
            for column, cell in enumerate(profile_row(profile).values()):
                if isinstance(cell, str):
                    sheet.write_string(row, column, plain(cell))
                elif cell is not None:
                    sheet.write_number(row, column, cell)
        for sheet in book.worksheets():
            sheet.autofilter(0, 0, sheet.dim_rowmax, len(COLUMNS) - 1)


def _add_sheet(book: Any) -> Any:
    earlier = len(book.worksheets())
    sheet = book.add_worksheet(f"Sites {earlier + 1}" if earlier else "Sites")
    for column, name in enumerate(COLUMNS):
        sheet.set_column(column, column, _WIDTHS.get(name, max(len(name) + 4, 11)))
    sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 1)
    return sheet
