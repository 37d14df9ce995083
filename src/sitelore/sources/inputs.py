"""The way in to every source of pages: archives, their indexes, tables of pages, folders, single files."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal

from sitelore.model.errors import SiteloreError
from sitelore.model.page import Record, Skip, Snapshot
from sitelore.model.record_filter import RecordFilter
from sitelore.sources import archives
from sitelore.sources.archives import is_folder, is_url, open_input, printable, read_archive, refuse_derived
from sitelore.sources.compressed import ZIP_DAMAGE, unpacked
from sitelore.sources.responses import EVERY_PAGE, Wanted
from sitelore.sources.saved import read_bundle, read_file, read_folder

Kind = Literal[archives.Kind, "index", "columnar index", "JSON pages", "Parquet pages"]
_SAVED_PAGES = ("html", "mhtml")
_HEAD = 4096
_JSON_ROW = re.compile(rb'(?:^|[\r\n])[ \t]*\{ ?"')


def check_input(name: str) -> Kind | None:
    """What a file holds; None for a folder. Raises if it cannot be scanned. Reads only its first records."""
    if is_folder(name):
        if not os.access(name, os.R_OK | os.X_OK):
            raise SiteloreError(f"{name}: permission denied")
        if not any(Path(name).iterdir()):
            raise SiteloreError(f"{name}: the folder is empty")
        return None
    with open_input(name) as file:
        return _checked(file, name)


def input_kind(name: str) -> Kind | None:
    """What a file holds; None for anything that has no pages."""
    with open_input(name) as file:
        return _recognise(file)


def read_records(
    name: str,
    *,
    start: int = 0,
    stop: int | None = None,
    wanted: Wanted = EVERY_PAGE,
    chosen: RecordFilter | None = None,
    by_own_index: bool = False,
) -> Iterator[Record]:
    """Streams the records of a path or of an fsspec URL.

    `start` and `stop` give a stretch of a WARC file, at any byte offsets: stretches that tile the file
    yield each record once. Other inputs go whole to the stretch that starts at 0.
    `chosen` lets an index be read in part, and `by_own_index` a WACZ file.
    """
    if is_folder(name):
        check_input(name)
        yield from _saved(read_folder(Path(name)), wanted) if not start else ()
        return
    with open_input(name) as file:
        kind = _checked(file, name)
        if kind == "warc":
            yield from read_archive(file, printable(name), start, stop, wanted)
        elif kind in _SAVED_PAGES and not start:
            yield from _saved(read_file(Path(name)), wanted)
        elif kind == "saved sites" and not start:
            yield from _saved(read_bundle(file, printable(name)), wanted)
        elif not start:
            with _naming_damage(name):
                yield from _read_whole(file, printable(name), kind, wanted, chosen, by_own_index)


def _read_whole(
    file: IO[bytes], name: str, kind: Kind, wanted: Wanted, chosen: RecordFilter | None, by_own_index: bool
) -> Iterator[Record]:
    from sitelore.sources import indexes, page_tables

    match kind:
        case "index":
            return indexes.read_index(file, name, wanted)
        case "columnar index":
            return indexes.read_columnar_index(file, name, wanted, chosen or RecordFilter())
        case "JSON pages":
            return page_tables.read_json_pages(file, name, wanted)
        case "Parquet pages":
            return page_tables.read_parquet_pages(file, name, wanted)
        case "wacz" if by_own_index and name.endswith(".wacz"):
            if listed := indexes.read_own_index(file, name, wanted):
                return listed
            file.seek(0)
    return read_archive(file, name, wanted=wanted)


def _saved(records: Iterator[Record], wanted: Wanted) -> Iterator[Record]:
    return (
        each
        for each in records
        if isinstance(each, Skip | Snapshot) or wanted.passes(each.url, each.captured)
    )


def _checked(file: IO[bytes], name: str) -> Kind:
    kind = _recognise(file)
    if kind == "warc":
        refuse_derived(file, name)
    elif not file.read(1):
        raise SiteloreError(f"{name}: the file is empty")
    elif not kind or (kind in _SAVED_PAGES and is_url(name)):
        raise SiteloreError(
            f"{name}: not a WARC, ARC, WACZ or HTML file, an index of archives or a table of pages"
        )
    file.seek(0)
    return kind


def _recognise(file: IO[bytes]) -> Kind | None:
    try:
        with suppress(*ZIP_DAMAGE, OSError):
            return _kind_of_data(file) or archives.recognise(file)
        file.seek(0)
        return archives.recognise(file)
    finally:
        file.seek(0)


def _kind_of_data(file: IO[bytes]) -> Kind | None:
    """A row of such a file may well hold HTML, so these are told before a page is."""
    head = unpacked(file).read(_HEAD).lstrip(b"\xef\xbb\xbf\r\n")
    file.seek(0)
    if head.startswith((b"WARC/", b"<", b"filedesc:")):
        return None
    from sitelore.sources import indexes, page_tables

    kind: Kind | None = "index" if indexes.is_index(head) else None
    if head.startswith(b"PAR1"):
        from pyarrow import parquet

        columns = set(parquet.read_schema(file).names)
        kind = "Parquet pages" if page_tables.holds_pages(columns) else None
        kind = kind or ("columnar index" if columns >= indexes.COLUMNS else None)
    elif _JSON_ROW.search(head) and page_tables.is_json_pages(file):
        kind = "JSON pages"
    file.seek(0)
    return kind


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except ZIP_DAMAGE as error:  # pyarrow's failures are ValueErrors too
        raise SiteloreError(f"{name}: the file is damaged or cut short ({error})") from error
