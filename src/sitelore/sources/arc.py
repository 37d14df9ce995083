"""Reads ARC, the format before WARC."""

from collections.abc import Iterator
from typing import IO, Any

from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import DecompressingBufferedReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.limitreader import LimitReader
from warcio.statusandheaders import StatusAndHeadersParser
from warcio.timeutils import timestamp_to_sec

from sitelore.model.page import Record, Skip
from sitelore.sources.responses import DAMAGED, EVERY_PAGE, NOT_HTML, WEB_SCHEMES, Capture, Wanted, classify

_MAX_HEADER_BYTES = 32 << 10  # as for WARC
_MOST_INTERIM = 10
_HTTP = StatusAndHeadersParser(["HTTP/1.0", "HTTP/1.1"], verify=False)


class _ShortLines(DecompressingBufferedReader):  # type: ignore[misc]
    """warcio would read a line of any length into memory."""

    def readline(self, length: int | None = None) -> bytes:
        line: bytes = super().readline(_MAX_HEADER_BYTES if length is None else length)
        if length is None and len(line) == _MAX_HEADER_BYTES:
            raise ValueError("a record's first line is too long")
        return line


def read_arc(file: IO[bytes], name: str, wanted: Wanted = EVERY_PAGE) -> Iterator[Record]:
    records = ArchiveIterator(file, no_record_parse=True)
    records.reader = _ShortLines(file)
    try:
        for record in records:
            if record.rec_type != "response":
                continue
            url, date = map(record.rec_headers.get_header, ("uri", "archive-date"))
            capture = Capture(url, timestamp_to_sec(date), f"{name}#{records.offset}")
            if wanted.passes(url, capture.captured):
                yield _read(record, capture, wanted)
    except (ArchiveLoadFailed, ValueError, EOFError):
        yield Skip("damaged ARC file, read up to here", f"{name}#{records.offset}", damaged=True)


def _read(record: Any, capture: Capture, wanted: Wanted) -> Record:
    if not (record.length and capture.url.lower().startswith(WEB_SCHEMES)):
        return Skip(NOT_HTML, capture.origin)
    return read_response(record.raw_stream, record.raw_stream.limit, capture, wanted)


def read_response(stream: Any, size: int, capture: Capture, wanted: Wanted) -> Record:
    """An HTTP response of `size` bytes. Interim ones, such as 100 and 103, may come before it."""
    rest = LimitReader(stream, size)
    for _ in range(_MOST_INTERIM):
        try:
            http = _HTTP.parse(head := LimitReader(rest, _MAX_HEADER_BYTES))
        except EOFError:
            break
        if not (head.limit and http.get_statuscode().isdecimal()):
            break
        if (status := int(http.get_statuscode())) >= 200 or not rest.limit:
            return classify(capture, status, http.get_header, rest.limit, rest.read, wanted)
    return Skip(DAMAGED, capture.origin, damaged=True)
