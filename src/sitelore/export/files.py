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


def refuse_to_replace(path: Path, inputs: Iterable[Path], store: Path | None) -> None:
    """Raises if writing `path` would destroy an input, a file in an input folder, or a part of the store."""
    parts = [Path(f"{store.resolve()}{end}") for end in ("", "-wal", "-shm", ".index")] if store else []
    target, exists = path.resolve(), path.exists()
    for kept, what in (*((part, "the store") for part in parts), *((each, "an input") for each in inputs)):
        is_there = exists and os.path.exists(kept)  # noqa: PTH110 (Path raises on a long name)
        if target == kept.resolve() or (
            is_there and (path.samefile(kept) or target.is_relative_to(kept.resolve()))
        ):
            raise SiteloreError(f"{path}: this is {what}, or part of it; name another file to write")
