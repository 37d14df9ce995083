"""What a scan did."""

from msgspec import Struct

from sitelore.model.page import Skip


class Summary(Struct):
    pages: int = 0
    sites: int = 0
    chosen: int = 0  # of the pages, those that were read for their sites' profiles
    filtered: int = 0  # records that a filter turned down
    skipped: dict[str, int] = {}  # records, by reason
    damage: dict[str, str] = {}  # for each kind of damage, where it was first met
    damaged: dict[str, int] = {}  # damaged records, by input
    refused: list[str] = []  # one line for each input that gave nothing

    @property
    def failed(self) -> bool:
        """Whether an input could not be read, or damage was all that there was."""
        return bool(self.refused or (self.damaged and not self.pages))

    @property
    def totals(self) -> str:
        return f"{counted(self.pages, 'page')} of {counted(self.sites, 'site')}"

    def count(self, skip: Skip, source: str) -> None:
        _add(self.skipped, {skip.reason: 1})
        if skip.damaged:
            self.damage.setdefault(skip.reason, skip.origin)
            _add(self.damaged, {source: 1})

    def add(self, other: "Summary") -> None:
        """Not its sites: the two may have some in common."""
        self.pages += other.pages
        self.chosen += other.chosen
        self.filtered += other.filtered
        _add(self.skipped, other.skipped)
        _add(self.damaged, other.damaged)
        self.damage = other.damage | self.damage
        self.refused += [line for line in other.refused if line not in self.refused]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _add(counts: dict[str, int], more: dict[str, int]) -> None:
    for name, count in more.items():
        counts[name] = counts.get(name, 0) + count
