"""Reads saved pages: one file, a folder that is one site, or a folder of hosts as `wget -r` leaves it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote

from msgspec.structs import replace

from sitelore.document import parse
from sitelore.document.urls import site_key
from sitelore.model.page import MAX_PAGE_BYTES, Page, Record, Skip
from sitelore.sources import bodies
from sitelore.sources.archives import printable, read_archive, recognise
from sitelore.sources.hosts import looks_like_host
from sitelore.sources.responses import NOT_HTML, TOO_LARGE, WEB_SCHEMES

_HOME_FILE = re.compile(r"(?:index|default)\.(?:s?html?|php|aspx?|jsp)(?:\.html)?(?:\.gz)?", re.IGNORECASE)
# What wget does to names: "@" for "?" on Windows, and ".html" after a script or a query with -E.
_WINDOWS_QUERY = re.compile(r"(\.(?:html?|php|aspx?|jsp))@")
_ADDED_ENDING = re.compile(r"(\.(?:php|aspx?|jsp)|\?.*)\.html$")
_HTTRACK_CACHE = "hts-cache"  # HTTrack puts an index page of its own beside the host folders


def read_file(path: Path) -> Iterator[Record]:
    """A lone page is named by its canonical URL, else by its path."""
    for record in _read(path, path.resolve().as_uri(), printable(path.resolve())):
        if isinstance(record, Page) and record.site and (canonical := _canonical(record)):
            yield replace(record, url=canonical, site="")
        else:
            yield record


def read_folder(folder: Path) -> Iterator[Record]:
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError:
        yield Skip("unreadable folder", printable(folder), damaged=True)
        return
    home = next((entry for entry in entries if _HOME_FILE.fullmatch(entry.name)), None)
    is_mirror = (folder / _HTTRACK_CACHE).is_dir()
    hosts = [entry for entry in entries if _host(entry) and entry.is_dir()]
    if not hosts or not (is_mirror or _holds_hosts(folder, home, hosts)):
        yield from _read_site(folder, home)
        return
    for entry in entries:
        if entry in hosts:
            yield from _read_tree(entry, f"https://{_host(entry)}/")
        elif not (is_mirror or entry.is_symlink() or _is_page_parts(entry)):
            yield from read_folder(entry) if entry.is_dir() else read_file(entry)


def _holds_hosts(folder: Path, home: Path | None, hosts: list[Path]) -> bool:
    """A site has folders with dots in their names too ("jquery.fancybox"), but it has a home page."""
    own = site_key(_host(folder))
    return not home and (not own or any(site_key(_host(host)) == own for host in hosts))


def _read_site(folder: Path, home: Path | None) -> Iterator[Record]:
    first = next(read_file(home), None) if home and not _host(folder) else None
    if host := _host(folder) or (site_key(first.url) if isinstance(first, Page) and not first.site else ""):
        return _read_tree(folder, f"https://{host}/")
    # The folder stands for the root, so that its index file is the home page and "/about" leads somewhere.
    return _read_tree(folder, "file:///", site=printable(folder.resolve()))


def _read_tree(root: Path, base: str, site: str = "") -> Iterator[Record]:
    failures: list[OSError] = []
    for parent, folders, files in os.walk(root, onerror=failures.append):
        folders[:] = sorted(
            f for f in folders if not f.startswith(".") and not _is_page_parts(Path(parent, f))
        )
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(root).parts)
        for name in sorted(files):
            if not name.startswith(".") and not name.endswith(".orig"):
                yield from _read(Path(parent, name), base + _url_path(prefix + name), site)
    yield from (Skip("unreadable folder", printable(error.filename), damaged=True) for error in failures)


def _read(path: Path, url: str, site: str) -> Iterator[Record]:
    origin = printable(path)
    try:
        if not path.is_file():  # a broken link, or a pipe that would never end
            raise FileNotFoundError
        with path.open("rb") as file:
            kind = recognise(file)
            if kind == "html":
                status = os.fstat(file.fileno())
                html = bodies.unpack(file.read(min(status.st_size, MAX_PAGE_BYTES + 1)), "", MAX_PAGE_BYTES)
                yield Page(url, html, int(status.st_mtime), origin, site)
            elif kind:
                yield from read_archive(file, origin)
            else:
                yield Skip(NOT_HTML, origin)
    except bodies.BodyTooLargeError:
        yield Skip(TOO_LARGE, origin, damaged=True)
    except (OSError, bodies.DamagedBodyError):
        yield Skip("unreadable file", origin, damaged=True)


def _canonical(page: Page) -> str:
    url = parse(page).declared.canonical
    return url if url.lower().startswith(WEB_SCHEMES) and site_key(url) else ""


def _host(folder: Path) -> str:
    name = printable(Path(os.path.normpath(folder.absolute())).name)
    name = normalize("NFC", name).replace("+", ":")  # macOS splits "й" in two; wget's port on Windows
    return name if looks_like_host(name) else ""


def _is_page_parts(folder: Path) -> bool:
    """Whether a browser saved a page's images and frames here. The frames are other people's."""
    page = folder.name.removesuffix("_files")
    return page != folder.name and any(folder.with_name(page + end).exists() for end in (".html", ".htm"))


def _url_path(relative: str) -> str:
    relative = _ADDED_ENDING.sub(r"\1", _WINDOWS_QUERY.sub(r"\1?", relative.removesuffix(".gz")))
    return quote(os.fsencode(relative), safe="/?=&%+,;:@~")
