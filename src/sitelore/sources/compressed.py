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
_ZSTANDARD_STEP = 2048  # bytes, which can unpack to 64 MB at most
_STANDARD_INPUT = Path("-")
# RuntimeError is zipfile's for a password, or a method that it lacks; ValueError, for a bad name or offset.
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def _only_member(file: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(file)
    members = [m for m in archive.infolist() if m.filename[-1:] != "/" and "__MACOSX/" not in m.filename]
    if len(members) != 1 or members[0].flag_bits & 1:
        raise SiteloreError(f"{file.name}: a ZIP archive must hold one file and have no password; unpack it")
    return archive.open(members[0])


class _Zstandard(io.RawIOBase):
    """The library's own reader takes a file that is cut short for a whole one."""

    def __init__(self, file: IO[bytes]) -> None:
        self._chunks, self._chunk = self._unpack(file), io.BytesIO()

    def readinto(self, buffer: Any) -> int:
        if not (size := self._chunk.readinto(buffer)):
            self._chunk = io.BytesIO(next(filter(None, self._chunks), b""))
        return size or self._chunk.readinto(buffer)

    @staticmethod
    def _unpack(file: IO[bytes]) -> Iterator[bytes]:
        from zstandard import ZstdDecompressor, ZstdError

        decompressor, data = ZstdDecompressor(max_window_size=1 << 31), b""
        while data := data or file.read(_ZSTANDARD_STEP):
            frame = decompressor.decompressobj()
            try:
                yield frame.decompress(data)
                while not frame.eof:
                    if not (data := file.read(_ZSTANDARD_STEP)):
                        raise EOFError("it ends within a frame")
                    yield frame.decompress(data)
            except ZstdError as error:
                raise ValueError(error) from error
            data = frame.unused_data


_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": _Zstandard,
    b"\x50\x2a\x4d\x18": _Zstandard,  # pzstd starts with a frame to skip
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
        may_be_bomb = self._size > _ANY_FILE_MAY_HOLD and self._file.seekable()  # a pipe tells no position
        if may_be_bomb and self._size > MAX_EXPANSION * self._file.tell():
            name = getattr(self._file, "name", "a compressed file")  # a remote file has none
            raise SiteloreError(
                f"{name}: expands over {MAX_EXPANSION} times; if you trust it, unpack it first"
            )
        return len(data)


def is_stream(path: Path) -> bool:
    """Whether it can be read only once, as a pipe or "-" can."""
    return path == _STANDARD_INPUT or path.is_fifo() or path.is_char_device()


@contextmanager
def open_unpacked(path: Path) -> Iterator[IO[bytes]]:
    """The bytes of a plain, gzip, bzip2, xz, Zstandard or ZIP file."""
    is_named = path != _STANDARD_INPUT
    with naming_failures(path), open(path if is_named else 0, "rb", closefd=is_named) as file:
        magic = file.peek(8)
        if magic.startswith(ZIP) and not file.seekable():
            raise SiteloreError(f"{path}: a ZIP archive or a spreadsheet must be given as a file")
        yield _unpacked(file, magic)


def unpacked(file: IO[bytes]) -> IO[bytes]:
    """As `open_unpacked`, for an open file that can seek. A ZIP file is left as it is."""
    magic = file.read(8)
    file.seek(0)
    return file if magic.startswith(ZIP) else _unpacked(file, magic)


def _unpacked(file: IO[bytes], magic: bytes) -> IO[bytes]:
    unpack = next((call for start, call in _UNPACKERS.items() if magic.startswith(start)), None)
    return io.BufferedReader(_Bounded(file, unpack(file))) if unpack else file


@contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    """Makes a one-line error of a failure to read or to unpack."""
    try:
        yield
    except (*ZIP_DAMAGE, gzip.BadGzipFile) as error:
        raise SiteloreError(f"{path}: the compressed file is damaged or cut short ({error})") from error
    except OSError as error:
        raise SiteloreError(f"{path}: {error.strerror or error}") from error
