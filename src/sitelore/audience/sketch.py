"""Counts distinct visitors without keeping who they are: a sparse HyperLogLog.

A visitor leaves a 16-bit mark, a register and a rank, which holds about 12 bits of information: a million
IPv4 addresses share a typical one. The mark is the same on every day and site, because marks that differed
could be put together to narrow the address down.
"""

import math
import struct
from collections.abc import Iterable
from hashlib import blake2b

_REGISTERS = 1 << 10  # the standard error is about 3%
_MAX_RANK = 15
_BEYOND_ERROR = 1.1  # two counts that differ by this factor do not differ by chance


def mark(visitor: str) -> int:
    hashed = int.from_bytes(blake2b(visitor.encode(errors="replace"), digest_size=3).digest())
    tail, register = divmod(hashed, _REGISTERS)
    return register << 4 | (_MAX_RANK - tail.bit_length())


def highest(marks: Iterable[int]) -> list[int]:
    """The highest mark of each register. The others add nothing."""
    return list({mark >> 4: mark for mark in sorted(marks)}.values())


def pack(marks: Iterable[int]) -> bytes:
    kept = highest(marks)
    return struct.pack(f"<{len(kept)}H", *kept)


def union(*sketches: bytes) -> bytes:
    return pack(set(_marks(b"".join(sketches))))


def count(sketch: bytes) -> int:
    filled = len(sketch) // 2
    empty = _REGISTERS - filled
    if empty > _REGISTERS // 12:  # until then, the empty registers tell more than the ranks do
        return round(_REGISTERS * math.log(_REGISTERS / empty))
    return round(0.7205 * _REGISTERS**2 / (empty + sum(0.5 ** (mark & 15) for mark in _marks(sketch))))


def counts(sketches: dict[int, bytes]) -> dict[int, int]:
    """By place. A visitor whom two IP databases have put in two places is shared between them."""
    found = {place: count(sketch) for place, sketch in sketches.items()}
    summed, people = sum(found.values()), count(union(*sketches.values()))
    if summed <= _BEYOND_ERROR * people:
        return found
    return {place: round(number * people / summed) for place, number in found.items()}


def includes(sketches: Iterable[bytes], others: Iterable[bytes]) -> bool:
    """Whether the others have no visitor who is missing from the sketches."""
    everyone = union(*sketches)
    return union(everyone, *others) == everyone


def _marks(sketch: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(sketch) // 2}H", sketch)
