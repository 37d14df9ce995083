"""The output folder, here or at a URL. A file in it is either whole or absent.

facts/SHARD.parquet    the captures of one shard, in the order of their sites' slots
facts/SHARD.json       its receipt, written last: the shard is finished when this exists
chosen/NAME.parquet    the pages that were read for one partition
context/NAME.parquet   redirects and visits, in the same order
work/                  what an unfinished run has made of them
profiles/              the result
sitelore.json          the manifest: which of those files the result was made from
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO, Any, TypeVar
from uuid import uuid4

import msgspec

from sitelore.model.errors import SiteloreError
from sitelore.sources.archives import is_url
from sitelore.sources.remote import locate, naming

T = TypeVar("T")

FACTS, CONTEXT, WORK, PROFILES, MANIFEST = "facts", "context", "work", "profiles", "sitelore.json"
CHOSEN = "chosen"
_FILES_A_REQUEST = 200


def name_for(*what: object) -> str:
    """A file is named for all that it depends on, so that one with the right name need not be made again."""
    return sha256(repr(what).encode(errors="backslashreplace")).hexdigest()[:24]


class Folder:
    def __init__(self, name: str) -> None:
        self.name = name.rstrip("/") if is_url(name) else str(Path(name).absolute())

    def __str__(self) -> str:
        return self.name

    def files(self, subfolder: str) -> dict[str, int]:
        """Their sizes, by their paths in this folder."""
        with self._system(subfolder) as (system, path):
            found = system.find(path, detail=True)
        return {subfolder + name.removeprefix(path): about["size"] for name, about in sorted(found.items())}

    def has(self, file: str) -> bool:
        with self._system(file) as (system, path):
            return bool(system.exists(path))

    @contextmanager
    def reading(self, file: str) -> Iterator[IO[bytes]]:
        with self._system(file) as (system, path), system.open(path, "rb", cache_type="none") as source:
            yield source

    def read_all(self, files: list[str], read: Callable[[Any], Iterable[T]]) -> Iterator[T]:
        for file in files:
            with self.reading(file) as source:
                yield from read(source)

    @contextmanager
    def writing(self, file: str) -> Iterator[IO[bytes]]:
        draft = f"{WORK}/{uuid4().hex}.draft"
        with self._system(draft) as (system, path), system.open(path, "wb") as out:
            yield out
            if not is_url(self.name):
                out.flush()
                os.fsync(out.fileno())
        self.move(draft, file)

    def move(self, file: str, new: str) -> None:
        with self._system(file) as (system, path):
            system.mv(path, path.removesuffix(file) + new)

    def remove(self, files: list[str]) -> None:
        with self._system("") as (system, root):
            for file in files:
                with suppress(FileNotFoundError):
                    system.rm_file(f"{root}/{file}")

    def save(self, file: str, record: msgspec.Struct) -> None:
        with self.writing(file) as out:
            out.write(msgspec.json.encode(record))

    def load(self, files: list[str], kind: type[T]) -> Iterator[T | None]:
        """None for a file that holds something else."""
        for start in range(0, len(files), _FILES_A_REQUEST):
            with self._system("") as (system, root):
                paths = [f"{root}/{file}" for file in files[start : start + _FILES_A_REQUEST]]
                contents = system.cat_ranges(paths, None, None, on_error="raise")
            for content in contents:
                try:
                    yield msgspec.json.decode(content, type=kind)
                except msgspec.DecodeError:
                    yield None

    def prepare(self) -> None:
        """Make the subfolders, unless that would put someone else's files at risk."""
        subfolders = FACTS, CHOSEN, CONTEXT, WORK, PROFILES
        if not self.has(MANIFEST):
            for subfolder in subfolders:
                if any(not file.endswith(".draft") for file in self.files(subfolder)):
                    raise SiteloreError(f"{self}: its '{subfolder}' is not from a scan; name another folder")
        if not is_url(self.name) or self.name.startswith("file:"):  # an object store has no folders
            for subfolder in subfolders:
                with self._system(subfolder) as (system, path):
                    system.makedirs(path, exist_ok=True)

    @contextmanager
    def _system(self, file: str) -> Iterator[tuple[Any, str]]:
        system, root = locate(self.name)
        with naming(f"{self}/{file}"):
            yield system, f"{root}/{file}".rstrip("/")
