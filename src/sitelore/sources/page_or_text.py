"""Reads one file, or standard input, that may be a page or a plain text."""

import sys
from pathlib import Path

from sitelore.document import decode, parse
from sitelore.model.document import Document
from sitelore.model.errors import SiteloreError
from sitelore.model.page import MAX_PAGE_BYTES, Page
from sitelore.sources.bodies import is_html, looks_like_html
from sitelore.sources.compressed import open_unpacked
from sitelore.sources.text import is_binary


def read_page_or_text(path: Path | None) -> Document | str:
    if path:
        with open_unpacked(path) as file:
            data = file.read(MAX_PAGE_BYTES + 1)
    else:
        data = sys.stdin.buffer.read(MAX_PAGE_BYTES + 1)
    name = str(path or "standard input")
    if len(data) > MAX_PAGE_BYTES:
        raise SiteloreError(f"{name}: over {MAX_PAGE_BYTES >> 20} MB; give one page or text at a time")
    is_other_format = not is_html("text/html", data)  # it knows PDF and the like by their start
    if looks_like_html(data) or (name.lower().endswith((".html", ".htm")) and not is_other_format):
        return parse(Page("file:///", data))
    if is_other_format or is_binary(text := decode(data)):
        raise SiteloreError(f"{name}: neither HTML nor plain text")
    return text
