"""Keeps count of what could not be read, and refuses a file that is mostly so."""

from pathlib import Path

from sitelore.model.errors import SiteloreError

_ENOUGH_TO_TELL = 50_000
_ADVICE = {"lines": "; if it is a log in a format of your own, give that as --log-format", "rows": ""}


class Unreadable:
    def __init__(self, path: Path, unit: str) -> None:
        self._path, self._unit = path, unit
        self._count = 0
        self._example = ""
        self.total = 0

    def add(self, text: str, cause: str = "") -> None:
        self._count += 1
        self._example = self._example or f"{text[:200]!r} {cause}".strip()

    def refuse_early(self) -> None:
        if self._count > max(_ENOUGH_TO_TELL, 0.99 * self.total):
            self.notes()

    def notes(self) -> list[str]:
        note = f"{self._count:,} of {self.total:,} {self._unit} cannot be read, such as {self._example}"
        if self._count > self.total / 2:
            raise SiteloreError(f"{self._path}: {note}{_ADVICE[self._unit]}")
        return [note] if self._count else []
