"""Reads any table as rows: text, a spreadsheet, HTML or Parquet. The content decides, not the name."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import chain, groupby, islice, starmap
from pathlib import Path
from typing import Literal, NamedTuple

from sitelore.language.spelling import fold, unaccented
from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.sources.compressed import ZIP, naming_failures
from sitelore.sources.markup_tables import read_markup_tables
from sitelore.sources.text import is_binary, read_blocks

Cell = str | int | float | bool | date | datetime | time | timedelta  # an empty cell is ""
Row = Sequence[Cell]
Kind = Literal["text", "workbook", "markup", "parquet"]

MAX_ROWS_ABOVE_HEADER = 100
MAX_CELLS = 20_000_000  # of a table that is held in memory
_MAX_WORKBOOK_BYTES = 512 << 20  # unpacked
_SAMPLE_LINES = 200
_DELIMITERS = "\t;|,"  # in the order that settles a tie
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\r?\n')
_QUOTED = re.compile(r'"[^"]*"')
_END = "\uffff"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(
    rb"(?i)[\s\xef\xbb\xbf\xff\xfe]*<(?:[!?]|(?:html|head|meta|style|body|table|div|h\d|(?:ss:)?workbook)[\s>])"
)
_SPREADSHEET_SUFFIXES = (".xls", ".xlsx", ".xlsm", ".ods", ".csv")
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


class Sheet(NamedTuple):
    name: str  # "" where the format has none
    rows: Iterator[Row]


@dataclass
class Table:
    above: list[Row]  # the title and empty rows over the header
    header: Row
    rows: Iterator[Row]  # everything under the header, empty rows too; rows may differ in length

    @property
    def names(self) -> list[str]:
        return [column_name(cell) for cell in self.header]

    def column(self, *names: str) -> int | None:
        """The index of the first of `names` that the header has, in any letter case."""
        own = self.names
        return next((own.index(name) for name in map(column_name, names) if name in own), None)


def cell_text(cell: Cell) -> str:
    """A cell as a person reads it. Spreadsheets hold whole numbers as floats, so 7.0 is "7"."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def column_name(cell: Cell) -> str:
    """A header cell in lower case and without accents, with single spaces for its spaces, "_" and "-"."""
    return " ".join(unaccented(fold(cell_text(cell))).replace("_", " ").replace("-", " ").split()).strip(
        "\"' :*"
    )


@cache
def column_names(names: frozenset[str]) -> frozenset[str]:
    return frozenset(map(column_name, names))


def find_table(path: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """The table under the first row, on any sheet, whose `column_name`s pass the test."""
    for _, rows in read_sheets(path):
        above: list[Row] = []
        for row in islice(rows, MAX_ROWS_ABOVE_HEADER):
            if is_header([column_name(cell) for cell in row]):
                return Table(above, row, rows)
            above.append(row)
    return None


def read_rows(path: Path) -> Iterator[Row]:
    """Every row of the first sheet that has any, with title rows, empty rows and the cells' own types."""
    return next((sheet.rows for sheet in read_sheets(path)), iter(()))


def read_sheets(path: Path) -> Iterator[Sheet]:
    """Text and Parquet files have one."""
    match kind_of(path):
        case "workbook":
            yield from _workbook_sheets(path)
        case "markup":
            yield from _markup_sheets(path)
        case "parquet":
            yield Sheet("", _parquet_rows(path))
        case "text":
            yield Sheet("", _text_rows(path))


def kind_of(path: Path) -> Kind:
    if (start := _start(path)).startswith(_OLD_EXCEL) or not _WORKBOOK_PARTS.isdisjoint(_zipped_sizes(path)):
        return "workbook"
    if start.startswith(b"PAR1"):
        return "parquet"
    return "markup" if _MARKUP.match(start.replace(b"\0", b"")) else "text"


def is_named_as_table(name: str) -> bool:
    """Many programs export HTML as "list.xls", and only the name tells it from a page that has a table."""
    return name.lower().endswith(_SPREADSHEET_SUFFIXES)


def damaged(path: Path, error: Exception) -> SiteloreError:
    return worded_error(SiteloreError, "tables.damaged-spreadsheet", file=path, error=error)


def no_column(path: Path, name: str, header: Row) -> SiteloreError:
    code = "tables.no-column" if any(header) else "tables.no-header"
    return worded_error(SiteloreError, code, file=path, name=repr(name), columns=listed(header))


def listed(header: Row) -> str:
    return ", ".join(repr(cell_text(cell)[:60]) for cell in header if cell != "")


def _text_rows(path: Path) -> Iterator[Row]:
    lines = chain.from_iterable(io.StringIO(block, newline="") for block in read_blocks(path))
    sample = list(islice(lines, _SAMPLE_LINES))
    if is_binary("".join(sample)):
        raise worded_error(SiteloreError, "tables.no-table", file=path)
    if hint := _EXCEL_HINT.fullmatch(sample[0] if sample else ""):
        delimiter, sample = hint[1], sample[1:]
    else:
        delimiter = _delimiter(sample)
    text = "".join(sample)
    is_spaced = f'{delimiter} "' in text or 2 * text.count(f"{delimiter} ") > text.count(delimiter)
    # Strict parsing would refuse `"Окна" ООО` too, so an open quote is told by the end mark that it swallows.
    reader = csv.reader(chain(sample, lines, [_END]), delimiter=delimiter, skipinitialspace=is_spaced)
    try:
        for row in reader:
            if not (row and row[-1].endswith(_END)):
                yield row
            elif row != [_END]:
                raise SiteloreError(f"{path}: a quote is left open at {row[-1][:40].removesuffix(_END)!r}")
    except csv.Error as error:
        raise SiteloreError(f"{path}, line {reader.line_num}: {error}; is a quote left open?") from error


def _delimiter(sample: list[str]) -> str:
    """The one that cuts the longest run of lines into equal numbers of cells.

    csv.Sniffer is misled by title rows and by decimal commas.
    """
    lines = [line for line in _QUOTED.sub("q", "".join(sample)).splitlines() if line.strip()]

    def longest_run(delimiter: str) -> int:
        runs = groupby(line.count(delimiter) for line in lines)
        return max((len(list(run)) for cuts, run in runs if cuts), default=0)

    best = max(_DELIMITERS, key=longest_run)
    return best if longest_run(best) else ","


def _start(path: Path) -> bytes:
    with naming_failures(path), path.open("rb") as file:
        if not file.seekable():  # a table is opened several times, and each would take a part
            raise SiteloreError(f"{path}: cannot read a pipe or a stream; save it to a file")
        return file.read(256)


def _zipped_sizes(path: Path) -> dict[str, int]:
    if not _start(path).startswith(ZIP):
        return {}
    with naming_failures(path), zipfile.ZipFile(path) as archive:
        return {member.filename: member.file_size for member in archive.infolist()}


def _markup_sheets(path: Path) -> Iterator[Sheet]:
    if path.stat().st_size > _MAX_WORKBOOK_BYTES:
        raise SiteloreError(f"{path}: over {_MAX_WORKBOOK_BYTES >> 20} MB; save it as CSV")
    try:
        yield from starmap(Sheet, read_markup_tables(path.read_bytes()))
    except ValueError as error:
        raise damaged(path, error) from error


def _workbook_sheets(path: Path) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if sum(_zipped_sizes(path).values()) > _MAX_WORKBOOK_BYTES:
        raise SiteloreError(f"{path}: over {_MAX_WORKBOOK_BYTES >> 20} MB when unpacked; save it as CSV")
    try:
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                height, width = (last + 1 for last in cells.end or (0, 0))
                if height * width > MAX_CELLS:
                    raise SiteloreError(
                        f"{path}: sheet {sheet.name!r} reaches row {height:,} and column {width:,}, "
                        f"which is over {MAX_CELLS:,} cells; clear any stray cell, or save it as CSV"
                    )
                if rows := cells.to_python(skip_empty_area=False):
                    yield Sheet(sheet.name, iter(rows))
    except CalamineError as error:
        raise damaged(path, error) from error


def _parquet_rows(path: Path) -> Iterator[Row]:
    from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(path) as file:
            yield file.schema_arrow.names
            for batch in file.iter_batches():
                columns = (["" if c is None else c for c in column.to_pylist()] for column in batch.columns)
                yield from zip(*columns, strict=True)
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        raise SiteloreError(f"{path}: cannot read the Parquet file ({error})") from error
