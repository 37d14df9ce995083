"""Reads a table that has a page in each row: JSON Lines or Parquet, with `url` and `html` or `text`."""

import os
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from itertools import islice
from typing import IO, Any

import msgspec

from sitelore.model.page import MAX_PAGE_BYTES, Page, Record, Skip
from sitelore.sources.bodies import text_as_html
from sitelore.sources.compressed import unpacked
from sitelore.sources.responses import TOO_LARGE, WEB_SCHEMES, Wanted
from sitelore.sources.warc import unix_time_of

_BODIES = ("html", "text")
_DATES = ("date", "timestamp", "captured", "fetch_time", "warc_date", "crawl_date")
_ROW = msgspec.json.Decoder(dict[str, Any])
_BAD_ROW = "row with no URL or no page"
_ROWS_TO_TELL = 20  # the first may be damaged, or lack its page
_MILLISECONDS = 10**11  # a Unix time above this is not in seconds


def holds_pages(columns: Collection[str]) -> bool:
    return "url" in columns and any(name in columns for name in _BODIES)


def is_json_pages(file: IO[bytes]) -> bool:
    return any(map(holds_pages, islice(_json_rows(file), _ROWS_TO_TELL)))


def read_json_pages(file: IO[bytes], name: str, wanted: Wanted) -> Iterator[Record]:
    return _pages(_json_rows(file), name, wanted)


def read_parquet_pages(file: IO[bytes], name: str, wanted: Wanted) -> Iterator[Record]:
    from pyarrow import parquet

    table = parquet.ParquetFile(file)
    columns = [each for each in ("url", "title", *_BODIES, *_DATES) if each in table.schema_arrow.names]
    batches = table.iter_batches(200, columns=columns, use_threads=False)
    return _pages((row for batch in batches for row in batch.to_pylist()), name, wanted)


def _json_rows(file: IO[bytes]) -> Iterator[dict[str, Any]]:
    """An empty row stands for a line that is damaged or too long."""
    stream, is_whole = unpacked(file), True
    while line := stream.readline(2 * MAX_PAGE_BYTES):
        for row in filter(bytes.strip, line.splitlines() if is_whole else ()):
            try:
                yield _ROW.decode(row.removeprefix(b"\xef\xbb\xbf").rstrip(b", "))
            except (msgspec.DecodeError, UnicodeError):
                yield {}
        is_whole = line.endswith(b"\n")


def _pages(rows: Iterable[dict[str, Any]], name: str, wanted: Wanted) -> Iterator[Record]:
    """An undated row has its file's date, as a saved page does, so that a newer table outdates an older."""
    written = int(os.path.getmtime(name)) if os.path.isfile(name) else 0  # noqa: PTH204, PTH113
    for number, row in enumerate(rows, 1):
        url, origin, html = row.get("url"), f"{name}#{number}", _html(row)
        captured = _time(next(filter(None, map(row.get, _DATES)), None))
        if not (isinstance(url, str) and url.lower().startswith(WEB_SCHEMES) and html):
            yield Skip(_BAD_ROW, origin, damaged=True)
        elif len(html) > MAX_PAGE_BYTES:
            yield Skip(TOO_LARGE, origin, damaged=True)
        elif wanted.passes(url, captured):
            yield Page(url, html, captured or written, origin)


def _html(row: dict[str, Any]) -> bytes:
    html, text, title = map(row.get, ("html", "text", "title"))
    if html and isinstance(html, str | bytes):
        return html.encode(errors="replace") if isinstance(html, str) else html
    return text_as_html(text, str(title or "")) if text and isinstance(text, str) else b""


def _time(value: object) -> int:
    if isinstance(value, int | float) and 0 < value < 1000 * _MILLISECONDS:
        return int(value / 1000 if value > _MILLISECONDS else value)
    return unix_time_of(value.isoformat() if isinstance(value, date) else str(value))
