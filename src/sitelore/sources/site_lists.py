"""Reads a list of sites as people keep it: a text file or a table, with whatever else stands in it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from sitelore import packs
from sitelore.model.errors import SiteloreError
from sitelore.sources.hosts import looks_like_site
from sitelore.sources.tables import (
    MAX_CELLS,
    MAX_ROWS_ABOVE_HEADER,
    Cell,
    Row,
    cell_text,
    column_name,
    column_names,
    read_sheets,
)
from sitelore.sources.text import encoding_advice

_MAX_ROWS = 2_000_000
_SAMPLE_ROWS = 2000
_LEAST_SHARE = 0.3  # of an unnamed column's cells that must be sites
_SEPARATORS = re.compile(r"[\s|]+|[,;](?![^\s,;]*=)(?=\s|[^\s/,;]+\.|https?:|$)")
_WRAPPING = "\"'«»“”<>()[],;.\u200b\u200e\ufeff"
_SCHEME = re.compile(r"^(?:(https?)(?::/*|//+|;//|:\\+))+", re.IGNORECASE)  # as it gets mistyped


class NoSitesError(SiteloreError):
    pass


@dataclass
class SiteList:
    path: Path
    above: list[Row]  # titles and empty rows
    header: Row  # empty if there is none
    rows: list[Row]  # in the file's order, empty ones too
    column: int  # of the sites

    def urls(self) -> list[str]:
        return [url for row in self.rows for url in sites_in(cell_at(row, self.column))]

    def notes(self) -> list[str]:
        """A line about the cells that are filled and give no site."""
        cells = (cell_at(row, self.column) for row in self.rows)
        if not (others := [cell for cell in cells if _words(cell) and not sites_in(cell)]):
            return []
        example = f"{cell_text(others[0])[:80]!r}"
        return [
            f"{self.path}: cells with no site: {len(others):,}, such as {example}{encoding_advice(example)}"
        ]

    def find_column(self, name: str) -> int:
        """The index of a column, given its header, its letter or its number."""
        index = _named_column(self.header, name)
        index = _numbered_column(name) if index is None else index
        if index is None or index >= max(map(len, [self.header, *self.rows])):
            raise _no_column(self.path, name, self.header)
        return index


def read_site_list(path: Path, column: str | None = None) -> SiteList:
    """The first sheet with a column of sites. `column` names it by header, letter or number."""
    first: SiteList | None = None
    for rows in read_sheets(path):
        sheet = _bounded(path, rows)
        sample = list(islice(sheet, _SAMPLE_ROWS))
        found = _find(path, sample)
        first = first or found
        if column is not None:
            found = _with_column(path, sample, column)
        if found:
            found.rows += sheet
            return found if found.header or column else _one_site_a_row(found)
    if column is not None:
        raise _no_column(path, column, first.header if first else [])
    raise NoSitesError(f"{path}: no column holds site addresses")


def cell_at(row: Row, index: int) -> Cell:
    return row[index] if index < len(row) else ""


def sites_in(cell: Cell) -> list[str]:
    """The URLs and bare domains in a cell. One that starts with "#" is a comment."""
    return [word for word in _words(cell) if looks_like_site(word)]


def _bounded(path: Path, rows: Iterator[Row]) -> Iterator[Row]:
    """A list is held in memory, to be written back with the results."""
    cells = 0
    for number, row in enumerate(rows, 1):
        cells += len(row)
        if number > _MAX_ROWS or cells > MAX_CELLS:
            raise SiteloreError(f"{path}: over {_MAX_ROWS:,} rows or {MAX_CELLS:,} cells; split the list")
        yield row


def _words(cell: Cell) -> list[str]:
    if not isinstance(cell, str) or cell.lstrip().startswith("#"):
        return []
    found = (word.strip(_WRAPPING) for word in _SEPARATORS.split(normalize("NFC", cell)))
    return [_SCHEME.sub(r"\1://", word).removeprefix("//") for word in found if word]


def _is_site_cell(cell: Cell) -> bool:
    """Stricter than `sites_in`, so that prose and logs are not taken for lists."""
    found = _words(cell)
    return bool(found) and 3 * sum(map(looks_like_site, found)) >= len(found)


def _find(path: Path, rows: list[Row]) -> SiteList | None:
    cells = [(index, cell) for row in rows for index, cell in enumerate(row) if _words(cell)]
    filled = Counter(index for index, _ in cells)
    sites = [(index, sites_in(cell)[0]) for index, cell in cells if _is_site_cell(cell)]
    counts = Counter(index for index, _ in sites)
    # By distinct hosts, so that a column of social pages or of register links does not win.
    hosts = Counter(index for index, _ in {(index, _host(url)) for index, url in sites})
    lists = [_split(path, rows, index) for index in sorted(counts)]
    likely = [
        each for each in lists if _naming(each) or counts[each.column] >= _LEAST_SHARE * filled[each.column]
    ]
    return max(likely, key=lambda each: (_naming(each), hosts[each.column]), default=None)


def _host(url: str) -> str:
    return url.split("://")[-1].partition("/")[0].lower()


def _naming(sites: SiteList) -> int:
    return _names_sites(cell_at(sites.header, sites.column))


def _names_sites(cell: Cell) -> int:
    """2 for a header such as "Website", 1 for a vaguer one such as "Link", else 0."""
    found = set(re.findall(r"\w+", column_name(cell)))
    for strength, name in ((2, "crawl/site_columns"), (1, "crawl/link_columns")):
        if len(found) <= 4 and found & column_names(packs.words(name, language=None)):
            return strength
    return 0


def _split(path: Path, rows: list[Row], column: int) -> SiteList:
    """The header is the fullest row above the first site; the rows between may well have none."""
    first = next(
        (number for number, row in enumerate(rows) if _is_site_cell(cell_at(row, column))), len(rows)
    )
    candidates = [n for n in range(min(first, MAX_ROWS_ABOVE_HEADER)) if _words(cell_at(rows[n], column))]
    if not candidates:
        return SiteList(path, [], [], rows, column)

    def likeness(number: int) -> tuple[bool, int, int]:
        row = rows[number]
        named = _names_sites(row[column]) > 0
        return named, sum(cell != "" for cell in row), number if named else -number

    at = max(candidates, key=likeness)
    return SiteList(path, rows[:at], rows[at], rows[at + 1 :], column)


def _with_column(path: Path, rows: list[Row], name: str) -> SiteList | None:
    for at, row in enumerate(rows[:MAX_ROWS_ABOVE_HEADER]):
        if (index := _named_column(row, name)) is not None:
            return SiteList(path, rows[:at], row, rows[at + 1 :], index)
    index = _numbered_column(name)
    if index is None or not any(sites_in(cell_at(row, index)) for row in rows):
        return None
    return _split(path, rows, index)


def _one_site_a_row(sites: SiteList) -> SiteList:
    """For a text that lists its sites with commas between them."""
    cells = [cell for row in sites.rows for cell in row if _words(cell)]
    if all(looks_like_site(cell_text(cell)) for cell in cells) and any(len(row) > 1 for row in sites.rows):
        return SiteList(sites.path, [], [], [[cell] for cell in cells], 0)
    return sites


def _named_column(header: Row, name: str) -> int | None:
    names = [column_name(cell) for cell in header]
    return names.index(column_name(name)) if column_name(name) in filter(None, names) else None


def _numbered_column(name: str) -> int | None:
    if re.fullmatch("[1-9][0-9]{0,3}", name):
        return int(name) - 1
    if re.fullmatch("[A-Z]{1,2}", name):
        return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(name))) - 1
    return None


def _no_column(path: Path, name: str, header: Row) -> SiteloreError:
    known = ", ".join(repr(cell_text(cell)) for cell in header if cell != "")
    advice = f"its columns are {known}" if known else "name one by its header, letter or number"
    return SiteloreError(f"{path}: no column {name!r}; {advice}")
