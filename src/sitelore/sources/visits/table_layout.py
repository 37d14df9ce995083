"""Finds the visit tables in a file, and what each of their columns holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from pathlib import Path

from sitelore import packs
from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.model.visits import UNDATED, period
from sitelore.sources.tables import Row, cell_text, column_name, listed, no_column, read_sheets
from sitelore.sources.visits.values import read_count, read_day

Columns = dict[str, int]  # by what they hold, as visits/columns.txt names it
PLACE_ROLES = ("geonameid", "city", "region", "country", "latitude", "longitude")
COUNT_ROLES = ("visitors", "visits")
_ENOUGH_TO_PLACE = {"geonameid", "city", "region", "ip", "latitude"}
_MAX_ROWS_BETWEEN_TABLES = 5000
_SAMPLE_ROWS = 1000
_ROWS_AHEAD = 5
_PERCENT = re.compile(r"^[\d.,]+\s?%$")
_DATE = re.compile(r"(?<![\d.])(?:20\d{6}|\d{4}-\d\d-\d\d|\d\d\.\d\d\.\d{4})(?!\d)")


@dataclass
class VisitTable:
    columns: Columns
    rows: Iterator[Row]
    day: str  # of rows that have none: the period that the lines above the header give, or UNDATED
    notes: list[str] = field(default_factory=list)

    @property
    def is_personal(self) -> bool:
        """Whether a row tells of one person, whose own "visits" are no count of people."""
        return "ip" in self.columns or "visitor" in self.columns


def find_tables(path: Path, count: str | None = None) -> Iterator[VisitTable]:
    """GA4 writes several tables into one file, parted by comments.

    `count` is the header of the column of visitors, or "rows" if there is no such column.
    """
    for sheet in read_sheets(path):
        rows = _Rows(sheet.rows)
        while columns := rows.next_header():
            table = VisitTable(columns, rows.body(), rows.period)
            if count:
                _take_count(path, table, rows.header, count)
            elif "visitors" not in columns and (table.is_personal or "visits" not in columns):
                _find_count(path, table, rows.header)
            yield table


def _take_count(path: Path, table: VisitTable, header: Row, count: str) -> None:
    names = [column_name(cell) for cell in header]
    table.columns = {role: at for role, at in table.columns.items() if role not in COUNT_ROLES}
    if column_name(count) in names:
        table.columns["visitors"] = names.index(column_name(count))
    elif count != "rows":
        raise no_column(path, count, header)


def _find_count(path: Path, table: VisitTable, header: Row) -> None:
    """To pass over the real count would give a village and a capital one visitor each."""
    sample = list(islice(table.rows, _SAMPLE_ROWS))
    table.rows = chain(sample, table.rows)
    unknown = [at for at, cell in enumerate(header) if column_name(cell) not in _headers()]
    if not (numbers := [at for at in unknown if _holds_numbers(sample, at)]):
        shares = [header[at] for at in unknown if any(_PERCENT.search(cell_text(row[at])) for row in sample)]
        if shares and not table.is_personal:
            raise worded_error(SiteloreError, "tables.which-count", file=path, columns=listed(shares))
        return
    names = listed([header[at] for at in numbers])
    counts = [at for at in numbers if "id" not in re.sub("ID$", " id", cell_text(header[at])).lower().split()]
    keys = {tuple(row[at] for at in table.columns.values()) for row in sample}
    if table.is_personal or not counts:
        table.notes.append(f"a row counts as one visit, and {names} is not used; --count can name it")
    elif len(counts) == 1 and len(keys) > 0.8 * len(sample):
        table.columns["visitors"] = counts[0]
        table.notes.append(f"{listed([header[counts[0]]])} is taken for the number of visitors; see --count")
    else:
        raise worded_error(SiteloreError, "tables.which-count", file=path, columns=names)


def _holds_numbers(rows: list[Row], at: int) -> bool:
    """The rows' own numbering does not count."""
    numbers = [read_count(row[at]) for row in rows if cell_text(row[at])]
    is_numbering = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    return sum(number is not None for number in numbers) > len(numbers) / 2 and not is_numbering


class _Rows:
    def __init__(self, rows: Iterator[Row]) -> None:
        self._rows = rows
        self._pending: list[Row] = []
        self._commented: list[str] = []  # the day in the line before, if that is a comment
        self.header: Row = ()
        self.period = UNDATED

    def next_header(self) -> Columns | None:
        for _ in range(_MAX_ROWS_BETWEEN_TABLES):
            if (row := self._pending.pop(0) if self._pending else next(self._rows, None)) is None:
                break
            columns = _columns(row)
            # A title such as "City" or "Report: region" has a place's header too, but nothing else.
            if len(columns) > 1 or "ip" in columns or (columns and self._stands_over_numbers(row)):
                self.header = row
                return columns
            self._note_days(row)
        return None

    def body(self) -> Iterator[Row]:
        """The rows up to the next table, without empty rows and comments."""
        width, after_gap = len(self.header), False
        rows, self._pending = chain(self._pending, self._rows), []
        for row in rows:
            if not any(row) or (isinstance(row[0], str) and row[0][:1] == "#" and not any(row[2:])):
                after_gap = True
                self._note_days(row)
                continue
            if row == self.header or (after_gap and (len(_columns(row)) > 1 or _is_other_header(row))):
                self._pending = [row]
                return
            after_gap = False
            yield row if len(row) >= width else [*row, *[""] * (width - len(row))]

    def _stands_over_numbers(self, header: Row) -> bool:
        self._pending += islice(self._rows, _ROWS_AHEAD - len(self._pending))
        if any(map(_columns, self._pending)):  # the real header is still to come
            return False
        pairs = (pair for below in self._pending for pair in zip(header, below, strict=False))
        return any(name and read_count(cell) and not read_count(name) for name, cell in pairs)

    def _note_days(self, row: Row) -> None:
        """GA4 names the period in comments, and Metrica in a title."""
        text = " ".join(map(cell_text, row))
        days = list(filter(None, map(read_day, _DATE.findall(text))))
        before, self._commented = self._commented, days[:1] if text.startswith("#") else []
        together = days[:2] if len(days) > 1 else [*before, *self._commented]
        if len(together) == 2 and together[0] <= together[1]:  # or one is the day of the export
            self.period = together[0] if together[0] == together[1] else period(*together)
            self._commented = []


def _columns(row: Row) -> Columns:
    """What a header's cells stand for. Nothing unless one of them holds a place."""
    known = _headers()
    ranked = [(*known[name], index) for index, cell in enumerate(row) if (name := column_name(cell)) in known]
    columns = {role: index for role, _, index in sorted(ranked, reverse=True)}
    return columns if columns.keys() & _ENOUGH_TO_PLACE else {}


def _is_other_header(row: Row) -> bool:
    """Such as "Browser, Users" or "Event name, Event count"."""
    return any(_headers().get(column_name(cell), ("",))[0] in COUNT_ROLES for cell in row[1:])


@cache
def _headers() -> dict[str, tuple[str, int]]:
    """A header's role, and its rank among that role's headers."""
    roles = packs.entries("visits/columns", language=None)
    return {column_name(name): (names[0], rank) for names in roles for rank, name in enumerate(names)}
