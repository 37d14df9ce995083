"""From a page's bytes to its characters."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from resiliparse.parse.encoding import bytes_to_str, detect_encoding, map_encoding_to_html5

_CHARSET = re.compile(rb"""<meta[^<>]{1,100}charset\s*=[\s"']*([\w-]+)""", re.IGNORECASE)
_DEFAULT_CHARSETS = (None, "utf-8", "cp1252", "utf-16-le", "utf-16-be")  # editors write these unasked
_SENT_CHARSET = re.compile(r"""charset\s*=[\s"']*([\w-]{1,30})""", re.IGNORECASE | re.ASCII)
_LAST_TAG = 50  # bytes
_SAMPLE_BYTES = 8192
_ASCII, _CAPITALS = bytes(range(128)), bytes(range(0xC0, 0xE0))  # the latter in windows-1251
_LOWER = bytes.maketrans(_CAPITALS, bytes(range(0xE0, 0x100)))
# KOI8 has the cases the other way round, so its small letters look like capitals too.
_CAPITALISED_IN_KOI8 = re.compile(rb"(?<![\xc0-\xff])[\xe0-\xff][\xc0-\xdf]++(?![\xe0-\xff])")


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return bytes_to_str(data, "utf-8", fallback_encodings=_legacy_encodings(data))


def query_encoding(data: bytes) -> str:
    """A browser sends the query of a link in the encoding of its page, unless that is UTF-16."""
    if data.isascii():  # its links spell their letters as entities
        return _declared(data) or "utf-8"
    for encoding in chain(["utf-8"], _legacy_encodings(data)):
        with suppress(UnicodeError):
            data.decode(encoding)
            break
    return "utf-8" if encoding.startswith("utf") else encoding


def with_charset(data: bytes, content_type: str) -> bytes:
    """The page with a legacy charset from its Content-Type as its last tag, which outranks its own."""
    sent = _SENT_CHARSET.search(content_type)
    return data + f"<meta charset={sent[1]}>".encode() if sent and _legacy(sent[1]) else data


def guess_encoding(data: bytes) -> str:
    """The detector is given only the words outside ASCII. It knows Cyrillic only by its small letters."""
    sample = b" ".join(word for word in re.split(rb"[\s<>]", data) if not word.isascii())[:_SAMPLE_BYTES]
    letters = sample.translate(None, _ASCII)
    if (
        len(letters.translate(None, _CAPITALS)) < len(letters) / 3
        and not _CAPITALISED_IN_KOI8.search(sample)
        and detect_encoding(sample.translate(_LOWER)) == "cp1251"
    ):
        return "cp1251"
    return detect_encoding(data[:4] + sample) or "utf-8"  # the start may be a byte order mark


def _declared(data: bytes) -> str | None:
    declared = _CHARSET.search(data, len(data) - _LAST_TAG) or _CHARSET.search(data)
    return _legacy(declared[1].decode()) if declared else None


def _legacy(charset: str) -> str | None:
    encoding = map_encoding_to_html5(charset, fallback_utf8=False)
    return None if encoding in _DEFAULT_CHARSETS else encoding


def _legacy_encodings(data: bytes) -> Iterator[str]:
    """The declared charset, then what the words outside ASCII look like."""
    if encoding := _declared(data):
        yield encoding
    yield guess_encoding(data)
