"""Finds the visit tables in a file, and what each of their columns holds."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from sitelore.language.wordlists import entries, languages_with
from sitelore.sources.tables import Row, column_name, read_sheets

Columns = dict[str, int]  # by what they hold, as visits/columns.txt names it
_PLACE_COLUMNS = {"geonameid", "city", "region", "ip", "latitude"}
_MAX_ROWS_BETWEEN_TABLES = 5000


def find_tables(path: Path) -> Iterator[tuple[Columns, Iterator[Row]]]:
    """Each table's columns and rows. GA4 writes several tables into one file, parted by comments."""
    for sheet in read_sheets(path):
        rows = _Rows(sheet)
        while columns := rows.next_header():
            yield columns, rows.body()


class _Rows:
    def __init__(self, rows: Iterator[Row]) -> None:
        self._rows = rows
        self._pending: list[Row] = []
        self._header: Row = ()

    def next_header(self) -> Columns | None:
        rows, self._pending = chain(self._pending, self._rows), []
        for _, row in zip(range(_MAX_ROWS_BETWEEN_TABLES), rows, strict=False):
            if columns := _columns(row):
                self._header = row
                return columns
        return None

    def body(self) -> Iterator[Row]:
        """The rows up to the next table, without empty rows and comments."""
        width, after_gap = len(self._header), False
        for row in self._rows:
            if not any(row) or (isinstance(row[0], str) and row[0][:1] == "#" and not any(row[2:])):
                after_gap = True
                continue
            if row == self._header or (after_gap and (_columns(row) or _is_other_header(row))):
                self._pending = [row]
                return
            after_gap = False
            yield row if len(row) >= width else [*row, *[""] * (width - len(row))]


def _columns(row: Row) -> Columns | None:
    """What a header's cells stand for. None if the row is no header of a visit table."""
    known = _headers()
    ranked = [(*known[name], index) for index, cell in enumerate(row) if (name := column_name(cell)) in known]
    columns = {role: index for role, _, index in sorted(ranked, reverse=True)}
    # A title such as "City" or "Report: region" has a place's header too, but nothing else.
    return columns if columns.keys() & _PLACE_COLUMNS and (len(columns) > 1 or "ip" in columns) else None


def _is_other_header(row: Row) -> bool:
    """Such as "Browser, Users" or "Event name, Event count"."""
    return any(_headers().get(column_name(cell), ("",))[0] in ("visitors", "visits") for cell in row[1:])


@cache
def _headers() -> dict[str, tuple[str, int]]:
    """A header's role, and its rank among that role's headers."""
    lists = (entries(language, "visits/columns") for language in languages_with("visits/columns"))
    return {
        column_name(name): (names[0], rank)
        for roles in lists
        for names in roles
        for rank, name in enumerate(names)
    }
