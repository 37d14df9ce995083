"""Unpacks a ZIP or tar file of saved sites into a folder. Only plain files come out, and only inside it."""

import os
import re
import tarfile
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from gzip import BadGzipFile
from pathlib import Path
from typing import IO

from sitelore.model.errors import SiteloreError
from sitelore.sources.compressed import MAX_EXPANSION, ZIP, ZIP_DAMAGE, unpacked

_ENDING = re.compile(r"(?:\.tar)?(?:\.(?:zip|t?(?:gz|bz2|xz|zst)))?$", re.IGNORECASE)
_NEVER_READ = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|woff2?|ttf|mp[34]|pdf|css|map|zip)$", re.IGNORECASE
)
_ANY_FILE_MAY_HOLD = 32 << 20
_BLOCK = 1 << 20


def unpack_bundle(file: IO[bytes], name: str, into: Path) -> Path:
    """Returns the folder that stands for the bundle. It has the bundle's name, which may be a site's."""
    root = into / (_ENDING.sub("", name.replace("\\", "/").rpartition("/")[2]).strip(".") or "site")
    root.mkdir()
    room = max(_ANY_FILE_MAY_HOLD, MAX_EXPANSION * file.seek(0, os.SEEK_END))
    file.seek(0)
    try:
        for member, time, source in _members(file):
            parts = [part for part in re.split(r"[/\\]", member) if part.strip(".") and part[-1] != ":"]
            if not parts or "__MACOSX" in parts or _NEVER_READ.search(member):
                continue
            (path := root.joinpath(*parts)).parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as out:
                while block := source.read(_BLOCK):
                    if (room := room - out.write(block)) < 0:
                        raise SiteloreError(f"{name}: expands over {MAX_EXPANSION} times; unpack it yourself")
            os.utime(path, (time, time))
    except (tarfile.TarError, BadGzipFile, *ZIP_DAMAGE) as error:
        raise SiteloreError(f"{name}: the compressed file is damaged or cut short ({error})") from error
    return root


def _members(file: IO[bytes]) -> Iterator[tuple[str, float, IO[bytes]]]:
    is_zip = file.read(len(ZIP)) == ZIP
    file.seek(0)
    if is_zip:
        with zipfile.ZipFile(file) as packed:
            for info in packed.infolist():
                if not info.filename.endswith(("/", "\\")):
                    yield info.filename, _time(info.date_time), packed.open(info)
        return
    with tarfile.open(fileobj=unpacked(file), mode="r|") as tape:
        for entry in tape:
            if entry.isfile() and (source := tape.extractfile(entry)):
                yield entry.name, entry.mtime, source


def _time(parts: tuple[int, int, int, int, int, int]) -> float:
    try:
        return datetime(*parts, tzinfo=UTC).timestamp()
    except ValueError:
        return 0
