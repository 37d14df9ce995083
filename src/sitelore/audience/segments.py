"""Cuts a site's visits into segments of days, and sums them by area."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from functools import lru_cache
from itertools import filterfalse
from statistics import median
from typing import TypeVar

from sitelore.audience.prior import area_of
from sitelore.model.visits import UNPLACED, Counts, Tally, ends, is_period

Key = TypeVar("Key")

WEEK = 7  # with fewer days, one spike can be most of the data
_STILL_RECENT = timedelta(days=30)
_SUBTOTAL = 0.8  # a person may visit from two cities, so a region's figure can be under its cities' sum


def newest_days(tally: Tally, period: int) -> dict[str, Counts]:
    """Days with visits, not calendar days: one stray date must not push all the others out.

    The newest table that sums a period stands in for them, unless there are as recent days that say more.
    """
    days = {day: tally.days[day] for day in sorted(filterfalse(is_period, tally.days))[-period:]}
    if (summed := max(filter(is_period, tally.days), key=_recency, default=None)) is None:
        return days
    first, last = ends(summed)
    if first:
        since = max(first, str(date.fromisoformat(last) - _STILL_RECENT))
        rivals = [counts for day, counts in days.items() if day >= since]
    else:
        rivals = [counts for day, counts in days.items() if day > last]
    if len(rivals) < WEEK and total(rivals).total() < sum(tally.days[summed].values()):
        return {summed: tally.days[summed]}
    return days


def days_covered(days: Iterable[str]) -> int:
    """A period whose start is unknown counts as one day."""
    return sum(_ordinal(last) - _ordinal(first) + 1 if first else 1 for first, last in map(ends, days))


def _recency(period: str) -> tuple[str, bool, str]:
    """A table without dates is newer than what was stored before it, up to the day that it is filed under."""
    first, last = ends(period)
    return last, not first, period


def by_segment(days: dict[str, Counts], length: int) -> dict[str, Counts]:
    """Placed visitors by area, under the first day of each segment."""
    segments: dict[str, Counts] = {}
    first = None
    for day, counts in days.items():
        if areas := _by_area(counts):
            if first is None or _ordinal(day) - _ordinal(first) >= length:
                first = day
            segments[first] = total([segments[first], areas]) if first in segments else areas
    return segments


def total(parts: Iterable[Mapping[Key, int]]) -> Counter[Key]:
    summed: Counter[Key] = Counter()
    for part in parts:
        summed.update(part)
    return summed


def capped_total(segments: Mapping[str, Counts]) -> dict[int, float]:
    """No segment weighs more than the median one, so a spike counts as an ordinary day."""
    volumes = [sum(areas.values()) for areas in segments.values()]
    cap = median(volumes or [0])
    summed: dict[int, float] = {}
    for areas, volume in zip(segments.values(), volumes, strict=True):
        weight = min(1, cap / volume)
        for area, count in areas.items():
            summed[area] = summed.get(area, 0) + count * weight
    return summed


def without_subtotals(counts: Counts) -> Counts:
    """In a table, a region's own row may be the subtotal of its cities. Keep only what they leave over."""
    regions = [place for place in counts if place != UNPLACED and area_of(place) == place]
    areas = _by_area(counts) if regions else {}
    cities = {region: areas.get(region, 0) - counts[region] for region in regions}
    return counts | {r: max(counts[r] - n, 0) for r, n in cities.items() if counts[r] >= _SUBTOTAL * n}


def _by_area(counts: Counts) -> Counts:
    areas: Counts = {}
    for place, count in counts.items():
        if count and place != UNPLACED:
            area = area_of(place)
            areas[area] = areas.get(area, 0) + count
    return areas


@lru_cache(maxsize=4096)
def _ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal()
