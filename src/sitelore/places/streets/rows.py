"""The rows of the street database, and how a map's objects become them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sitelore.model.streets import MapHouse, MapRoad
from sitelore.places import gazetteer
from sitelore.places.geometry import great_circle_km
from sitelore.places.names import name_key
from sitelore.places.resolve import find_place
from sitelore.places.streets.keys import house_key, street_key

REACH_KM = 60  # no address lies farther from the centre of its settlement
_HOUSE_CELL, _STREET_CELL = 500, 100  # to a degree
_COLUMNS = 1 << 18


class StreetRow(NamedTuple):
    """One name of a street, in one cell of the map."""

    name: str
    kind: str
    initial: str
    cell: int
    place: int
    village: str
    main_name: str  # of the street's main name, where this one is former or foreign; else its own
    main_kind: str
    lat: float
    lon: float


class HouseRow(NamedTuple):
    name: str
    kind: str
    initial: str
    cell: int
    place: int
    village: str
    number: str
    postcode: str
    rank: int
    lat: float
    lon: float


def rows_of(thing: MapHouse | MapRoad) -> Iterator[StreetRow | HouseRow]:
    lat, lon = round(thing.lat, 6), round(thing.lon, 6)
    names = [thing.street] if isinstance(thing, MapHouse) else thing.names
    town = _town(thing.city if isinstance(thing, MapHouse) else "", round(lat, 2), round(lon, 2))
    country = gazetteer.place(town[0]).country if town[0] else ""
    main, cell = street_key(names[0], "", country), _cell(lat, lon, _STREET_CELL)
    if not main.name:
        return
    for name in names:
        yield StreetRow(*street_key(name, "", country), cell, *town, main.name, main.kind, lat, lon)
    if isinstance(thing, MapHouse):
        cell, rank = _cell(lat, lon, _HOUSE_CELL), int(not thing.is_building)
        for number in filter(None, (house_key(each, country) for each in thing.numbers)):
            yield HouseRow(*main, cell, *town, number, postcode_key(thing.postcode), rank, lat, lon)


def cells_around(lat: float, row: type[StreetRow | HouseRow]) -> tuple[int, int]:
    """The first and last cell of the belt of latitude that is within reach."""
    size, degrees = _HOUSE_CELL if row is HouseRow else _STREET_CELL, REACH_KM / 111
    return _cell(lat - degrees, -180, size), _cell(lat + degrees, 180, size)


def postcode_key(postcode: str) -> str:
    return postcode.upper().replace(" ", "").partition("-")[0]


def settlement_named(name: str, lat: float, lon: float) -> int | None:
    """The GeoNames id of the nearest settlement of this name within reach; for a district, its city's."""
    distances = {place: great_circle_km(lat, lon, place.lat, place.lon) for place in gazetteer.lookup(name)}
    place = min(distances, key=distances.__getitem__, default=None)
    return (
        (gazetteer.parent_city(place) or place).geonameid if place and distances[place] < REACH_KM else None
    )


@lru_cache(maxsize=1 << 16)
def _town(city: str, lat: float, lon: float) -> tuple[int, str]:
    """The settlement's id, and the key of its name if the gazetteer lacks it."""
    place = gazetteer.nearest(lat, lon)
    tidied = find_place(city, region=place.region) if city and place else None  # "г. Самара", "Samara"
    if named := settlement_named(city, lat, lon) or (tidied and settlement_named(tidied.name, lat, lon)):
        return named, ""
    return place.geonameid if place else 0, name_key(city)


def _cell(lat: float, lon: float, size: int) -> int:
    return int((lat + 90) * size) * _COLUMNS + int((lon + 180) * size)
