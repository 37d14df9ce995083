"""Reads saved pages: one file, a folder that is one site, or a folder of hosts as `wget -r` leaves it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from unicodedata import normalize
from urllib.parse import quote
from zlib import crc32

from msgspec.structs import replace

from sitelore.document.urls import page_key, site_key
from sitelore.model.page import Page, Record, Script, Skip, Snapshot
from sitelore.sources.archives import is_folder, printable
from sitelore.sources.bundles import unpack_bundle
from sitelore.sources.hosts import looks_like_host
from sitelore.sources.origins import is_in_an_archive
from sitelore.sources.ranges import read_bodies
from sitelore.sources.responses import is_script
from sitelore.sources.saved_pages import (
    canonical_url,
    is_named_by_its_title,
    page_of_parts,
    read_saved,
    saved_from,
)

_HOME_FILE = re.compile(r"(?:index|default)\.(?:s?html?|php|aspx?|jsp)(?:\.html)?(?:\.gz)?", re.IGNORECASE)
# What wget does to names: "@" for "?" on Windows, and ".html" after a script or a query with -E.
_WINDOWS_QUERY = re.compile(r"(\.(?:html?|php|aspx?|jsp))@")
_ADDED_ENDING = re.compile(r"(\.(?:php|aspx?|jsp)|\?.*)\.html$")
_PAGES_LOOKED_AT = 20
_HTTRACK_CACHE = "hts-cache"  # HTTrack puts an index page of its own beside the host folders


class _Tree(NamedTuple):
    root: Path
    base: str  # the URL that it stands for
    site: str = ""  # where that has no host


def read_file(path: Path) -> Iterator[Record]:
    """A lone page is named by the URL that it was saved from, else by its canonical URL.

    Without either it is a site of its own, named by its path.
    """
    for record in read_saved(path, path.resolve().as_uri(), printable(path.resolve()), path.parent):
        if isinstance(record, Page) and not is_in_an_archive(record.origin):
            if url := saved_from(record.html):
                record = replace(record, url=url, site="", key=page_key(url))
            elif url := canonical_url(record):
                record = replace(record, url=url, site="", key=_key_of_a_claim(url, path))
            else:
                record = replace(record, key="")
            listed = frozenset([(record.key or "", crc32(record.html))])
            yield Snapshot(_site_of(record), (record.origin,), record.captured, listed, is_whole_site=False)
            for folder in (path.with_name(path.stem + ending) for ending in ("_files", ".files")):
                yield from _scripts_in(
                    folder, f"file:///{quote(os.fsencode(folder.name))}/", _site_of(record)
                )
        yield record


def read_bundle(file: IO[bytes], name: str) -> Iterator[Record]:
    """A ZIP or tar file, as the folder that it holds. Its files are named as if it were that folder."""
    with TemporaryDirectory(prefix="sitelore-") as scratch:
        folder = root = unpack_bundle(file, name, Path(scratch).resolve())
        while len(inside := list(folder.iterdir())) == 1 and inside[0].is_dir():
            folder = inside[0]

        def renamed(path: str) -> str:
            return path.replace(printable(root), name, 1)

        for record in read_folder(folder):
            if isinstance(record, Script) and record.body is None:
                body = next(read_bodies([record.origin]))
                record = replace(record, body=body if isinstance(body, bytes) else None)
            if isinstance(record, Snapshot):
                record = replace(record, site=renamed(record.site), paths=tuple(map(renamed, record.paths)))
            elif isinstance(record, Page | Script):
                record = replace(record, site=renamed(record.site), origin=renamed(record.origin))
                record = replace(record, url=record.url.replace(root.as_uri(), "file://", 1))
            elif isinstance(record, Skip):
                record = replace(record, origin=renamed(record.origin))
            yield record


def read_folder(folder: Path) -> Iterator[Record]:
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError:
        yield Skip("unreadable folder", printable(folder), damaged=True)
        return
    home = next((entry for entry in entries if _HOME_FILE.fullmatch(entry.name)), None)
    is_mirror = is_folder(str(folder / _HTTRACK_CACHE))
    hosts = [
        entry for entry in entries if _host(entry) and is_folder(str(entry)) and not page_of_parts(entry)
    ]
    if not (hosts and (is_mirror or _holds_hosts(folder, home, hosts))) and not _holds_lone_pages(
        folder, entries
    ):
        yield from _read_site(folder, home)
        return
    twins = defaultdict(list)  # wget leaves a folder for "www." beside the one without
    for entry in entries:
        if entry in hosts:
            twins[site_key(_host(entry))].append(_Tree(entry, f"https://{_host(entry)}/"))
        elif not (is_mirror or os.path.islink(entry) or page_of_parts(entry)):  # noqa: PTH114
            yield from read_folder(entry) if is_folder(str(entry)) else read_file(entry)
    for trees in twins.values():
        yield from _read_trees(trees)


def _holds_hosts(folder: Path, home: Path | None, hosts: list[Path]) -> bool:
    """A site has folders with dots in their names too ("jquery.fancybox"), but it has a home page."""
    own = site_key(_host(folder))
    return not home and (not own or any(site_key(_host(host)) == own for host in hosts))


def _holds_lone_pages(folder: Path, entries: list[Path]) -> bool:
    """Whether its pages were saved one by one in a browser, and so may be anybody's."""
    if _host(folder):
        return False
    pages = [entry for entry in entries if entry.suffix.lower() in (".html", ".htm")][:_PAGES_LOOKED_AT]
    with_parts = set(map(page_of_parts, entries))
    has_home = any(_HOME_FILE.fullmatch(entry.name) for entry in entries)
    marked, titled, sites = 0, 0, set()
    for path in pages:
        if isinstance(page := next(read_saved(path, "file:///", "", folder), None), Page):
            marked += path in with_parts or bool(saved_from(page.html))
            titled += not has_home and is_named_by_its_title(path, page)
            sites.add("" if has_home or len(pages) < 2 else site_key(canonical_url(page)))
    return marked > has_home or titled > 1 or len(sites - {""}) > 1


def _scripts_in(folder: Path, base: str, site: str) -> Iterator[Script]:
    for name in sorted(os.listdir(folder)) if is_folder(str(folder)) and os.access(folder, os.R_OK) else ():  # noqa: PTH208
        if is_script(name):
            yield Script(base + quote(os.fsencode(name)), 0, printable(folder / name), site=site)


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
    files = [(path, url, tree) for tree in trees for path, url in _files(tree, failures)]
    listed: defaultdict[str, set[tuple[str, int | None]]] = defaultdict(set)
    times: defaultdict[str, int] = defaultdict(int)
    for path, url, tree in files:
        for record in islice(read_saved(path, url, tree.site, tree.root), 1):
            if isinstance(record, Page) and not is_in_an_archive(record.origin):
                listed[name := _site_of(record)].add((page_key(url), crc32(record.html)))
                times[name] = max(times[name], record.captured)
            elif isinstance(record, Skip) and record.damaged:
                listed[tree.site or site_key(url)].add((page_key(url), None))
    roots = tuple(printable(tree.root) for tree in trees)
    for name, time in times.items():
        if not failures:  # what could not be listed must not pass for gone
            yield Snapshot(name, roots, time, frozenset(listed[name]), is_whole_site=True)
    for path, url, tree in files:
        for record in read_saved(path, url, tree.site, tree.root):
            if isinstance(record, Page) and not is_in_an_archive(record.origin):
                record = replace(record, captured=times.get(_site_of(record), record.captured))
            yield record
    yield from (Skip("unreadable folder", printable(error.filename), damaged=True) for error in failures)


def _files(tree: _Tree, failures: list[OSError]) -> Iterator[tuple[Path, str]]:
    for parent, folders, files in os.walk(tree.root, onerror=failures.append):
        in_parts = Path(parent) != tree.root and page_of_parts(Path(parent))
        folders[:] = sorted(each for each in folders if not (each.startswith(".") or in_parts))
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(tree.root).parts)
        for name in sorted(files):
            if not name.startswith(".") and not name.endswith(".orig") and (is_script(name) or not in_parts):
                yield Path(parent, name), tree.base + _url_path(prefix + name)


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


def _url_path(relative: str) -> str:
    relative = _ADDED_ENDING.sub(r"\1", _WINDOWS_QUERY.sub(r"\1?", relative.removesuffix(".gz")))
    return quote(os.fsencode(relative), safe="/?=&%+,;:@~")
