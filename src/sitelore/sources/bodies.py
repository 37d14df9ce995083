"""Tells HTML from other bytes, and unpacks an HTTP body without letting it grow past a limit."""

import re
import zlib
from collections.abc import Callable
from html import escape
from io import BytesIO

from fastwarc.stream_io import BrotliReader, ZstdReader

from sitelore.model.page import TEXT_ONLY

GZIP = b"\x1f\x8b"
HEAD_BYTES = 8192

_HTML_TYPES = ("text/html", "application/xhtml")
_CHUNK_HEAD = re.compile(rb"(?:\r?\n)?([\da-fA-F]{1,8})[ \t]*(?:;[^\r\n]*)?\r?\n")
_ENCODING = re.compile(r"\b(?:deflate|br|zstd)\b")
_MOST_LAYERS, _MOST_MEMBERS = 3, 1000
_SLACK = 1024  # an inner layer's header and trailer
_UNTOLD_TYPES = ("", "application/octet-stream", "no-type", "unknown")
_BINARY = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8|PK\x03\x04|RIFF|\x1f\x8b|\xd0\xcf\x11\xe0")
_OTHER_XML = re.compile(
    rb"(?:<[?!][^>]*>\s*){0,5}<(?:svg|rss|feed|urlset|sitemapindex|rdf:|opml|workbook)", re.I
)
_XML_ROOT = re.compile(rb"<\?xml[^>]*>\s*(?=<\w)")
_DOCUMENT_TAG = re.compile(rb"(?:^|>)[ \t]{0,80}<(?:!doctype\s+html|html)[\s>]", re.I | re.M)
_MAIL_FIELD = re.compile(rb"^MIME-Version:", re.I | re.M)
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
        root = _XML_ROOT.match(head)
        tag = _HTML_TAG.match(head, root.end()) if root else _HTML_TAG.search(head)
        return bool(tag) and not _OTHER_XML.match(head)
    if _BINARY.match(data):
        return False
    # After a line or two of a server's warnings, but not inside another format, such as tar or mail.
    tag = _DOCUMENT_TAG.search(head, 0, 1000)
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return bool(
        tag and (is_wide or b"\0" not in data[: tag.start()]) and not _MAIL_FIELD.search(head, 0, tag.start())
    )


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
    return TEXT_ONLY + f"<title>{escape(title)}</title><body><p>{lines}".encode(errors="replace")


def unchunk(body: bytes) -> tuple[bytes, bool]:
    """The body without its chunks, and whether it is whole.

    Many archives keep the Transfer-Encoding header over a body that has no chunks any more.
    """
    chunks, at = list[bytes](), 0
    while head := _CHUNK_HEAD.match(body, at):
        if not (size := int(head[1], 16)):
            return b"".join(chunks), True
        chunks.append(body[head.end() : (at := head.end() + size)])
    return (b"".join(chunks), False) if chunks else (body, True)


def without_its_last_words(html: bytes) -> bytes:
    """A page that was cut short may end in the middle of a street's name or a number."""
    return html[: html.rfind(b">") + 1]


def unpack(body: bytes, encoding: str, limit: int) -> bytes:
    """The body without its Content-Encoding."""
    body = unpack_start(body, encoding, limit + 1)
    if len(body) > limit:
        raise BodyTooLargeError
    return body


def unpack_start(body: bytes, encoding: str, size: int) -> bytes:
    """The first `size` bytes of the unpacked body, or as many as one that is cut short holds."""
    named = _ENCODING.findall(encoding.lower())
    try:
        for _ in range(_MOST_LAYERS):
            if body.startswith(GZIP):  # whatever the header says: a .gz file is often gzipped again
                body = inflate(body, size + _SLACK)
            elif named:
                body = _UNPACKERS[named.pop()](body, size + _SLACK)
    except (zlib.error, OSError) as error:
        if not looks_like_html(body):  # else it was stored unpacked, under its old header
            raise DamagedBodyError from error
    return body[:size]


def inflate(data: bytes, size: int) -> bytes:
    """The first `size` bytes of gzip data, which may have several members."""
    parts: list[bytes] = []
    while size > 0 and data.startswith(GZIP) and len(parts) < _MOST_MEMBERS:
        member = zlib.decompressobj(31)
        parts.append(member.decompress(data, size))
        data, size = member.unused_data, size - len(parts[-1])
    return b"".join(parts)


def _deflated(data: bytes, size: int) -> bytes:
    """Servers send it both with and without the zlib header that the standard asks for."""
    has_header = len(data) > 1 and data[0] & 0x8F == 8 and not int.from_bytes(data[:2]) % 31
    return zlib.decompressobj(15 if has_header else -15).decompress(data, size)


_UNPACKERS: dict[str, Callable[[bytes, int], bytes]] = {
    "deflate": _deflated,
    "br": lambda data, size: BrotliReader(BytesIO(data)).read(size),
    "zstd": lambda data, size: ZstdReader(BytesIO(data)).read(size),
}
