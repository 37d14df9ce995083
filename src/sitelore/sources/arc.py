"""Reads ARC, the format before WARC."""

from collections.abc import Iterator
from typing import IO, Any

from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.timeutils import timestamp_to_sec

from sitelore.model.page import Record, Skip
from sitelore.sources.responses import DAMAGED, NOT_HTML, Capture, Wanted, classify


def read_arc(file: IO[bytes], name: str, wanted: Wanted | None = None) -> Iterator[Record]:
    records = ArchiveIterator(file)
    try:
        for record in records:
            if record.rec_type != "response":
                continue
            url, date = map(record.rec_headers.get_header, ("uri", "archive-date"))
            capture = Capture(url, timestamp_to_sec(date), f"{name}#{records.offset}")
            if not wanted or wanted(url, capture.captured):
                yield _read(record, capture)
    except (ArchiveLoadFailed, ValueError):
        yield Skip("damaged ARC file, read up to here", f"{name}#{records.offset}", damaged=True)


def _read(record: Any, capture: Capture) -> Record:
    http = record.http_headers
    if not http:
        return Skip(NOT_HTML, capture.origin)
    if not http.get_statuscode().isdigit():
        return Skip(DAMAGED, capture.origin, damaged=True)
    body = record.raw_stream
    return classify(capture, int(http.get_statuscode()), http.get_header, body.limit, body.read)
