"""Adds columns to a user's own XLSX file.

Only the XML of the sheets with sites is edited, and all else is copied. A library that loads and saves
the workbook would drop its charts, its pictures and the stored value of every formula.
"""

import re
from collections.abc import Collection, Mapping
from copy import deepcopy
from io import BytesIO
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from xlsxwriter.utility import quote_sheetname, xl_range, xl_range_abs, xl_rowcol_to_cell

from sitelore.export.workbook import COLUMN_WIDTH, MARK_COLOUR
from sitelore.model.errors import SiteloreError
from sitelore.sources.tables import Cell, Row
from sitelore.sources.xlsx import Element, Package, corners, relation_of

_MOST_COLUMNS = 2**14
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_FILTER_NAME = "_xlnm._FilterDatabase"
_REFERS_TO_ROWS = re.compile(rb"<(?:\w+:)?(?:f|formula\d?|definedName|drawing|legacyDrawing|tablePart)[ >/]")
# The schema fixes the order of a sheet's children, and of a workbook's.
_BEFORE_FILTER = ("sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios")
_BEFORE_NAMES = ("sheets", "functionGroups", "externalReferences")


class UserWorkbook(Package):
    def add_columns(
        self, name: str, header_at: int | None, names: Row, rows: Mapping[int, Row], marked: Collection[Cell]
    ) -> None:
        """Puts `rows`, by their numbers from 0, to the right of all that the sheet has."""
        sheet = self.part(self.sheets[name])
        own = _numbered_rows(sheet)
        top, bottom = min(rows) if header_at is None else header_at, max(rows)
        start = _first_free_column(sheet, own, top)
        if start + len(names) > _MOST_COLUMNS:
            raise SiteloreError(f"sheet {name!r} has no room for more columns; write the table as CSV")
        mark = self._marking_style() if any(cell in marked for row in rows.values() for cell in row) else None
        for number, row in rows.items():
            _append(own[number], start, row, [mark if cell in marked else None for cell in row])
        if header_at is None and top == 0 and self._can_move_rows():
            _move_down(sheet)
            own, top, bottom = _numbered_rows(sheet), 1, bottom + 1
        if header_at is None:  # over the rows, or under them where formulas forbid moving them
            header_at = top - 1 if top else max(own) + 1
        header = _row_at(sheet, own, header_at)
        style = next((cell.get("s") for cell in reversed(header) if len(cell)), None)
        _append(header, start, names, [style] * len(names))
        end = start + len(names) - 1
        _show_columns(sheet, start, end)
        for dimension in sheet.iterfind("{*}dimension"):
            dimension.set("ref", xl_range(0, 0, max(*own, header_at), end))
        if header_at <= top:
            self._filter(name, header_at, bottom, start, names)

    def save(self, out: BinaryIO) -> None:
        with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as copy:
            for name in dict.fromkeys(self.archive.namelist()):
                if name in self.opened:
                    copy.writestr(name, etree.tostring(self.opened[name], encoding="UTF-8", standalone=True))
                else:
                    copy.writestr(name, self.archive.read(name))
        out.write(packed.getvalue())

    def _can_move_rows(self) -> bool:
        parts = (name for name in self.archive.namelist() if name.endswith(".xml"))
        return not any(_REFERS_TO_ROWS.search(self.archive.read(name)) for name in parts)

    def _marking_style(self) -> str | None:
        styles = self.part(self.styles) if self.styles else etree.Element("none")
        fills, formats = styles.find("{*}fills"), styles.find("{*}cellXfs")
        if fills is None or formats is None or not len(formats):
            return None
        _add(_add(_add(fills, "fill"), "patternFill", patternType="solid"), "fgColor", rgb=f"FF{MARK_COLOUR}")
        formats.append(deepcopy(formats[0]))
        formats[-1].attrib.update({"fillId": str(len(fills) - 1), "applyFill": "1"})
        for each in (fills, formats):
            each.set("count", str(len(each)))
        return str(len(formats) - 1)

    def _filter(self, name: str, top: int, bottom: int, start: int, names: Row) -> None:
        """Takes the new columns into the user's table or filter, so that sorting keeps each row together."""
        sheet, targets = self.part(self.sheets[name]), self.targets(self.sheets[name])
        tables = [self.part(targets[relation_of(each)]) for each in sheet.iter("{*}tablePart")]
        end = start + len(names) - 1
        for table in tables:
            (first, _), (_, right) = corners(table.get("ref"))
            if (first, right) == (top, start - 1) and not table.get("tableType"):
                columns = table.find("{*}tableColumns")
                for number, title in enumerate(names, max(int(each.get("id")) for each in columns) + 1):
                    _add(columns, "tableColumn", id=str(number), name=str(title))
                columns.set("count", str(len(columns)))
                for each in (table, *table.iterfind("{*}autoFilter")):
                    (first, left), (last, _) = corners(each.get("ref"))
                    each.set("ref", xl_range(first, left, last, end))
        if tables:
            return
        if (own := sheet.find("{*}autoFilter")) is None:
            own = _add_after(sheet, _BEFORE_FILTER, "autoFilter", ref=xl_range(top, 0, bottom, end))
        (first, left), (last, _) = corners(own.get("ref"))
        # A filter may stop short of a row of totals. One that covers only the header stands for all rows.
        own.set("ref", xl_range(*(area := (first, left, last if last > first else bottom, end))))
        if (defined := self.workbook.find("{*}definedNames")) is None:
            defined = _add_after(self.workbook, _BEFORE_NAMES, "definedNames")
        index = str(list(self.sheets).index(name))
        if (known := defined.find(f"*[@name='{_FILTER_NAME}'][@localSheetId='{index}']")) is None:
            known = _add(defined, "definedName", name=_FILTER_NAME, localSheetId=index, hidden="1")
        known.text = f"{quote_sheetname(name)}!{xl_range_abs(*area)}"


def _numbered_rows(sheet: Element) -> dict[int, Element]:
    """A file may leave out the place of a row or a cell that follows the one before; this puts it in."""
    rows, number = {}, -1
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 2)) - 1
        row.set("r", str(number + 1))
        rows[number] = row
        for cell in row.xpath("*[local-name()='c' and not(@r)]"):
            column = 0 if (before := cell.getprevious()) is None else _column(before) + 1
            cell.set("r", xl_rowcol_to_cell(number, column))
    return rows


def _row_at(sheet: Element, rows: dict[int, Element], number: int) -> Element:
    if number not in rows:
        data = sheet.find("{*}sheetData")
        data.insert(sum(each < number for each in rows), row := _add(data, "row", r=str(number + 1)))
        rows[number] = row
    return rows[number]


def _column(cell: Element) -> int:
    return corners(cell.get("r", "A1"))[0][1]


def _first_free_column(sheet: Element, rows: dict[int, Element], top: int) -> int:
    filled = (next((_column(cell) for cell in reversed(row) if len(cell)), -1) for row in rows.values())
    merged = (corners(each.get("ref"))[1] for each in sheet.iterfind("{*}mergeCells/{*}mergeCell"))
    return 1 + max([*filled, *(column for row, column in merged if row >= top)])


def _append(row: Element, start: int, values: Row, styles: list[str | None]) -> None:
    while len(row) and _column(row[-1]) >= start:  # empty cells that have only a format
        del row[-1]
    row.attrib.pop("spans", None)
    number = int(row.get("r")) - 1
    for column, (value, style) in enumerate(zip(values, styles, strict=True), start):
        if value == "":
            continue
        cell = _add(row, "c", r=xl_rowcol_to_cell(number, column), **({"s": style} if style else {}))
        if isinstance(value, str):
            cell.set("t", "inlineStr")
            text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value[:32767])
            _add(_add(cell, "is"), "t").text = text
        else:
            _add(cell, "v").text = str(value)


def _move_down(sheet: Element) -> None:
    for element in sheet.iter():
        for name in {"r", "ref", "sqref"}.intersection(element.keys()):
            element.set(name, re.sub(r"\d+", lambda row: str(min(int(row[0]) + 1, 2**20)), element.get(name)))


def _show_columns(sheet: Element, start: int, end: int) -> None:
    """The user may have narrowed or hidden every column beyond their own."""
    if (columns := sheet.find("{*}cols")) is None:
        sheet.find("{*}sheetData").addprevious(columns := _add(sheet, "cols"))
    for column in list(columns):
        if int(column.get("min")) > start:
            columns.remove(column)
        else:
            column.set("max", str(min(int(column.get("max")), start)))
    _add(columns, "col", min=str(start + 1), max=str(end + 1), width=str(COLUMN_WIDTH), customWidth="1")


def _add(parent: Element, tag: str, /, **attributes: str) -> Element:
    return etree.SubElement(parent, parent.tag[: parent.tag.find("}") + 1] + tag, attributes)


def _add_after(parent: Element, earlier: tuple[str, ...], tag: str, /, **attributes: str) -> Element:
    last = [child for child in parent if etree.QName(child).localname in earlier][-1]
    last.addnext(added := _add(parent, tag, **attributes))
    return added
