"""Opens a file whether it is compressed or not, whatever its name says."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from sitelore.model.errors import SiteloreError

ZIP = b"PK\x03\x04"
MAX_EXPANSION = 500  # logs and tables shrink 5 to 50 times
_ANY_FILE_MAY_HOLD = 32 << 20
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
# RuntimeError is zipfile's for a password, or a method that it lacks; ValueError, for a bad name or offset.
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def _only_member(file: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(file)
    members = [m for m in archive.infolist() if m.filename[-1:] != "/" and "__MACOSX/" not in m.filename]
    if len(members) != 1 or members[0].flag_bits & 1:
        raise SiteloreError(f"{file.name}: a ZIP archive must hold one file and have no password; unpack it")
    return archive.open(members[0])


_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    ZIP: _only_member,
}


class _Bounded(io.RawIOBase):
    """Stops a bomb early: what has come out is held against what has been taken from the file so far."""

    def __init__(self, file: IO[bytes], unpacked: IO[bytes]) -> None:
        self._file, self._unpacked, self._size = file, unpacked, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unpacked.read(len(buffer))
        buffer[: len(data)] = data
        self._size += len(data)
        if self._size > _ANY_FILE_MAY_HOLD and self._size > MAX_EXPANSION * self._file.tell():
            raise SiteloreError(
                f"{self._file.name}: expands over {MAX_EXPANSION} times; if you trust it, unpack it first"
            )
        return len(data)


@contextmanager
def open_unpacked(path: Path) -> Iterator[IO[bytes]]:
    """The bytes of a plain, gzip, bzip2, xz or ZIP file."""
    with naming_failures(path), path.open("rb") as file:
        magic = file.peek(8)
        if magic.startswith(_ZSTANDARD):
            raise SiteloreError(f"{path}: Zstandard is not supported; unpack it with `zstd -d`")
        unpack = next((call for start, call in _UNPACKERS.items() if magic.startswith(start)), None)
        yield io.BufferedReader(_Bounded(file, unpack(file))) if unpack else file


@contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    """Makes a one-line error of a failure to read or to unpack."""
    try:
        yield
    except (*ZIP_DAMAGE, gzip.BadGzipFile) as error:
        raise SiteloreError(f"{path}: the compressed file is damaged or cut short ({error})") from error
    except OSError as error:
        raise SiteloreError(f"{path}: {error.strerror or error}") from error
