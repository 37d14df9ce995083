"""What a scan did."""

from collections import Counter

from msgspec import Struct, field

from sitelore.model.page import Skip


class Summary(Struct):
    pages: int = 0
    sites: set[str] = set()
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    damage: dict[str, str] = {}  # for each kind of damage, where it was first met
    refused: list[str] = []  # one line for each input that gave nothing

    def count(self, skip: Skip) -> None:
        self.skipped[skip.reason] += 1
        if skip.damaged:
            self.damage.setdefault(skip.reason, skip.origin)
