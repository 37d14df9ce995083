"""Takes the headers of a response as a browser does. aiohttp refuses some slips that servers make."""

import re
from functools import partial
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler

MAX_HEAD_BYTES = 256 * 2**10

_END = re.compile(rb"\n\r?\n")
_FIELD = re.compile(rb"([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)")
_INTERIM = re.compile(rb"HTTP/\S+ +1(?!01)")  # another head follows


class TolerantConnector(aiohttp.TCPConnector):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        handler: type[ResponseHandler] = _Handler
        self._factory = partial(handler, loop=self._loop)  # it has no option for this


class _Handler(ResponseHandler):
    _head: bytes | None = None  # what has come of it, while one is awaited

    def set_response_params(self, **params: Any) -> None:
        self._head = b""
        super().set_response_params(**params)

    def data_received(self, data: bytes) -> None:
        if self._head is None:
            return super().data_received(data)
        data, mended = self._head + data, b""
        while data.startswith(b"HTTP/") and (end := _END.search(data, 0, MAX_HEAD_BYTES)):
            head, data = data[: end.start()], data[end.end() :]
            mended += _mended(head)
            if not _INTERIM.match(head):
                break
        else:
            if b"HTTP/".startswith(data[:5]) and len(data) < MAX_HEAD_BYTES:
                self._head = data
                return super().data_received(mended)
        self._head = None
        return super().data_received(mended + data)


def _mended(head: bytes) -> bytes:
    """Without the lines that are no header, and with each length once. Two that differ stay an error."""
    status, *lines = re.split(rb"\r?\n", re.sub(rb"\r?\n[ \t]+", b" ", head.rstrip(b"\r")))
    fields = [(field[1], field[2].strip()) for field in map(_FIELD.match, lines) if field]
    lengths = {
        length.strip()
        for name, value in fields
        if name.lower() == b"content-length"
        for length in value.split(b",")
    }
    fields = [field for field in fields if field[0].lower() != b"content-length"]
    if not any(name.lower() == b"transfer-encoding" for name, _ in fields):
        fields += [(b"Content-Length", length) for length in lengths]
    return b"\r\n".join([status, *map(b": ".join, fields), b"", b""])
