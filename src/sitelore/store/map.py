"""The stored places as a map shows them: clustered, for one viewport at one zoom."""

from collections.abc import Iterable
from itertools import product
from math import asinh, hypot, pi, radians, tan
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import Struct

_TILE_PIXELS = 256
_PIXELS_APART = 58  # so that no two markers touch
_STREET_ZOOM = 10  # from here on, the points within one city are told apart
_INSIDE = "lat BETWEEN :south AND :north AND lon BETWEEN :west AND :east"


class Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    def holds(self, lat: float, lon: float) -> bool:
        return self.south <= lat <= self.north and self.west <= lon <= self.east

    def __or__(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Cluster(Struct, gc=False):
    """Places too close to be drawn apart. A site counts once at each of its places."""

    sites: int
    geonameid: int  # of the place that has the most
    lat: float
    lon: float
    box: Box


def clusters(connection: Connection, view: Box, zoom: int) -> list[Cluster]:
    """Largest first."""
    # The unary plus keeps SQLite on the index that needs no sort.
    inside, spot = (
        (_INSIDE, "lat, lon") if zoom >= _STREET_ZOOM else (_INSIDE.replace("l", "+l"), "geonameid")
    )
    rows = connection.execute(
        f"""SELECT count(*), geonameid, avg(lat), avg(lon), min(lon), min(lat), max(lon), max(lat)
        FROM site_places WHERE {inside} GROUP BY {spot} ORDER BY 1 DESC""",
        view._asdict(),
    )
    return _merged((Cluster(*row[:4], Box(*row[4:])) for row in rows), zoom)


def sites_in(connection: Connection, box: Box, limit: int) -> list[str]:
    query = f"SELECT DISTINCT site FROM site_places WHERE {_INSIDE} ORDER BY site LIMIT :limit"
    return [site for (site,) in connection.execute(query, box._asdict() | {"limit": limit})]


def extent(connection: Connection) -> Box | None:
    """The box around the places, which a map opens on. None if there are none."""
    row = connection.execute("SELECT min(lon), min(lat), max(lon), max(lat) FROM site_places").fetchone()
    return None if row[0] is None else Box(*row)


def _merged(spots: Iterable[Cluster], zoom: int) -> list[Cluster]:
    """Each spot joins a larger one within reach, which stays where it is: on a city, not between two."""
    scale = _TILE_PIXELS * 2**zoom / _PIXELS_APART
    cells: dict[tuple[int, int], list[tuple[float, float, Cluster]]] = {}
    merged = []
    for spot in spots:
        x, y = scale * spot.lon / 360, scale * asinh(tan(radians(spot.lat))) / (2 * pi)
        column, row = round(x), round(y)
        around = product((column, column - 1, column + 1), (row, row - 1, row + 1))
        near = (each for cell in around for u, v, each in cells.get(cell, ()) if hypot(u - x, v - y) < 1)
        if larger := next(near, None):
            larger.sites += spot.sites
            larger.box |= spot.box
        else:
            cells.setdefault((column, row), []).append((x, y, spot))
            merged.append(spot)
    return merged
