"""How a site has changed. docs/history.md describes each field."""

from typing import Literal

from msgspec import Struct

ChangeKind = Literal["new", "moved", "renamed", "new phone", "redirected", "died"]


class Change(Struct, frozen=True):
    site: str
    date: str  # when it was first seen
    kind: ChangeKind
    before: str = ""
    after: str = ""

    def __str__(self) -> str:
        particulars = " → ".join(filter(None, (self.before, self.after)))
        return f"{self.kind}: {particulars}" if particulars else self.kind


class Period(Struct, kw_only=True):
    """A run of looks at a site in which nothing changed."""

    since: str  # the dates of the first look and of the last; "" for undated pages
    until: str
    looks: int = 1
    changes: list[Change] = []  # that it began with
