"""The stored places as a map shows them: clustered, for one viewport at one zoom."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import asinh, degrees, radians, tan
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import Struct, json

from sitelore.industry.nace import divisions
from sitelore.places import gazetteer

_TILE_PIXELS = 256
_CELL_PIXELS = 22
_REACH = list(product(range(-2, 3), repeat=2))  # in cells: so far that no two markers touch
_STREET_ZOOM = 10  # from here on, the points within one city are told apart
_INSIDE = "lat BETWEEN :south AND :north AND lon BETWEEN :west AND :east"
_IN_INDUSTRY = (
    "+site IN (SELECT site FROM profiles WHERE industry IN (SELECT value FROM json_each(:divisions)))"
)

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

    def clusters(self, view: Box, zoom: int, industries: Sequence[str] = ()) -> list[Cluster]:
        """Largest first. With `industries`, of the sites in those NACE divisions alone."""
        condition, values = _where(view, industries)
        index, spot = (
            ("site_places_close", "lat, lon") if zoom >= _STREET_ZOOM else ("site_places_far", "geonameid")
        )
        spots = self._connection.execute(
            f"""SELECT count(*), geonameid, min(lon), min(lat), max(lon), max(lat)
            FROM site_places INDEXED BY {index} WHERE {condition} GROUP BY {spot}""",
            values,
        )
        ranked = sorted(spots, key=lambda spot: (spot[0], gazetteer.place(spot[1]).population), reverse=True)
        return sorted(map(_cluster, _gathered(ranked, zoom)), key=lambda cluster: -cluster.sites)

    def sites_in(self, box: Box, limit: int, industries: Sequence[str] = ()) -> list[str]:
        condition, values = _where(box, industries)
        query = f"SELECT DISTINCT site FROM site_places WHERE {condition} ORDER BY site LIMIT :limit"
        return [site for (site,) in self._connection.execute(query, values | {"limit": limit})]

    def divisions(self) -> list[str]:
        """The industries that there are sites of, to filter by. Each takes one look into the index."""
        query = "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM profiles WHERE industry = value)"
        return [code for (code,) in self._connection.execute(query, [json.encode(divisions()).decode()])]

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


def _where(box: Box, industries: Sequence[str]) -> tuple[str, dict[str, object]]:
    condition = f"{_INSIDE} AND {_IN_INDUSTRY}" if industries else _INSIDE
    return condition, box._asdict() | {"divisions": json.encode(industries).decode()}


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
