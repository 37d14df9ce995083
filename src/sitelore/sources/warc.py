"""Reads a WARC file, or a stretch of one, and finds its way back after damage."""

import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from itertools import islice
from typing import IO

import zstandard
from fastwarc.warc import ArchiveIterator, WarcRecord

from sitelore.document.urls import site_key
from sitelore.model.page import MAX_PAGE_BYTES, Listed, Page, Record, Revisit, Skip
from sitelore.sources import bodies
from sitelore.sources.bodies import GZIP, inflate
from sitelore.sources.responses import (
    DAMAGED,
    EVERY_PAGE,
    NOT_HTML,
    WEB_SCHEMES,
    Capture,
    Wanted,
    classify,
    classify_head,
)

_PLAIN_START = re.compile(rb"WARC/[01]\.\d{1,2}\r?\n[\w-]{1,60}:")  # any field may come first
_GZIP_START = re.compile(GZIP + b"\x08")
_ZSTANDARD_FRAME, _DICTIONARY_FRAME = ZSTANDARD = b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18"
_MAX_DICTIONARY = 1 << 23
_SEARCH_BYTES = 1 << 18
_PROBE_BYTES = 2048  # enough of a gzip member to unpack its first line
_SLACK = 32  # the bytes that careless writers leave between records
_BOOKKEEPING = ("warcinfo", "request", "metadata")


def read_warc(
    file: IO[bytes], name: str, start: int = 0, stop: int | None = None, wanted: Wanted = EVERY_PAGE
) -> Iterator[Record]:
    """The records that begin at an offset in [start, stop). Stretches that tile a file miss nothing."""
    file.seek(0)
    is_plain = file.read(5) == b"WARC/"
    offset = _find_record(file, start, is_plain) if start else 0
    found = None
    while offset is not None and (stop is None or offset < stop):
        file.seek(offset)
        end = None  # of the last record, where it can be known
        try:
            for record in _records(file):
                if end is not None and record.stream_pos > end + _SLACK:
                    raise OSError("a record is not as long as it says")
                offset = record.stream_pos
                if stop is not None and offset >= stop and _is_at_record(file, offset, is_plain):
                    return
                if is_plain:
                    end = offset + record.headers.write(BytesIO()) + record.content_length
                if found := _read(record, f"{name}#{offset}", wanted):
                    yield found
            return
        except OSError:
            if not (isinstance(found, Skip) and found.damaged):  # else it is counted already
                yield (found := Skip(DAMAGED, f"{name}#{offset}", damaged=True))
            offset = _find_record(file, offset + 1, is_plain)


def read_zstandard_warc(file: IO[bytes], name: str, wanted: Wanted) -> Iterator[Record]:
    """It is read from its start, and an offset counts unpacked bytes."""
    offset = 0
    try:
        for record in _records(open_zstandard(file)):
            if found := _read(record, f"{name}#{(offset := record.stream_pos)}", wanted):
                yield found
    except (OSError, zstandard.ZstdError):
        yield Skip("damaged Zstandard file, read up to here", f"{name}#{offset}", damaged=True)


def open_zstandard(file: IO[bytes]) -> IO[bytes]:
    """A WARC file may begin with a frame that holds the dictionary of all the others."""
    file.seek(0)
    dictionary = None
    if file.read(4) == _DICTIONARY_FRAME:
        data = file.read(min(int.from_bytes(file.read(4), "little"), _MAX_DICTIONARY))
        if data.startswith(_ZSTANDARD_FRAME):
            data = zstandard.ZstdDecompressor().stream_reader(data).read(_MAX_DICTIONARY)
        dictionary = zstandard.ZstdCompressionDict(data)
    else:
        file.seek(0)
    return zstandard.ZstdDecompressor(dictionary).stream_reader(file, closefd=False)


def can_be_entered(file: IO[bytes]) -> bool:
    """Whether a reader can start midway: not so in a file that was gzipped whole."""
    file.seek(0)
    if file.read(5) == b"WARC/":
        return True
    file.seek(0)
    try:
        offsets = [record.stream_pos for record in islice(_records(file), 3)]
    except OSError:
        return False
    return len(set(offsets)) == len(offsets) and all(_is_at_record(file, each, False) for each in offsets)


def holds_only_metadata(file: IO[bytes]) -> bool:
    """Whether this is a WAT file, which shares WARC's form."""
    try:
        kinds = {
            (r.headers.get("WARC-Type"), r.headers.get("Content-Type")) for r in islice(_records(file), 1, 4)
        }
    except OSError:
        return False
    return kinds == {("metadata", "application/json")}


def _records(file: IO[bytes]) -> Iterator[WarcRecord]:
    return ArchiveIterator(file, parse_http=False, quirks_mode=True)


def _read(record: WarcRecord, origin: str, wanted: Wanted) -> Record | None:
    headers = record.headers
    kind = (headers.get("WARC-Type") or "").lower()  # `record_type` misses the field if it is "Warc-Type"
    if kind in _BOOKKEEPING:
        return None
    url = (headers.get("WARC-Target-URI") or "").strip("<> ")
    if not url or not (headers.get("Content-Length") or "").isdigit():
        return Skip(DAMAGED, origin, damaged=True)
    capture = Capture(url, unix_time_of(headers.get("WARC-Date") or ""), origin)
    if not wanted.passes(url, capture.captured):
        return None
    if not url.lower().startswith(WEB_SCHEMES):
        return Skip(NOT_HTML, origin)
    if kind == "resource":
        return classify(capture, 200, headers.get, record.content_length, record.reader.read, wanted)
    if kind == "conversion" and (headers.get("Content-Type") or "").startswith("text/plain"):
        return _extracted_text(record, capture, wanted)
    if kind not in ("response", "revisit"):
        return Skip(NOT_HTML, origin)
    record.is_http = True  # whatever type the writer gave it
    record.parse_http(auto_decode="none", quirks_mode=True)
    http = record.http_headers
    if kind == "revisit":
        return _revisit(record, capture)
    if http is None or not http.status_code:
        return Skip(DAMAGED, origin, damaged=True)
    if http.status_code < 200:
        from sitelore.sources.arc import read_response

        rest = record.reader.read(MAX_PAGE_BYTES)
        return read_response(BytesIO(rest), record.content_length, capture, wanted)
    size, is_cut = record.content_length, "WARC-Truncated" in headers
    return classify(capture, http.status_code, http.get, size, record.reader.read, wanted, is_cut=is_cut)


def _revisit(record: WarcRecord, capture: Capture) -> Record:
    http = record.http_headers  # optional in such a record
    kind, location = (http.get(name) or "" if http else "" for name in ("content-type", "location"))
    found = classify_head(capture, (http is not None and http.status_code) or 200, kind, location)
    if not isinstance(found, Listed):
        return found
    original = (record.headers.get("WARC-Refers-To-Target-URI") or capture.url).strip("<> ")
    if site_key(original) != site_key(capture.url):  # such as the page that all parked domains show
        return Skip("copy of another site's page", capture.origin)
    return Revisit(capture.url, capture.captured)


def _extracted_text(record: WarcRecord, capture: Capture, wanted: Wanted) -> Record:
    """A record of a WET file. Its first line is the page's title."""
    if not wanted.page_bodies:
        return Listed(*capture)
    if len(text := record.reader.read(MAX_PAGE_BYTES)) < min(record.content_length, MAX_PAGE_BYTES):
        return Skip("truncated record", capture.origin, damaged=True)
    title, _, rest = text.decode(errors="replace").partition("\n")
    return Page(capture.url, bodies.text_as_html(rest, title), capture.captured, capture.origin)


def unix_time_of(date: str) -> int:
    try:
        moment = datetime.fromisoformat(date)
    except ValueError:
        return 0
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def _find_record(file: IO[bytes], offset: int, is_plain: bool) -> int | None:
    """The offset of the first record that begins at `offset` or later."""
    while True:
        file.seek(offset)
        block = file.read(_SEARCH_BYTES + _PROBE_BYTES)
        for match in (_PLAIN_START if is_plain else _GZIP_START).finditer(block):
            if _begins_record(block[match.start() : match.start() + _PROBE_BYTES], is_plain):
                return offset + match.start()
        if len(block) <= _SEARCH_BYTES:
            return None
        offset += _SEARCH_BYTES


def _is_at_record(file: IO[bytes], offset: int, is_plain: bool) -> bool:
    """False inside a file that was gzipped whole, which only the reader of its first stretch can enter."""
    position = file.tell()
    file.seek(offset)
    probe = file.read(_PROBE_BYTES)
    file.seek(position)
    return _begins_record(probe, is_plain)


def _begins_record(probe: bytes, is_plain: bool) -> bool:
    try:
        return bool(_PLAIN_START.match(probe if is_plain else inflate(probe, 80)))
    except zlib.error:
        return False
