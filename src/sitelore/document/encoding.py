"""From a page's bytes to its characters."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from resiliparse.parse.encoding import bytes_to_str, detect_encoding, map_encoding_to_html5

_CHARSET = re.compile(rb"""<meta[^<>]{1,100}charset\s*=[\s"']*([\w-]+)""", re.IGNORECASE)
_DEFAULT_CHARSETS = (None, "utf-8", "cp1252", "utf-16-le", "utf-16-be")  # editors write these unasked
_SAMPLE_BYTES = 8192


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


def _declared(data: bytes) -> str | None:
    declared = _CHARSET.search(data)
    encoding = map_encoding_to_html5(declared[1].decode(), fallback_utf8=False) if declared else None
    return None if encoding in _DEFAULT_CHARSETS else encoding


def _legacy_encodings(data: bytes) -> Iterator[str]:
    """The declared charset, then what the words outside ASCII look like."""
    if encoding := _declared(data):
        yield encoding
    sample = b" ".join(word for word in re.split(rb"[\s<>]", data) if not word.isascii())
    yield detect_encoding(data[:4] + sample, _SAMPLE_BYTES) or "utf-8"  # the start may be a byte order mark
