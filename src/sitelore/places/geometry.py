"""Distances, and the search for the settlement at a point.

Each settlement has a radius that grows with its population. A point belongs to the one that it lies deepest
in, or whose edge is closest.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from math import asin, cos, hypot, radians, sin, sqrt

from sitelore.places import tables
from sitelore.places.tables import BAND, DEGREE

_EARTH_RADIUS_KM = 6371.0
_KM_PER_UNIT = radians(_EARTH_RADIUS_KM) / DEGREE
_HALF_TURN = 180 * DEGREE
_CLOSE_KM = 8  # most points lie this close to their settlement, so look here first


def great_circle_km(lat1: float, lon1: float, lat2: float, lon2: float) -> float:
    north, east = sin(radians(lat2 - lat1) / 2), sin(radians(lon2 - lon1) / 2)
    chord = sqrt(north**2 + cos(radians(lat1)) * cos(radians(lat2)) * east**2)
    return 2 * _EARTH_RADIUS_KM * asin(min(chord, 1))


def settlement_row(lat: float, lon: float, max_km: float) -> int | None:
    """The row of the settlement that the point lies deepest in or, outside all, whose edge is closest."""
    if not (-90 <= lat <= 90 and -180 <= lon <= 180):
        return None
    close = min(_remoteness(lat, lon, min(_CLOSE_KM, max_km)), default=None)
    best = close if close and close[0] < 0.5 else min(_remoteness(lat, lon, max_km), default=None)
    return best[1] if best else None


def _remoteness(lat: float, lon: float, max_km: float) -> Iterator[tuple[float, int]]:
    """For each settlement in range: up to 1 inside its built-up circle, then 1 more for each km outside."""
    table = tables.columns()
    y, x = lat * DEGREE, lon * DEGREE
    shrink = max(cos(radians(lat)), 1e-6)
    height = min(max_km / _KM_PER_UNIT, _HALF_TURN)
    width = min(height / shrink, _HALF_TURN)
    # Near the date line, look on its other side too.
    centres = (x,) if abs(x) + width <= _HALF_TURN else (x, x - 2 * _HALF_TURN, x + 2 * _HALF_TURN)
    for band in range(int((y - height) // BAND), int((y + height) // BAND) + 1):
        first, last = _band_start(band), _band_start(band + 1)
        for centre in centres:
            west = bisect_left(table.lon, centre - width, first, last)
            for row in range(west, bisect_right(table.lon, centre + width, west, last)):
                km = hypot(table.lat[row] - y, (table.lon[row] - centre) * shrink) * _KM_PER_UNIT
                if km <= max_km and table.parent[row] != tables.REGION:
                    radius = 1 + sqrt(table.population[row]) / 100
                    yield (km / radius if km < radius else 1 + km - radius), row


@cache
def _band_start(band: int) -> int:
    return bisect_left(tables.columns().lat, band, key=lambda lat: lat // BAND)
