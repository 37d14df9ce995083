"""Opens a file whether it is compressed or not, whatever its name says."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from sitelore.model.errors import SiteloreError

ZIP = b"PK\x03\x04"
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, gzip.BadGzipFile)


def _only_member(file: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(file)
    members = [m for m in archive.infolist() if not m.is_dir() and not m.filename.startswith("__MACOSX/")]
    if len(members) != 1 or members[0].flag_bits & 1:
        raise SiteloreError(f"{file.name}: a ZIP archive must hold one file and have no password; unpack it")
    return archive.open(members[0])


_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    ZIP: _only_member,
}


@contextmanager
def open_unpacked(path: Path) -> Iterator[IO[bytes]]:
    """The bytes of a plain, gzip, bzip2, xz or ZIP file. A failure to read becomes a one-line error."""
    try:
        with path.open("rb") as file:
            magic = file.peek(8)
            if magic.startswith(_ZSTANDARD):
                raise SiteloreError(f"{path}: Zstandard is not supported; unpack it with `zstd -d`")
            unpack = next((call for start, call in _UNPACKERS.items() if magic.startswith(start)), None)
            yield unpack(file) if unpack else file
    except _DAMAGE as error:
        raise SiteloreError(f"{path}: the compressed file is damaged or cut short ({error})") from error
    except OSError as error:
        raise SiteloreError(f"{path}: {error.strerror or error}") from error
