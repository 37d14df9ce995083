"""A cache for work that is done once per distinct word."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")
_CAPACITY = 200_000


class Memo(dict[str, Value]):
    """A hit is a plain dict look-up, so `map(memo.__getitem__, words)` runs no Python code."""

    def __init__(self, compute: Callable[[str], Value]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Value:
        if len(self) >= _CAPACITY:
            self.clear()
        value = self[word] = self._compute(word)
        return value
