"""Reads one saved page, and what it tells of where it was saved from."""

import os
import re
from collections.abc import Iterator
from email import message_from_bytes
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from sitelore.document import parse
from sitelore.document.urls import site_key
from sitelore.model.errors import SiteloreError
from sitelore.model.page import MAX_PAGE_BYTES, Page, Record, Script, Skip
from sitelore.sources import bodies
from sitelore.sources.archives import printable, read_archive, recognise
from sitelore.sources.responses import NOT_HTML, TOO_LARGE, WEB_SCHEMES, Wanted, is_script

# As Chrome, Internet Explorer and SingleFile note it.
_SAVED_FROM = re.compile(rb"(?:saved from url=\(\d+\)|SingleFile\s+url: )(https?://\S+)")
# HTTrack leaves this in the place of a URL that redirected.
_MOVED = re.compile(
    rb"""<title>Page has moved</title>.*?content="0; *URL=([^"]+)""", re.IGNORECASE | re.DOTALL
)
_SMALL = 4096
_MAX_MHTML_BYTES = 200 << 20  # it holds the pictures too
_PARTS_FOLDER = re.compile(r"(.+)[._-](\w+)")


def read_saved(path: Path, url: str, site: str, root: Path) -> Iterator[Record]:
    """`url` and `site` are what its place in the folder `root` makes it."""
    origin = printable(path)
    try:
        if not path.is_file():  # a broken link, or a pipe that would never end
            raise FileNotFoundError
        with path.open("rb") as file:
            kind, status = recognise(file), os.fstat(file.fileno())
            if kind == "html":
                html = bodies.unpack(file.read(min(status.st_size, MAX_PAGE_BYTES + 1)), "", MAX_PAGE_BYTES)
                if len(html) < _SMALL and (moved := _MOVED.search(html)):
                    yield _moved_page(path.parent / unquote(moved[1].decode("latin-1")), url, site, root)
                else:
                    yield Page(url, html, int(status.st_mtime), origin, site)
            elif kind == "mhtml":
                yield _single_file(file.read(_MAX_MHTML_BYTES), int(status.st_mtime), origin)
            elif kind and kind != "saved sites":
                yield from read_archive(file, origin, wanted=Wanted(script_bodies=True))
            else:
                yield Script(url, 0, origin, site=site) if is_script(url) else Skip(NOT_HTML, origin)
    except bodies.BodyTooLargeError:
        yield Skip(TOO_LARGE, origin, damaged=True)
    except (OSError, bodies.DamagedBodyError):
        yield Skip("unreadable file", origin, damaged=True)


def saved_from(html: bytes) -> str:
    """The URL that a browser noted in the page, or ""."""
    noted = _SAVED_FROM.search(html, 0, _SMALL)
    return noted[1].decode(errors="replace").removesuffix("-->") if noted else ""


def canonical_url(page: Page) -> str:
    try:
        url = parse(page, find_hidden=False).declared.canonical
    except SiteloreError:  # reading it will say why
        return ""
    return url if url.lower().startswith(WEB_SCHEMES) and site_key(url) else ""


def is_named_by_its_title(path: Path, page: Page) -> bool:
    """As a browser names a page that it saves. A site's own files seldom have a space in their names."""
    if " " not in path.stem:
        return False
    try:
        title = parse(page, find_hidden=False).declared.title
    except SiteloreError:
        return False
    name, title = ("".join(filter(str.isalnum, normalize("NFC", each))) for each in (path.stem, title))
    return bool(name) and title.startswith(name)


def page_of_parts(folder: Path) -> Path | None:
    """The page whose pictures, scripts and frames a browser saved here. The frames are other people's.

    The folder has the page's name and a word for "files" in the browser's language.
    """
    if not (match := _PARTS_FOLDER.fullmatch(folder.name)):
        return None
    for page in (folder.with_name(match[1] + ending) for ending in (".html", ".htm")):
        if os.path.isfile(page) and (match[2] == "files" or _embeds(page, folder.name)):  # noqa: PTH113
            return page
    return None


def _embeds(page: Path, folder: str) -> bool:
    try:
        sources = re.findall(rb"""src=["'](?:\./)?([^/"']+)/""", page.read_bytes())
    except OSError:
        return False
    return any(unquote(source.decode(errors="replace")) == folder for source in set(sources))


def _moved_page(target: Path, url: str, site: str, root: Path) -> Record:
    """The page that the stub leads to stands in its place."""
    target = Path(os.path.normpath(target))
    if target.is_relative_to(root) and target.is_file() and target.stat().st_size <= MAX_PAGE_BYTES:
        html = target.read_bytes()
        if bodies.looks_like_html(html) and not _MOVED.search(html, 0, _SMALL):
            return Page(url, html, int(target.stat().st_mtime), printable(target), site)
    return Skip("redirect", printable(target))


def _single_file(data: bytes, modified: int, origin: str) -> Record:
    """MHTML: the page is the first part, and the others are its pictures and frames."""
    message = message_from_bytes(data)
    part = next((each for each in message.walk() if each.get_content_type() == "text/html"), None)
    if part is None or not isinstance(html := part.get_payload(decode=True), bytes):
        return Skip(NOT_HTML, origin)
    if len(html) > MAX_PAGE_BYTES:
        return Skip(TOO_LARGE, origin, damaged=True)
    url = "".join(str(part["Content-Location"] or message["Snapshot-Content-Location"] or "").split())
    captured = mktime_tz(date) if (date := parsedate_tz(str(message["Date"] or ""))) else modified
    if url.lower().startswith(WEB_SCHEMES):
        return Page(printable(url), html, captured, f"{origin}#0")
    return Page("file:///", html, captured, f"{origin}#0", site=origin)
