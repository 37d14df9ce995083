"""Writes a file so that a failure leaves an older one whole."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sitelore.model.errors import SiteloreError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only once it is complete."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            with path.open("wb") as out:
                yield out
            return
        with draft.open("wb") as out:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield out
            out.flush()
            os.fsync(out.fileno())
        draft.replace(target)
    except OSError as error:
        raise SiteloreError(f"{path}: cannot be written: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_to_replace(path: Path, inputs: Iterable[Path], store: Path) -> None:
    """Raises if writing `path` would destroy an input, the store or the store's log."""
    parts = (Path(f"{store.resolve()}{suffix}") for suffix in ("", "-wal", "-shm"))
    for kept, what in (*((part, "the store") for part in parts), *((each, "an input") for each in inputs)):
        if path.resolve() == kept.resolve() or (path.exists() and kept.exists() and path.samefile(kept)):
            raise SiteloreError(f"{path}: this is {what}; name another file to write")
