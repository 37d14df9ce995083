"""Reads saved pages: one file, a folder that is one site, or a folder of hosts as `wget -r` leaves it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote
from zlib import crc32

from msgspec.structs import replace

from sitelore.document import parse
from sitelore.document.urls import page_key, site_key
from sitelore.model.page import MAX_PAGE_BYTES, Page, Record, Script, Skip, Snapshot
from sitelore.sources import bodies
from sitelore.sources.archives import printable, read_archive, recognise
from sitelore.sources.hosts import looks_like_host
from sitelore.sources.responses import NOT_HTML, TOO_LARGE, WEB_SCHEMES, Wanted, is_script

_HOME_FILE = re.compile(r"(?:index|default)\.(?:s?html?|php|aspx?|jsp)(?:\.html)?(?:\.gz)?", re.IGNORECASE)
# What wget does to names: "@" for "?" on Windows, and ".html" after a script or a query with -E.
_WINDOWS_QUERY = re.compile(r"(\.(?:html?|php|aspx?|jsp))@")
_ADDED_ENDING = re.compile(r"(\.(?:php|aspx?|jsp)|\?.*)\.html$")
_HTTRACK_CACHE = "hts-cache"  # HTTrack puts an index page of its own beside the host folders


class _Tree(NamedTuple):
    root: Path
    base: str  # the URL that it stands for
    site: str = ""  # where that has no host


def read_file(path: Path) -> Iterator[Record]:
    """A lone page is named by its canonical URL. Without one it is a site of its own, named by its path."""
    for record in _read(path, path.resolve().as_uri(), printable(path.resolve())):
        if isinstance(record, Page) and record.site:
            canonical = _canonical(record)
            record = replace(record, key="")
            if canonical:
                record = replace(record, url=canonical, site="", key=_key_of_a_claim(canonical, path))
            listed = frozenset([(record.key or "", crc32(record.html))])
            yield Snapshot(_site_of(record), (record.origin,), record.captured, listed, is_whole_site=False)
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
    twins = defaultdict(list)  # wget leaves a folder for "www." beside the one without
    for entry in entries:
        if entry in hosts:
            twins[site_key(_host(entry))].append(_Tree(entry, f"https://{_host(entry)}/"))
        elif not (is_mirror or entry.is_symlink() or _is_page_parts(entry)):
            yield from read_folder(entry) if entry.is_dir() else read_file(entry)
    for trees in twins.values():
        yield from _read_trees(trees)


def _holds_hosts(folder: Path, home: Path | None, hosts: list[Path]) -> bool:
    """A site has folders with dots in their names too ("jquery.fancybox"), but it has a home page."""
    own = site_key(_host(folder))
    return not home and (not own or any(site_key(_host(host)) == own for host in hosts))


def _read_site(folder: Path, home: Path | None) -> Iterator[Record]:
    found = read_file(home) if home and not _host(folder) else ()
    named = next((site_key(page.url) for page in found if isinstance(page, Page) and not page.site), "")
    if host := _host(folder) or named:
        return _read_trees([_Tree(folder, f"https://{host}/")])
    # The folder stands for the root, so that its index file is the home page and "/about" leads somewhere.
    return _read_trees([_Tree(folder, "file:///", printable(folder.resolve()))])


def _read_trees(trees: list[_Tree]) -> Iterator[Record]:
    """The files are read twice: first to learn their date and what has changed, then for their pages."""
    failures: list[OSError] = []
    files = [(path, url, tree.site) for tree in trees for path, url in _files(tree, failures)]
    listed: defaultdict[str, set[tuple[str, int | None]]] = defaultdict(set)
    times: defaultdict[str, int] = defaultdict(int)
    for path, url, site in files:
        for record in islice(_read(path, url, site), 1):
            if isinstance(record, Page) and record.origin == printable(path):
                listed[name := _site_of(record)].add((page_key(url), crc32(record.html)))
                times[name] = max(times[name], record.captured)
            elif isinstance(record, Skip) and record.damaged:
                listed[site or site_key(url)].add((page_key(url), None))
    roots = tuple(printable(tree.root) for tree in trees)
    for name, time in times.items():
        if not failures:  # what could not be listed must not pass for gone
            yield Snapshot(name, roots, time, frozenset(listed[name]), is_whole_site=True)
    for path, url, site in files:
        for record in _read(path, url, site):
            if isinstance(record, Page) and record.origin == printable(path):
                record = replace(record, captured=times.get(_site_of(record), record.captured))
            yield record
    yield from (Skip("unreadable folder", printable(error.filename), damaged=True) for error in failures)


def _files(tree: _Tree, failures: list[OSError]) -> Iterator[tuple[Path, str]]:
    for parent, folders, files in os.walk(tree.root, onerror=failures.append):
        folders[:] = sorted(
            f for f in folders if not f.startswith(".") and not _is_page_parts(Path(parent, f))
        )
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(tree.root).parts)
        for name in sorted(files):
            if not name.startswith(".") and not name.endswith(".orig"):
                yield Path(parent, name), tree.base + _url_path(prefix + name)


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
                yield from read_archive(file, origin, wanted=Wanted(script_bodies=True))
            elif is_script(url):
                yield Script(url, 0, origin, site=site)
            else:
                yield Skip(NOT_HTML, origin)
    except bodies.BodyTooLargeError:
        yield Skip(TOO_LARGE, origin, damaged=True)
    except (OSError, bodies.DamagedBodyError):
        yield Skip("unreadable file", origin, damaged=True)


def _canonical(page: Page) -> str:
    url = parse(page).declared.canonical
    return url if url.lower().startswith(WEB_SCHEMES) and site_key(url) else ""


def _key_of_a_claim(canonical: str, path: Path) -> str:
    """Templates give many pages one canonical URL, so a file's name is kept unless it bears the URL out."""
    key, name = page_key(canonical), printable(path.name)
    stem = key.rpartition("/")[2].partition(".")[0]
    return key if _HOME_FILE.fullmatch(name) or name.partition(".")[0] == stem else f"{key}#{name}"


def _site_of(page: Page) -> str:
    return page.site or site_key(page.url)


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
