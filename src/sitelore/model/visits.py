"""Visits on their way from a file to a verdict. A place is a GeoNames id and a day is YYYY-MM-DD."""

import re
from typing import Literal

from msgspec import Struct

from sitelore.model.audience import RuleName

UNPLACED = 0  # the place of a visitor whose place is unknown
UNDATED = ""  # the day of a table without dates

Counts = dict[int, int]  # visitors by place
Sketches = dict[int, bytes]  # the same, in a form that counts nobody twice: see audience/sketch.py
SiteDay = tuple[str, str]
Shares = dict[int, float]  # by area: the part of a nationwide site's visitors that it has


def is_site_name(site: str) -> bool:
    """Whether a site's key starts with one host. A log may have anything where the host should be."""
    return bool(re.fullmatch(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?", site.partition("/")[0]))


def period(first: str, last: str) -> str:
    """What stands for the day of a table that sums many days. Its first day may be unknown."""
    return f"{first}/{last}"


def is_period(day: str) -> bool:
    return day == UNDATED or "/" in day


def ends(day: str) -> tuple[str, str]:
    """The first and the last day of a day or a period."""
    return day.partition("/")[0], day.rpartition("/")[2]


class VisitFile(Struct, kw_only=True):
    """What one log or table holds. There is no address in it."""

    counts: dict[SiteDay, Counts] = {}
    sketches: dict[SiteDay, Sketches] = {}
    told_apart_by: Literal["address", "id"] = "address"  # sketches merge only with their own kind
    notes: list[str] = []  # what was read and what was left out, for the user

    @property
    def sites(self) -> list[str]:
        return sorted({site for site, _ in (*self.counts, *self.sketches)})


class Tally(Struct):
    """All that is known of one site's visitors."""

    days: dict[str, Counts]  # and periods
    people: int | None = None  # distinct visitors over all the days, where the source tells them apart


class Rule(Struct, frozen=True, kw_only=True):
    """How to judge a tally. None stands for the named rule's own default."""

    name: RuleName = "estimate"
    period: int | None = None  # the newest days with visits
    segment: int = 1  # days
    threshold: float = 0.6  # the part of the segments that an area must win
    floor: int | None = None  # visitors a day
    baseline: Literal["auto", "shipped"] | Shares = "auto"
