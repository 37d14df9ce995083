"""The way in to every source of pages: archives, folders of saved sites, single files."""

import os
from collections.abc import Iterator
from pathlib import Path

from sitelore.model.errors import SiteloreError
from sitelore.model.page import Gone, Page, Record, Redirect
from sitelore.sources.archives import (
    Kind,
    is_folder,
    is_url,
    open_input,
    printable,
    read_archive,
    recognise,
    refuse_derived,
)
from sitelore.sources.responses import Wanted
from sitelore.sources.saved import read_file, read_folder


def check_input(name: str) -> None:
    """Raises SiteloreError if `name` cannot be scanned. Reads no more than its first records."""
    if is_folder(name):
        if not os.access(name, os.R_OK | os.X_OK):
            raise SiteloreError(f"{name}: permission denied")
        if not any(Path(name).iterdir()):
            raise SiteloreError(f"{name}: the folder is empty")
        return
    with open_input(name) as file:
        kind = recognise(file)
        if kind == "warc":
            refuse_derived(file, name)
        elif not file.read(1):
            raise SiteloreError(f"{name}: the file is empty")
        elif not kind or (kind == "html" and is_url(name)):
            raise SiteloreError(f"{name}: not a WARC, ARC, WACZ or HTML file")


def input_kind(name: str) -> Kind | None:
    """What a file holds; None for anything that has no pages."""
    with open_input(name) as file:
        return recognise(file)


def read_records(
    name: str, *, start: int = 0, stop: int | None = None, wanted: Wanted | None = None
) -> Iterator[Record]:
    """Streams the records of a path or of an archive's fsspec URL.

    `start` and `stop` give a stretch of a WARC file, at any byte offsets: stretches that tile the file
    yield each record once. Other inputs go whole to the stretch that starts at 0.
    `wanted(url, unix_time)` picks records before their bodies are read.
    """
    check_input(name)
    if not is_folder(name) and input_kind(name) != "html":
        with open_input(name) as file:
            yield from read_archive(file, printable(name), start, stop, wanted)
    elif not start:
        for record in (read_folder if is_folder(name) else read_file)(Path(name)):
            if not wanted or _is_wanted(record, wanted):
                yield record


def _is_wanted(record: Record, wanted: Wanted) -> bool:
    return wanted(record.url, record.captured) if isinstance(record, Page | Redirect | Gone) else True
