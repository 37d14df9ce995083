"""Files at fsspec URLs. A failure of the network is an error, and never passes for damage in the file."""

import errno
import os
import random
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import RawIOBase
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

import fsspec
from yarl import URL

from sitelore.model.errors import SiteloreError
from sitelore.sources.proxies import Proxies
from sitelore.sources.responses import WEB_SCHEMES

_LEAST_BLOCK = 1 << 19
_MOST_BLOCK = 1 << 22
# Seconds before each further attempt. Common Crawl turns single requests away, and asks to be tried again.
_PAUSES = (0.2, 2.0)
_PAUSES_WHEN_BUSY = (0.1, 0.2, 0.5, 1, 1, 2, 2, 4, 8, 15, 30, 30, 60, 60)
_BUSY = (408, 429, 500, 502, 503, 504)
T = TypeVar("T")


@contextmanager
def naming(url: str) -> Iterator[None]:
    """Makes a one-line error of any failure: every back end has exceptions of its own."""
    try:
        yield
    except (SiteloreError, ModuleNotFoundError):
        raise
    except Exception as error:
        cause = error.__cause__
        if isinstance(cause, ModuleNotFoundError) and cause.name == "s3fs":
            raise cause from None  # the command line names the extra that has it
        if isinstance(error, FileNotFoundError):
            # Over HTTP, fsspec calls every failure a missing file.
            is_http_failure = url.startswith("http") and cause and getattr(cause, "status", None) != 404
            raise SiteloreError(f"{url}: {cause if is_http_failure else 'no such file or folder'}") from error
        reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise SiteloreError(f"{url}: {' '.join(reason.split())}") from error


def persistently(url: str, request: Callable[[], T]) -> T:
    """Makes the request until it succeeds, fails for good, or has been tried long enough."""
    attempts = 0
    while True:
        try:
            with naming(url):
                return request()
        except SiteloreError as error:
            pauses = _pauses_after(error)
            if attempts >= len(pauses):
                raise
        time.sleep(pauses[attempts] * random.uniform(0.5, 1))
        attempts += 1


def locate(url: str) -> tuple[Any, str]:
    """The file system and the path in it."""
    with naming(url):
        proxy = Proxies().for_url(URL(url)) if url.lower().startswith(WEB_SCHEMES) else None
        system, path = fsspec.core.url_to_fs(url, **({"proxy": str(proxy)} if proxy else {}))
    system.invalidate_cache()  # a worker outlives a run, and files change in between
    return system, path


def _pauses_after(error: BaseException) -> tuple[float, ...]:
    """fsspec wraps what went wrong, at times twice."""
    causes = [error]
    while cause := causes[-1].__cause__:
        causes.append(cause)
    status = getattr(causes[-1], "status", None)
    if status in _BUSY or getattr(error.__cause__, "errno", None) == errno.EBUSY:
        return _PAUSES_WHEN_BUSY
    return (
        ()
        if status or isinstance(error.__cause__, PermissionError) or "no such file" in str(error)
        else _PAUSES
    )


class RemoteFile(RawIOBase):
    """Reads in blocks that grow while the reading is sequential, so that a look at the head is cheap."""

    def __init__(self, url: str, block: int | None = None, size: int | None = None) -> None:
        self.name = url
        self._system, self._path = locate(url)
        self._source: Any = None
        self._size = size
        # Opening a file in an object store costs a request, which one record of a known length can spare.
        if not size or url.lower().startswith(WEB_SCHEMES):
            known = {"size": size} if size else {}
            self._source = persistently(
                url, lambda: self._system.open(self._path, "rb", cache_type="none", **known)
            )
            self._size = self._source.size
        self._least = block or _LEAST_BLOCK
        self._position = self._block_start = 0
        self._block = b""
        self.failure: SiteloreError | None = None  # kept, since a parser may swallow what a read raises

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def close(self) -> None:
        if source := getattr(self, "_source", None):
            source.close()
        super().close()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END and self._size is None:
            self._download()
        self._position = max(0, offset + (0, self._position, self._size or 0)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        done = 0
        while done < len(buffer):
            if not 0 <= self._position - self._block_start < len(self._block) and not self._next_block():
                break
            start = self._position - self._block_start
            part = self._block[start : start + len(buffer) - done]
            buffer[done : done + len(part)] = part
            done += len(part)
            self._position += len(part)
        return done

    def has_ranges(self) -> bool:
        """False for a web server that only sends a file from its start."""

        def probe() -> bool:
            try:
                self._source.seek(1)
                self._source.read(1)
            except ValueError:
                return False
            return True

        return persistently(self.name, probe)

    def _next_block(self) -> bool:
        if self.failure:
            raise self.failure
        if self._size is not None and self._position >= self._size:
            return False
        is_sequential = self._position == self._block_start + len(self._block)
        size = max(self._least, min(2 * len(self._block) * is_sequential, _MOST_BLOCK))
        try:
            self._block, self._block_start = (
                persistently(self.name, lambda: self._fetch(size)),
                self._position,
            )
        except SiteloreError as error:
            self.failure = error
            raise
        return bool(self._block)

    def _fetch(self, size: int) -> bytes:
        if self._source is None:
            return bytes(self._system.cat_file(self._path, start=self._position, end=self._position + size))
        try:
            self._source.seek(self._position)
            block: bytes = self._source.read(size)
        except ValueError:  # how fsspec says that the server has no ranges
            self._download()
            self._source.seek(self._position)
            return bytes(self._source.read(size))
        if not block and self._size is not None:
            raise OSError("the file has become shorter")
        return block

    def _download(self) -> None:
        copy: IO[bytes] = TemporaryFile()  # noqa: SIM115 (closed with this file)
        with naming(self.name), self._system.open(self._path, "rb", block_size=0) as stream:
            shutil.copyfileobj(stream, copy, _MOST_BLOCK)
        self._source.close()
        self._source, self._size = copy, copy.tell()
