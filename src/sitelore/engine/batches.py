"""Groups a stream into lists that are bounded in length and in bytes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def batches(
    items: Iterable[T], size_of: Callable[[T], int], most_bytes: int, most_items: int = 10_000
) -> Iterator[list[T]]:
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if len(batch) == most_items or size > most_bytes:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
