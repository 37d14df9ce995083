"""Cuts a WARC file into stretches that separate processes can read."""

import os
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from sitelore.model.errors import SiteloreError
from sitelore.sources.archives import is_folder, is_url, open_input, printable, recognise
from sitelore.sources.warc import can_be_entered

_SIGNS_OF_CHANGE = ("ETag", "etag", "Last-Modified", "LastModified", "last_modified", "mtime", "updated")


class Stretch(NamedTuple):
    """The records of an input that begin at an offset in [start, stop)."""

    name: str
    start: int = 0
    stop: int | None = None

    def __str__(self) -> str:
        is_whole = not self.start and self.stop is None
        return self.name if is_whole else f"{self.name} (bytes {self.start} to {self.stop or 'the end'})"


class State(NamedTuple):
    size: int  # 0 for a folder, and where a server does not tell
    version: str  # changes when the input does


def state_of(name: str) -> State:
    if is_url(name):
        from sitelore.sources.remote import locate, persistently

        system, path = locate(name)
        about = persistently(name, lambda: system.info(path))
        signs = [about[sign] for sign in _SIGNS_OF_CHANGE if sign in about]
        return State(about["size"] or 0, str(signs or uuid4()))  # with no sign, it may always have changed
    try:
        if Path(name).is_dir():
            return State(0, _folder_version(name))
        status = Path(name).stat()
    except FileNotFoundError as error:
        raise SiteloreError(f"{name}: no such file or folder") from error
    except OSError as error:
        raise SiteloreError(f"{name}: {error.strerror}") from error
    return State(status.st_size, str(status.st_mtime_ns))


def can_be_cut(name: str) -> bool:
    """True for a WARC file that is plain or gzipped record by record, if it can be read from any offset."""
    if is_folder(name) or printable(name) != name:  # no origin can spell a name in a legacy encoding
        return False
    with open_input(name) as file:
        has_ranges = getattr(file, "has_ranges", lambda: True)
        return recognise(file) == "warc" and has_ranges() and can_be_entered(file)


def cut(name: str, size: int, count: int) -> list[Stretch]:
    """`count` stretches that tile the file."""
    starts = [size * index // count for index in range(count)]
    return [Stretch(name, start, stop) for start, stop in zip(starts, [*starts[1:], None], strict=True)]


def _folder_version(folder: str) -> str:
    digest = sha256()
    for parent, folders, files in os.walk(folder):
        folders.sort()
        for path in (Path(parent, file) for file in sorted(files)):
            status = path.stat() if path.exists() else path.lstat()
            digest.update(os.fsencode(f"{path} {status.st_size} {status.st_mtime_ns}\n"))
    return digest.hexdigest()
