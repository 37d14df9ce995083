"""Reads a list of sites as people keep it: a text file or a table, with whatever else stands in it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from pathlib import Path
from unicodedata import normalize
from zipfile import ZipFile

from sitelore import packs
from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.sources.compressed import ZIP, ZIP_DAMAGE
from sitelore.sources.hosts import looks_like_site
from sitelore.sources.markup_tables import Linked
from sitelore.sources.tables import (
    MAX_CELLS,
    MAX_ROWS_ABOVE_HEADER,
    Cell,
    Kind,
    Row,
    cell_text,
    column_name,
    column_names,
    damaged,
    kind_of,
    no_column,
    read_sheets,
)
from sitelore.sources.text import encoding_advice
from sitelore.sources.xlsx import MAIN_PART, Package, column_index

_MAX_ROWS = 2_000_000
_SAMPLE_ROWS = 2000
_LEAST_SHARE = 0.3  # of an unnamed column's cells that must be sites
_WORKBOOK_TYPES = {b"spreadsheetml.sheet.main": ".xlsx", b"sheet.macroEnabled.main": ".xlsm"}
_SEPARATORS = re.compile(r"[\s|]+|[,;](?![^\s,;]*=)(?=\s|[^\s/,;]+\.|https?:|$)")
_WRAPPING = "\"'«»“”<>()[],;.\u200b\u200e\ufeff"
_SCHEME = re.compile(r"^(?:(https?)(?::/*|//+|;//|:\\+))+", re.IGNORECASE)  # as it gets mistyped


class NoSitesError(SiteloreError):
    pass


@dataclass
class SiteSheet:
    above: list[Row]  # titles and empty rows
    header: Row  # empty if there is none
    rows: list[Row]  # in the file's order, empty ones too
    column: int  # of the sites
    name: str = ""

    @property
    def first_row(self) -> int:
        """The index in the sheet of the first of `rows`."""
        return len(self.above) + bool(self.header)

    @property
    def width(self) -> int:
        return max(map(len, [self.header, *self.rows]))

    def site_cells(self) -> Iterator[Cell]:
        return (cell_at(row, self.column) for row in self.rows)

    def find_column(self, name: str) -> int | None:
        index = _named_column(self.header, name)
        index = _numbered_column(name) if index is None else index
        return index if index is not None and index < self.width else None


@dataclass
class SiteList:
    path: Path
    kind: Kind
    sheets: list[SiteSheet] = field(default_factory=list)  # those with sites
    left_out: list[str] = field(default_factory=list)  # the names of sheets that only mention a site
    workbook: bytes = b""  # an XLSX file as it was read: its user may change it during a long crawl
    workbook_suffix: str | None = None  # that a copy of it must have

    def urls(self) -> list[str]:
        return [url for sheet in self.sheets for cell in sheet.site_cells() for url in sites_in(cell)]

    def columns(self) -> list[str]:
        """What names each column: its header, or else its number. The columns of sites are among them."""
        names = (
            cell_text(cell_at(sheet.header, index)) or str(index + 1)
            for sheet in self.sheets
            for index in range(sheet.width)
            if any(cell_at(row, index) != "" for row in (sheet.header, *sheet.rows[:_SAMPLE_ROWS]))
        )
        return list(dict.fromkeys(names))

    def notes(self) -> list[str]:
        """Lines about what is filled and gives no site."""
        notes = [
            f"sheet {name!r} is left out, as it only mentions a site; see --column" for name in self.left_out
        ]
        cells = (cell for sheet in self.sheets for cell in sheet.site_cells())
        if others := [cell for cell in cells if _words(cell) and not sites_in(cell)]:
            example = f"{cell_text(others[0])[:80]!r}"
            notes.append(f"cells with no site: {len(others):,}, such as {example}{encoding_advice(example)}")
        return [f"{self.path}: {note}" for note in notes]

    def find_column(self, name: str) -> list[int | None]:
        """The index on each sheet of a column, given its header, its letter or its number."""
        found = [sheet.find_column(name) for sheet in self.sheets]
        if all(index is None for index in found):
            raise no_column(self.path, name, self.sheets[0].header)
        return found


def read_site_list(path: Path, column: str | None = None) -> SiteList:
    """Every sheet with a column of sites. `column` names it by header, letter or number."""
    sites, header = SiteList(path, kind_of(path)), None
    for name, rows in _read_sheets(sites):
        sample = rows[:_SAMPLE_ROWS]
        if (found := _find(sample) if column is None else _with_column(sample, column)) is None:
            header = header or _find(sample)
            continue
        found.name = name
        found.rows += rows[_SAMPLE_ROWS:]
        is_plain = sites.kind == "text" and not (found.header or column)
        sites.sheets.append(_one_site_a_row(found) if is_plain else found)
    if column is not None and not sites.sheets:
        raise no_column(path, column, header.header if header else [])
    if not sites.sheets:
        raise worded_error(NoSitesError, "tables.no-sites", file=path)
    if column is None and (lists := list(filter(_is_list, sites.sheets))):
        sites.left_out = [sheet.name for sheet in sites.sheets if sheet.name and not _is_list(sheet)]
        sites.sheets = lists
    return sites


def cell_at(row: Row, index: int) -> Cell:
    return row[index] if index < len(row) else ""


def sites_in(cell: Cell) -> list[str]:
    """The URLs and bare domains in a cell. One that starts with "#" is a comment."""
    return [word for word in _words(cell) if looks_like_site(word)]


def _read_sheets(sites: SiteList) -> Iterator[tuple[str, list[Row]]]:
    """A list is held in memory, to be written back with the results."""
    package, cells = None, 0
    for name, unread in read_sheets(sites.path):
        rows: list[Row] = []
        for row in unread:
            rows.append(row)
            cells += len(row)
            if len(rows) > _MAX_ROWS or cells > MAX_CELLS:
                limits = {"rows": f"{_MAX_ROWS:,}", "cells": f"{MAX_CELLS:,}"}
                raise worded_error(SiteloreError, "tables.list-too-large", file=sites.path, **limits)
        try:
            if package := package or _open_package(sites):
                _show_as_excel_does(rows, package, name)
        except (*ZIP_DAMAGE, LookupError) as error:
            raise damaged(sites.path, error) from error
        yield name, rows


def _open_package(sites: SiteList) -> Package | None:
    if sites.kind != "workbook":
        return None
    content = sites.path.read_bytes()
    if not content.startswith(ZIP) or MAIN_PART not in ZipFile(BytesIO(content)).namelist():
        return None
    package = Package(content)
    types = package.archive.read("[Content_Types].xml")
    sites.workbook = content
    sites.workbook_suffix = next((suffix for kind, suffix in _WORKBOOK_TYPES.items() if kind in types), None)
    return package


def _show_as_excel_does(rows: list[Row], package: Package, sheet: str) -> None:
    """Gives cells their hyperlinks, and numbers the leading zeros that their format shows."""

    def put(row: int, column: int, cell: Cell) -> None:
        rows.extend([()] * (row + 1 - len(rows)))  # a formula with no stored value was read as nothing
        rows[row] = [
            cell if at == column else cell_at(rows[row], at) for at in range(max(len(rows[row]), column + 1))
        ]

    def get(row: int, column: int) -> Cell:
        return cell_at(rows[row], column) if row < len(rows) else ""

    for at, digits in package.padded_numbers(sheet):
        if not isinstance(number := get(*at), str) and cell_text(number).isdigit():
            put(*at, cell_text(number).zfill(digits))
    for at, url in package.links(sheet, len(rows), len(rows[0])):
        put(*at, Linked(cell_text(get(*at)), url))


def _words(cell: Cell) -> list[str]:
    """Those of a cell's text, unless only its hyperlink names a site: an edited cell keeps its old link."""
    if not isinstance(cell, str) or cell.lstrip().startswith("#"):
        return []
    found = (word.strip(_WRAPPING) for word in _SEPARATORS.split(normalize("NFC", cell)))
    words = [_SCHEME.sub(r"\1://", word).removeprefix("//") for word in found if word]
    if isinstance(cell, Linked) and looks_like_site(cell.url) and not any(map(looks_like_site, words)):
        return [cell.url]
    return words


def _is_list(sheet: SiteSheet) -> bool:
    """Unlike a sheet of notes, which may name its source."""
    filled = list(filter(_words, islice(sheet.site_cells(), _SAMPLE_ROWS)))
    found = sum(map(_is_site_cell, filled))
    return (
        _naming(sheet) > 0
        or (not sheet.header and found == sheet.width == 1)
        or found > max(1, len(filled) / 2)
    )


def _is_site_cell(cell: Cell) -> bool:
    """Stricter than `sites_in`, so that prose and logs are not taken for lists."""
    found = _words(cell)
    return bool(found) and 3 * sum(map(looks_like_site, found)) >= len(found)


def _find(rows: list[Row]) -> SiteSheet | None:
    cells = [(index, cell) for row in rows for index, cell in enumerate(row) if _words(cell)]
    filled = Counter(index for index, _ in cells)
    sites = [(index, sites_in(cell)[0]) for index, cell in cells if _is_site_cell(cell)]
    counts = Counter(index for index, _ in sites)
    # By distinct hosts, so that a column of social pages or of register links does not win.
    hosts = Counter(index for index, _ in {(index, _host(url)) for index, url in sites})
    lists = [_split(rows, index) for index in sorted(counts)]
    likely = [
        each for each in lists if _naming(each) or counts[each.column] >= _LEAST_SHARE * filled[each.column]
    ]
    return max(likely, key=lambda each: (_naming(each), hosts[each.column]), default=None)


def _host(url: str) -> str:
    return url.split("://")[-1].partition("/")[0].lower()


def _naming(sites: SiteSheet) -> int:
    return _names_sites(cell_at(sites.header, sites.column))


def _names_sites(cell: Cell) -> int:
    """2 for a header such as "Website", 1 for a vaguer one such as "Link", else 0."""
    found = set(re.findall(r"\w+", column_name(cell)))
    for strength, name in ((2, "crawl/site_columns"), (1, "crawl/link_columns")):
        if len(found) <= 4 and found & column_names(packs.words(name, language=None)):
            return strength
    return 0


def _split(rows: list[Row], column: int) -> SiteSheet:
    """The header is the fullest row above the first site; the rows between may well have none."""
    first = next(
        (number for number, row in enumerate(rows) if _is_site_cell(cell_at(row, column))), len(rows)
    )
    candidates = [n for n in range(min(first, MAX_ROWS_ABOVE_HEADER)) if _words(cell_at(rows[n], column))]
    if not candidates:
        return SiteSheet([], [], rows, column)

    def likeness(number: int) -> tuple[bool, int, int]:
        row = rows[number]
        named = _names_sites(row[column]) > 0
        return named, sum(cell != "" for cell in row), number if named else -number

    at = max(candidates, key=likeness)
    return SiteSheet(rows[:at], rows[at], rows[at + 1 :], column)


def _with_column(rows: list[Row], name: str) -> SiteSheet | None:
    for at, row in enumerate(rows[:MAX_ROWS_ABOVE_HEADER]):
        if (index := _named_column(row, name)) is not None:
            return SiteSheet(rows[:at], row, rows[at + 1 :], index)
    index = _numbered_column(name)
    if index is None or not any(sites_in(cell_at(row, index)) for row in rows):
        return None
    return _split(rows, index)


def _one_site_a_row(sites: SiteSheet) -> SiteSheet:
    """For a text that lists its sites with commas between them."""
    cells = [cell for row in sites.rows for cell in row if _words(cell)]
    if all(looks_like_site(cell_text(cell)) for cell in cells) and any(len(row) > 1 for row in sites.rows):
        return SiteSheet([], [], [[cell] for cell in cells], 0)
    return sites


def _named_column(header: Row, name: str) -> int | None:
    names = [column_name(cell) for cell in header]
    return names.index(column_name(name)) if column_name(name) in filter(None, names) else None


def _numbered_column(name: str) -> int | None:
    if re.fullmatch("[1-9][0-9]{0,3}", name):
        return int(name) - 1
    if re.fullmatch("[A-Z]{1,2}", name):
        return column_index(name)
    return None
