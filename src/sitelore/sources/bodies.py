"""Tells HTML from other bytes, and unpacks an HTTP body without letting it grow past a limit."""

import re
import zlib
from contextlib import suppress
from html import escape
from io import BytesIO

from fastwarc.stream_io import BrotliReader, ChunkedReader, ZstdReader

GZIP = b"\x1f\x8b"
HEAD_BYTES = 8192

_HTML_TYPES = ("text/html", "application/xhtml")
_UNTOLD_TYPES = ("", "application/octet-stream", "no-type", "unknown")
_BINARY = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8|PK\x03\x04|RIFF|\x1f\x8b|\xd0\xcf\x11\xe0")
_OTHER_XML = re.compile(
    rb"(?:<[?!][^>]*>\s*){0,5}<(?:svg|rss|feed|urlset|sitemapindex|rdf:|opml|workbook)", re.I
)
_DOCUMENT_TAG = re.compile(rb"(?:^|>)[ \t]{0,80}<(?:!doctype\s+html|html)[\s>]", re.I | re.M)
_HTML_TAG = re.compile(
    rb"<(?:!doctype\s+html|html|head|body|title|meta|script|style|link|frameset|div|p|a|b|br|h[1-6]|table|"
    rb"span|ul|address|header|footer|main|section|article)[\s/>]",
    re.I,
)


class BodyTooLargeError(Exception):
    pass


class DamagedBodyError(Exception):
    pass


def looks_like_html(data: bytes) -> bool:
    head = data[:HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if head.startswith(b"<"):
        return bool(_HTML_TAG.search(head)) and not _OTHER_XML.match(head)
    return bool(_DOCUMENT_TAG.search(head, 0, 1000))  # after a line or two of a server's warnings


def may_be_html(content_type: str) -> bool:
    """Whether a body of this type is worth reading."""
    content_type = content_type.strip().lower()
    return content_type.startswith(_HTML_TYPES) or content_type in _UNTOLD_TYPES


def is_html(content_type: str, body: bytes) -> bool:
    if content_type.strip().lower().startswith(_HTML_TYPES):
        return not _BINARY.match(body)
    return looks_like_html(body)


def text_as_html(text: str, title: str = "") -> bytes:
    """A page that shows this text, line by line."""
    lines = escape(text, quote=False).replace("\n", "<p>")
    return f"<html><title>{escape(title)}</title><body><p>{lines}".encode(errors="replace")


def unchunk(body: bytes) -> bytes:
    """Many archives keep the Transfer-Encoding header over a body that has no chunks any more."""
    with suppress(OSError):
        return ChunkedReader(BytesIO(body)).read()
    return body


def unpack(body: bytes, encoding: str, limit: int) -> bytes:
    """The body without its Content-Encoding."""
    body = unpack_start(body, encoding, limit + 1)
    if len(body) > limit:
        raise BodyTooLargeError
    return body


def unpack_start(body: bytes, encoding: str, size: int) -> bytes:
    """The first `size` bytes of the unpacked body, or as many as one that is cut short holds."""
    encoding = encoding.strip().lower()
    try:
        if body.startswith(GZIP):
            return inflate(body, size)
        if encoding == "deflate":
            # Servers send it both with and without the zlib header that the standard asks for.
            return zlib.decompressobj(15 if body.startswith(b"x") else -15).decompress(body, size)
        if encoding in ("br", "zstd"):
            return (BrotliReader if encoding == "br" else ZstdReader)(BytesIO(body)).read(size)
    except (zlib.error, OSError) as error:
        if not looks_like_html(body):  # else it was stored unpacked, under its old header
            raise DamagedBodyError from error
    return body[:size]


def inflate(data: bytes, size: int) -> bytes:
    """The first `size` bytes of a gzip member."""
    return zlib.decompressobj(31).decompress(data, size)
