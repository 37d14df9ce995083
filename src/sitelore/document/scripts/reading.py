"""Gathers the lines, the links and the further files that a page's scripts hold."""

from collections.abc import Iterable
from hashlib import blake2b
from zlib import crc32

from resiliparse.parse.html import ElementNode

from sitelore.document.encoding import decode
from sitelore.document.links import absolute
from sitelore.document.scripts import embedded, files
from sitelore.document.scripts.text import Found, find_text
from sitelore.model.document import Block, Scripted, Zone
from sitelore.model.page import Page
from sitelore.packs import COMMON_LANGUAGE

_MAX_FILE_BYTES = 12 * 2**20  # of all of a page's files
_MAX_TEXT = 100_000
_SHORT_LINE = 200
_REMEMBERED = 200

_read_files: dict[bytes, Found] = {}  # a page is read again as its files come, and pages share them


def read_settings(scripts: Iterable[ElementNode], shown: str) -> Scripted:
    """Only the addresses that keys name."""
    scripted = Scripted()
    for source, code in embedded.inline_code(scripts):
        found = find_text(code)
        scripted.lines |= _blocks(found, source, (line for line in found.addresses if line not in shown))
    return scripted


def read_app(page: Page, root: ElementNode, base: str, shown: str, hrefs: list[str]) -> Scripted:
    """All the text of a page that its scripts draw. `hrefs` are the files that its tags load."""
    urls = [url for href in hrefs if (url := absolute(base, href))]
    inline = embedded.inline_code(root.query_selector_all(embedded.HOLDERS)[:])
    sources = [(name, base, find_text(code)) for name, code in inline]
    sources += [(url, url, _read_file(url, data)) for url, data in page.files]
    language = (root.getattr("lang") or COMMON_LANGUAGE)[:2]
    lines, links = dict[str, Block](), []
    named = urls[::-1]  # libraries are loaded before the code that uses them
    for source, holder, found in sources:
        new = (line for line in found.lines if line not in lines and line not in shown)
        lines |= _blocks(found, source, new)
        links += found.links
        named += [files.resolve(name, holder, base, urls, language) for name in found.files]
    if sum(len(data) for _, data in page.files) >= _MAX_FILE_BYTES:
        named = []
    return Scripted(_within_limit(lines), links, files.worth_reading(named, page))


def _blocks(found: Found, source: str, lines: Iterable[str]) -> dict[str, Block]:
    looks = {line: found.looks.get(line, (Zone.MAIN, 0)) for line in lines}
    return {line: Block(crc32(line.encode()), *each, source=source) for line, each in looks.items()}


def _read_file(url: str, data: bytes) -> Found:
    digest = blake2b(url.encode(errors="replace") + data).digest()
    if not (found := _read_files.get(digest)):
        code = decode(data).strip()
        if code.startswith("<"):  # a server answers with a page for a file that it lacks
            return Found()
        found = find_text(embedded.as_plain_code(code, url))
        found.files += files.assembled_names(code)
        if len(_read_files) >= _REMEMBERED:
            _read_files.clear()
        _read_files[digest] = found
    return found


def _within_limit(lines: dict[str, Block]) -> dict[str, Block]:
    """Too long a text loses its prose first, since addresses and phones are short and have digits."""
    if sum(map(len, lines)) <= _MAX_TEXT:
        return lines
    kept, left = set(), _MAX_TEXT
    for line in sorted(lines, key=lambda line: len(line) > _SHORT_LINE or not any(map(str.isdigit, line))):
        if (left := left - len(line)) < 0:
            break
        kept.add(line)
    return {line: block for line, block in lines.items() if line in kept}
