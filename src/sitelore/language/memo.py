"""A cache for work that is done once per distinct word."""

import gc
from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")
_CAPACITY = 200_000
_NEW_OBJECTS_A_COLLECTION = 100_000


def collect_garbage_seldom() -> None:
    """For our own processes: memos and models last to the end, and walking them costs a tenth of a scan."""
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)


class Memo(dict[str, Value]):
    """A hit is a plain dict look-up, so `map(memo.__getitem__, words)` runs no Python code."""

    def __init__(self, compute: Callable[[str], Value]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Value:
        if len(self) >= _CAPACITY:
            self.clear()
        value = self[word] = self._compute(word)
        return value
