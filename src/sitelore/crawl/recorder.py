"""Keeps what was fetched in a WARC file."""

from collections.abc import Iterator
from contextlib import contextmanager
from http.client import responses
from io import BytesIO
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.timeutils import sec_to_timestamp, timestamp_to_iso_date
from warcio.warcwriter import BufferWARCWriter

from sitelore.crawl.client import Recorder, Response
from sitelore.crawl.settings import USER_AGENT
from sitelore.model.errors import SiteloreError
from sitelore.model.page import Page
from sitelore.sources.bodies import GZIP
from sitelore.sources.inputs import input_kind

_FRAMING = ("transfer-encoding", "content-length")  # they tell of the body on the wire, not as it is kept


@contextmanager
def recording(path: Path) -> Iterator[Recorder]:
    """A function that adds a response, or a rendered page, to the file. An earlier run's records stay."""
    is_new = not path.exists() or not path.stat().st_size
    if not is_new and input_kind(str(path)) != "warc":
        raise SiteloreError(f"{path}: exists and is not a WARC file")
    with path.open("a+b") as file:
        file.seek(0)
        packed = path.suffix.lower() == ".gz" if is_new else file.read(2) == GZIP

        def write(record: bytes) -> None:
            file.write(record)
            file.flush()  # before the site counts as finished

        write(_info_record(path, packed))
        yield lambda got: write(
            _rendered_record(got, packed) if isinstance(got, Page) else _response_record(got, packed)
        )


def _info_record(path: Path, packed: bool) -> bytes:
    writer = BufferWARCWriter(gzip=packed)
    writer.write_record(writer.create_warcinfo_record(path.name, {"http-header-user-agent": USER_AGENT}))
    return bytes(writer.get_contents())


def _dated(captured: int) -> dict[str, str]:
    return {"WARC-Date": timestamp_to_iso_date(sec_to_timestamp(captured))}


def _rendered_record(page: Page, packed: bool) -> bytes:
    """No server sent it, so it is no response. It is later than the empty page, and so takes its place."""
    writer = BufferWARCWriter(gzip=packed)
    record = writer.create_warc_record(
        page.url,
        "resource",
        payload=BytesIO(page.html),
        length=len(page.html),
        warc_content_type="text/html; charset=utf-8",
        warc_headers_dict=_dated(page.captured),
    )
    writer.write_record(record)
    return bytes(writer.get_contents())


def _response_record(response: Response, packed: bool) -> bytes:
    headers = [
        (name, value.encode("ascii", "backslashreplace").decode())
        for name, value in response.headers.items()
        if name.lower() not in _FRAMING
    ]
    headers.append(("Content-Length", str(len(response.body))))
    status = f"{response.status} {responses.get(response.status, 'Unknown')}"
    fields = _dated(response.captured)
    if not response.is_whole:
        fields["WARC-Truncated"] = "length"
    writer = BufferWARCWriter(gzip=packed)
    record = writer.create_warc_record(
        str(response.url),
        "response",
        payload=BytesIO(response.body),
        length=len(response.body),
        warc_headers_dict=fields,
        http_headers=StatusAndHeaders(status, headers, "HTTP/1.1"),
    )
    writer.write_record(record)
    return bytes(writer.get_contents())
