"""Opens web archives, here or at a URL, and knows them by their first bytes."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal, cast

import zstandard

from sitelore.model.errors import SiteloreError
from sitelore.model.page import Record, Skip
from sitelore.sources.bodies import GZIP, HEAD_BYTES, inflate, looks_like_html
from sitelore.sources.compressed import ZIP, ZIP_DAMAGE, unpacked
from sitelore.sources.responses import DAMAGED, EVERY_PAGE, Wanted
from sitelore.sources.warc import (
    ZSTANDARD,
    holds_only_metadata,
    open_zstandard,
    read_warc,
    read_zstandard_warc,
)

Kind = Literal["warc", "warc.zst", "arc", "wacz", "html", "mhtml", "saved sites"]

_PACKED_TAPES = (b"BZh", b"\xfd7zXZ", *ZSTANDARD)  # as a tar file may be, besides gzip
_URL = re.compile(r"[a-zA-Z][\w+.-]+://")
_ARCHIVE_NAME = re.compile(r"\.(?:w?arc|wacz|wet|wat)(?:\.gz|\.zst)?(?:\?|$)", re.IGNORECASE)
_INDEX_OR_TABLE_NAME = re.compile(
    r"(?:\.(?:cdxj?|jsonl|parquet)|/cdx-\d+)(?:\.gz|\.zst)?(?:\?|$)", re.IGNORECASE
)
_PAGE_NAME = re.compile(r"\.(?:[sxm]?html?|mht|php|aspx?)$", re.IGNORECASE)
_MHTML = re.compile(
    rb"\A[\w-]+:.*?^Content-Type: *multipart/related", re.IGNORECASE | re.MULTILINE | re.DOTALL
)


def is_url(name: str) -> bool:
    return bool(_URL.match(name))


def is_folder(name: str) -> bool:
    return not is_url(name) and os.path.isdir(name)  # noqa: PTH112 (Path raises on a long name)


def is_named_as_archive(name: str) -> bool:
    """For where the content is not at hand: a URL, a member of a ZIP file."""
    return bool(_ARCHIVE_NAME.search(name))


def is_named_as_data(name: str) -> bool:
    """Whether it is an archive, an index of archives or a table of pages, as far as its name tells."""
    return bool(_ARCHIVE_NAME.search(name) or _INDEX_OR_TABLE_NAME.search(name))


def printable(name: Path | str) -> str:
    """A name in a legacy encoding reaches Python with surrogates, which nothing can store."""
    return str(name).encode(errors="surrogateescape").decode(errors="backslashreplace")


@contextmanager
def open_input(name: str, *, block: int | None = None, end: int | None = None) -> Iterator[IO[bytes]]:
    """A seekable file, by its path or its fsspec URL. A failure to read becomes a one-line error.

    At a URL, `block` is the least to fetch at a time, and with `end` its size need not be asked for.
    """
    if is_url(name):
        from sitelore.sources.remote import RemoteFile

        with RemoteFile(name, block, end) as remote:
            yield cast(IO[bytes], remote)
            if remote.failure:
                raise remote.failure
        return
    try:
        with Path(name).open("rb") as file:
            yield file
    except FileNotFoundError as error:
        raise SiteloreError(f"{name}: no such file or folder") from error
    except OSError as error:
        raise SiteloreError(f"{name}: {error.strerror or error}") from error


def recognise(file: IO[bytes]) -> Kind | None:
    """What the file holds, under any gzip. Leaves it at its start."""
    head = file.read(HEAD_BYTES)
    kind: Kind | None
    if head.startswith(ZIP):
        kind = "wacz" if archives_inside(file) else "saved sites" if _holds_saved_pages(file) else None
    elif head.startswith(ZSTANDARD):
        kind = None
        with suppress(zstandard.ZstdError):
            kind = "warc.zst" if open_zstandard(file).read(5) == b"WARC/" else None
    else:
        kind = _kind_of(head)
    file.seek(0)
    if not kind and head.startswith(_PACKED_TAPES):
        with suppress(*ZIP_DAMAGE, OSError):
            kind = "saved sites" if _is_tar(unpacked(file).read(HEAD_BYTES)) else None
        file.seek(0)
    return kind


def _is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar"


def _kind_of(head: bytes) -> Kind | None:
    try:
        if head.startswith(GZIP):
            # No more than needed, so that damage in an archive's first record does not cost the rest.
            head = start if (start := inflate(head, 5)) == b"WARC/" else inflate(head, HEAD_BYTES)
    except zlib.error:
        return None
    if head.startswith(b"WARC/"):
        return "warc"
    if head.startswith(b"filedesc:"):
        return "arc"
    if _is_tar(head):
        return "saved sites"
    return "html" if looks_like_html(head) else "mhtml" if _MHTML.search(head) else None


def refuse_derived(file: IO[bytes], name: str) -> None:
    if holds_only_metadata(file):
        raise SiteloreError(f"{name}: a WAT file holds metadata and no page; scan the WARC file it came from")
    file.seek(0)


def read_archive(
    file: IO[bytes], name: str, start: int = 0, stop: int | None = None, wanted: Wanted = EVERY_PAGE
) -> Iterator[Record]:
    """Only a WARC file can be entered midway; any other goes whole to the stretch that starts at 0."""
    kind = recognise(file)
    if kind == "warc":
        yield from read_warc(file, name, start, stop, wanted)
    elif start:
        return
    elif kind == "warc.zst":
        yield from read_zstandard_warc(file, name, wanted)
    elif kind == "arc":
        from sitelore.sources.arc import read_arc

        yield from read_arc(file, name, wanted)
    elif kind == "wacz":
        yield from _read_wacz(file, name, wanted)
    else:
        yield Skip(DAMAGED, name, damaged=True)


def archives_inside(file: IO[bytes]) -> list[str]:
    return list(filter(is_named_as_archive, _members(file)))


def _holds_saved_pages(file: IO[bytes]) -> bool:
    """Office documents and books are ZIP files too, and may have pages inside."""
    members = _members(file)
    return any(map(_PAGE_NAME.search, members)) and {"[Content_Types].xml", "mimetype"}.isdisjoint(members)


def _members(file: IO[bytes]) -> list[str]:
    try:
        return [member for member in zipfile.ZipFile(file).namelist() if "__MACOSX/" not in member]
    except ZIP_DAMAGE:
        return []


def _read_wacz(file: IO[bytes], name: str, wanted: Wanted) -> Iterator[Record]:
    bundle = zipfile.ZipFile(file)
    for member in archives_inside(file):
        try:
            with bundle.open(member) as archive:
                if recognise(archive) == "wacz":  # bundles within bundles multiply without end
                    yield Skip("a ZIP file within a ZIP file", f"{name}/{member}", damaged=True)
                else:
                    yield from read_archive(archive, f"{name}/{member}", wanted=wanted)
        except ZIP_DAMAGE:
            yield Skip(DAMAGED, f"{name}/{member}", damaged=True)
