"""Inputs that stand for many: patterns, folders of archives, and lists such as `warc.paths.gz`."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sitelore.model.errors import SiteloreError
from sitelore.sources.archives import (
    is_folder,
    is_named_as_archive,
    is_named_as_data,
    is_url,
    open_input,
    recognise,
)
from sitelore.sources.hosts import looks_like_site
from sitelore.sources.responses import WEB_SCHEMES

_COMMON_CRAWL = "https://data.commoncrawl.org/"
_COMMON_CRAWL_ROOTS = ("crawl-data", "cc-index")
_BESIDE_THE_INDEXES = ("/cluster.idx", "/metadata.yaml")  # in Common Crawl's list of them
_LIST_NAME = re.compile(r"\.paths(?:\.gz)?(?:\?|$)", re.IGNORECASE)
_MOST_LIST_BYTES = 64 << 20


def is_group(name: str) -> bool:
    """Whether the name is that of a list, a pattern or a folder at a URL."""
    return bool(_LIST_NAME.search(name)) or _is_pattern(name) or _is_remote_folder(name)


def expand(names: Iterable[str]) -> list[str]:
    """Every archive, page and folder of pages that the names stand for, once, by URL or absolute path.

    A page's origin is made of this name, so it must mean the same in any process.
    """
    found = (member for name in names for member in _members(name))
    return list(
        dict.fromkeys(name if is_url(name) or name == "-" else str(Path(name).absolute()) for name in found)
    )


def _members(name: str) -> list[str]:
    if _is_pattern(name):
        if not (matches := _matches(name)):
            raise SiteloreError(f"{name}: no file matches")
        return [member for match in matches for member in _plain_members(match)]
    if _is_remote_folder(name):
        if not (matches := list(filter(is_named_as_archive, _matches(f"{name}**")))):
            raise SiteloreError(f"{name}: no WARC, ARC or WACZ file is there")
        return matches
    return _plain_members(name)


def _plain_members(name: str) -> list[str]:
    if is_folder(name):
        return _only_archives(name) or [name]
    return _listed(name) if _LIST_NAME.search(name) else [name]


def _is_web(name: str) -> bool:
    return name.lower().startswith(WEB_SCHEMES)


def _is_pattern(name: str) -> bool:
    if _is_web(name):  # any other URL with a star in it is a page's
        return "*" in name.partition("?")[0] and is_named_as_data(name)
    is_site = looks_like_site(name) and not os.path.lexists(name.partition("/")[0])  # "example.ru/?id=1"
    return bool(re.search(r"[*?\[]", name)) and not is_site and not os.path.lexists(name)


def _is_remote_folder(name: str) -> bool:
    return is_url(name) and not _is_web(name) and name.endswith("/")


def _matches(pattern: str) -> list[str]:
    if not is_url(pattern):
        return sorted(glob.glob(os.path.expanduser(pattern), recursive=True))  # noqa: PTH111, PTH207
    from sitelore.sources.remote import locate, persistently

    system, path = locate(pattern)
    start = pattern.removesuffix(path) if pattern.endswith(path) else pattern.partition("://")[0] + "://"
    found = persistently(pattern, lambda: system.glob(path, detail=True))
    return sorted(start + each for each, about in found.items() if about["type"] == "file")


def _only_archives(folder: str) -> list[str]:
    """The archives in a folder. None if it holds saved pages too, since those are read as a tree."""
    archives: list[str] = []
    failures: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=failures.append):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        for path in (Path(parent, each) for each in sorted(files) if not each.startswith(".")):
            try:
                if not path.is_file():
                    return []
                with path.open("rb") as file:
                    kind = recognise(file)
            except OSError:  # reading the tree will count it
                return []
            if kind in ("html", "mhtml"):
                return []
            if kind or is_named_as_archive(path.name):
                archives.append(str(path))
    return [] if failures else archives


def _listed(name: str) -> list[str]:
    lines = [line for line in map(str.strip, _lines(name)) if line and not line.startswith("#")]
    if not lines:
        raise SiteloreError(f"{name}: the list is empty")
    return [beside(name, line) for line in lines if not line.endswith(_BESIDE_THE_INDEXES)]


def beside(listing: str, path: str) -> str:
    """What a path in a list, or in an index, stands for."""
    if not is_url(listing):
        return (
            path
            if is_url(path) or Path(path).is_absolute()
            else _root(listing, path.partition("/")[0]) + path
        )
    # Someone else's list must not send a scan to another host, or to this machine's files.
    host = "/".join(listing.split("/")[:3]) + "/"
    if is_url(path) and not path.startswith(host):
        raise SiteloreError(
            f"{listing}: names {path}, which is elsewhere; to allow that, scan a copy of the list"
        )
    return path if is_url(path) else _root(listing, path.partition("/")[0]) + path.lstrip("/")


def _root(listing: str, top: str) -> str:
    """Where the paths that begin with the folder `top` start from.

    Common Crawl's start at the root of the collection, in which a list lies under one of two folders.
    pywb keeps a collection's archives in a folder beside that of its indexes.
    """
    place = listing.partition("?")[0] if is_url(listing) else Path(listing).absolute().as_posix()
    folder = place.rpartition("/")[0] + "/"
    if not is_url(listing) and os.path.lexists(folder + top):
        return folder
    if not is_url(listing) and os.path.lexists(f"{folder}../archive/{top}"):
        return os.path.normpath(f"{folder}../archive") + "/"
    for own in _COMMON_CRAWL_ROOTS if top in _COMMON_CRAWL_ROOTS else (top,):
        above, found, _ = folder.rpartition(f"/{own}/")
        is_there = is_url(listing) or own == top or os.path.lexists(f"{above}/{top}")
        if top and found and is_there and not above.endswith(":/"):
            return above + "/"
    return _COMMON_CRAWL if top in _COMMON_CRAWL_ROOTS and not is_url(listing) else folder


def _lines(name: str) -> Iterator[str]:
    from sitelore.sources.text import read_blocks

    with TemporaryDirectory() as folder, open_input(name) as file:
        copy = Path(folder, "list")
        size = copy.write_bytes(file.read(_MOST_LIST_BYTES + 1))
        unpacked = 0
        try:
            for block in read_blocks(copy):
                if max(size, unpacked := unpacked + len(block)) > _MOST_LIST_BYTES:
                    raise SiteloreError(f"{name}: a list may have {_MOST_LIST_BYTES >> 20} MB at most")
                yield from block.lstrip("\ufeff").splitlines()
        except SiteloreError as error:
            raise SiteloreError(str(error).replace(str(copy), name)) from error
