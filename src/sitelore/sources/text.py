"""Streams a text file, compressed or not, in any encoding."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path

from resiliparse.parse.encoding import bytes_to_str

from sitelore.document.encoding import guess_encoding
from sitelore.model.errors import SiteloreError
from sitelore.sources.compressed import open_unpacked

MAX_LINE_BYTES = 1 << 20
MAX_UNCUT_BYTES = 256 << 20
_UNUSUAL = re.compile(r"[^ -~\u0400-\u04ff]")  # neither ASCII nor Cyrillic


def read_blocks(path: Path) -> Iterator[str]:
    """The text in blocks of whole lines."""
    with open_unpacked(path) as stream:
        while block := stream.read(MAX_LINE_BYTES):
            block = block.lstrip(b"\0")  # the hole that rotating by truncation leaves in a log
            if not block:
                continue
            if block.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or (b"\r" in block and b"\n" not in block):
                block += stream.read(MAX_UNCUT_BYTES - len(block))  # such text cannot be cut at a b"\n"
                if stream.read(1):
                    raise SiteloreError(f"{path}: over {MAX_UNCUT_BYTES >> 20} MB; save it as UTF-8")
            else:
                line_start = block.rfind(b"\n") + 1
                block += stream.readline(MAX_LINE_BYTES)
                if len(block) - line_start > MAX_LINE_BYTES:
                    raise SiteloreError(f"{path}: a line is longer than {MAX_LINE_BYTES >> 20} MB")
            yield _decoded(block)


def _decoded(block: bytes) -> str:
    """Detection costs more than all the rest, and UTF-8 does not need it."""
    try:
        return block.decode("utf-8-sig")
    except UnicodeDecodeError:
        return bytes_to_str(block, "utf-8", errors="replace", fallback_encodings=[guess_encoding(block)])


def is_binary(text: str) -> bool:
    """A stray NUL or two, as a database leaves in its exports, do not count."""
    return text.count("\0") > 2


def encoding_advice(quoted: str) -> str:
    """For a message that quotes a file: a few words are too little to tell a legacy encoding by."""
    return "; if the letters look wrong, save the file as UTF-8" if _UNUSUAL.search(quoted) else ""
