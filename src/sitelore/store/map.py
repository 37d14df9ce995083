"""The stored places as a map shows them: clustered, for one viewport at one zoom."""

from collections.abc import Iterable
from itertools import product
from math import asinh, degrees, radians, tan
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import Struct

_TILE_PIXELS = 256
_CELL_PIXELS = 22
_REACH = list(product(range(-2, 3), repeat=2))  # in cells: so far that no two markers touch
_STREET_ZOOM = 10  # from here on, the points within one city are told apart
_INSIDE = "lat BETWEEN :south AND :north AND lon BETWEEN :west AND :east"

_Spot = tuple[int, int, float, float, float, float]  # sites, a GeoNames id, and their box


class Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    def holds(self, lat: float, lon: float) -> bool:
        return self.south <= lat <= self.north and self.west <= lon <= self.east


class Cluster(Struct, gc=False):
    """Places too close to be drawn apart. A site counts once at each of its places."""

    sites: int
    places: int  # cities and regions
    geonameid: int  # of the place that has the most
    lat: float
    lon: float
    box: Box


class Map:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def clusters(self, view: Box, zoom: int) -> list[Cluster]:
        """Largest first."""
        index, spot = (
            ("site_places_close", "lat, lon") if zoom >= _STREET_ZOOM else ("site_places_far", "geonameid")
        )
        spots = self._connection.execute(
            f"""SELECT count(*), geonameid, min(lon), min(lat), max(lon), max(lat)
            FROM site_places INDEXED BY {index} WHERE {_INSIDE} GROUP BY {spot} ORDER BY 1 DESC""",
            view._asdict(),
        )
        return sorted(map(_cluster, _gathered(spots, zoom)), key=lambda cluster: -cluster.sites)

    def sites_in(self, box: Box, limit: int) -> list[str]:
        query = f"SELECT DISTINCT site FROM site_places WHERE {_INSIDE} ORDER BY site LIMIT :limit"
        return [site for (site,) in self._connection.execute(query, box._asdict() | {"limit": limit})]

    def extent(self) -> Box | None:
        """The box that a map opens on: around a sample of the places, without the few that lie far out."""
        points = self._connection.execute(
            "SELECT lon, lat FROM site_places ORDER BY site LIMIT 2000"
        ).fetchall()
        if not points:
            return None
        lons, lats = map(sorted, zip(*points, strict=True))
        far = len(points) // 30
        return Box(lons[far], lats[far], lons[~far], lats[~far])


def _gathered(spots: Iterable[_Spot], zoom: int) -> list[list[_Spot]]:
    """Spots come largest first. Each joins the group that owns its cell, or claims all cells in reach."""
    cells_a_degree = _TILE_PIXELS * 2**zoom / 360 / _CELL_PIXELS
    owners: dict[tuple[int, int], list[_Spot]] = {}
    groups = []
    for spot in spots:
        lat, lon = _centre(spot)
        x, y = int(lon * cells_a_degree), int(degrees(asinh(tan(radians(lat)))) * cells_a_degree)
        if group := owners.get((x, y)):
            group.append(spot)
            continue
        groups.append(group := [spot])
        for across, down in _REACH:
            owners.setdefault((x + across, y + down), group)
    return groups


def _cluster(group: list[_Spot]) -> Cluster:
    """It stands on its largest spot: on a city, not between two."""
    sites, places, wests, souths, easts, norths = zip(*group, strict=True)
    box = Box(min(wests), min(souths), max(easts), max(norths))
    return Cluster(sum(sites), len(set(places)), places[0], *_centre(group[0]), box)


def _centre(spot: _Spot) -> tuple[float, float]:
    _, _, west, south, east, north = spot
    return (south + north) / 2, (west + east) / 2
