"""Matches an address to the rows of a street database. Where two houses fit, it names neither."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import NamedTuple, TypeVar

from sitelore.model.place import Place
from sitelore.model.profile import SiteAddress, StreetCheck
from sitelore.places import gazetteer
from sitelore.places.geometry import great_circle_km
from sitelore.places.names import name_key
from sitelore.places.streets.keys import Street, house_key, street_key
from sitelore.places.streets.rows import REACH_KM, HouseRow, StreetRow, postcode_key, settlement_named
from sitelore.places.streets.vocabulary import vocabulary

Row = TypeVar("Row", StreetRow, HouseRow)
_BLOCK = "к"  # the sign of "корпус" in a key
_CITY = 50_000  # inhabitants
_ONE_HOUSE_KM = 0.15
_STREET_GAP_KM = 3  # pieces of a street that lie farther apart are namesakes


class Match(NamedTuple):
    check: StreetCheck
    point: tuple[float, float] | None = None  # of the house, or of the street; None where namesakes fit


class _Town(NamedTuple):
    centre: Place
    place: int | None  # None for a village that the gazetteer lacks
    village: str

    def has(self, row: StreetRow | HouseRow) -> bool:
        if self.place:
            return row.place == self.place and not row.village
        return row.village == self.village and _km(row, self.centre) < REACH_KM


class Streets(ABC):
    @abstractmethod
    def covers(self, place: int) -> bool: ...

    @abstractmethod
    def streets(self, name: str, lat: float) -> list[StreetRow]:
        """The rows with this name; those out of reach of the latitude may be left out."""

    @abstractmethod
    def houses(self, name: str, number: str, lat: float) -> list[HouseRow]: ...

    def find(self, address: SiteAddress) -> Match | None:
        """None for an address that names no street or no settlement."""
        if not address.street or not (town := _town(address)):
            return None
        postcode = postcode_key(address.postcode or "")
        country = town.centre.country
        spellings = list(_spellings(address, country))
        streets = [
            row
            for street in spellings
            for row in _fitting(street, filter(town.has, self.streets(street.name, town.centre.lat)), country)
        ]
        streets = _prefer(streets, lambda row: row.name == row.main_name)
        wanted = {
            Street(row.main_name, row.main_kind, row.initial * (row.name == row.main_name)) for row in streets
        }
        for number in _numbers(address, country):
            houses = [row for each in wanted for row in self._houses(each, number, town) if town.has(row)]
            # The post's towns are not the map's, so a postcode may vouch for a house next door to the town.
            houses = houses or [
                row
                for each in (spellings if postcode else ())
                for row in self._houses(each, number, town)
                if row.postcode == postcode and _is_next_door(row, town)
            ]
            if house := _the_one(_prefer(houses, lambda row: bool(postcode) and row.postcode == postcode)):
                return Match("house found", (house.lat, house.lon))
            if houses:
                return Match("street only", _middle(streets))
        if streets:
            return Match("street only", _middle(streets))
        return Match("not found" if town.place and self.covers(town.place) else "area not covered")

    def _houses(self, street: Street, number: str, town: _Town) -> list[HouseRow]:
        rows = self.houses(street.name, number, town.centre.lat)
        return [row for row in rows if row.kind in (street.kind, "") and _same_person(street, row)]


def _town(address: SiteAddress) -> _Town | None:
    if not address.geonameid or not address.city:
        return None
    centre = gazetteer.place(address.geonameid)
    place = settlement_named(address.city, centre.lat, centre.lon)
    if not place and centre.level == "region":
        centre = next(
            (each for each in gazetteer.lookup(address.city) if each.region == centre.region), centre
        )
        place = settlement_named(address.city, centre.lat, centre.lon)
    return _Town(centre, place, name_key(address.city))


def _is_next_door(row: HouseRow, town: _Town) -> bool:
    """Within a city's reach. In the country one postcode serves several villages with the same streets."""
    is_urban = any(each and gazetteer.place(each).population >= _CITY for each in (town.place, row.place))
    return is_urban and town.place is not None and _km(row, town.centre) < REACH_KM / 2


def _spellings(address: SiteAddress, country: str) -> Iterator[Street]:
    """One key, or one for each type that an abbreviation may stand for."""
    assert address.street
    kind = name_key(address.street_type or "")
    for short, kinds in vocabulary(country).either.items():
        if kind in kinds and re.search(rf"\b{short}\b(?!-)", address.text.lower()):
            yield from (street_key(address.street, each, country) for each in kinds)
            return
    yield street_key(address.street, kind, country)


def _numbers(address: SiteAddress, country: str) -> list[str]:
    """The house's key; then its other usual form, since "10/2" is also how people write "10 корпус 2"."""
    key = house_key(f"{address.house or ''} {address.building or ''}", country)
    other = key.replace(_BLOCK, "/") if _BLOCK in key else key.replace("/", _BLOCK)
    return list(dict.fromkeys([key, other])) if address.house else []


def _fitting(street: Street, rows: Iterable[StreetRow], country: str) -> list[StreetRow]:
    fitting = [row for row in rows if _same_person(street, row)]
    if street.kind:
        return _prefer([row for row in fitting if row.kind in (street.kind, "")], lambda row: bool(row.kind))
    return _prefer(fitting, lambda row: not row.kind or row.kind in vocabulary(country).usual_types)


def _same_person(street: Street, row: StreetRow | HouseRow) -> bool:
    return street.initial == row.initial or not (street.initial and row.initial)


def _prefer(rows: list[Row], is_better: Callable[[Row], bool]) -> list[Row]:
    return list(filter(is_better, rows)) or rows


def _the_one(houses: list[HouseRow]) -> HouseRow | None:
    """A building before a shop in it. None where the rows are of several houses."""
    houses = _prefer(houses, lambda row: not row.rank)
    is_one = all(_km(row, houses[0]) < _ONE_HOUSE_KM and row.kind == houses[0].kind for row in houses)
    return houses[0] if houses and is_one else None


def _middle(rows: list[StreetRow]) -> tuple[float, float] | None:
    """A point on the street, if the rows make one street."""
    if len({row.main_kind for row in rows if row.main_kind}) > 1 or not rows:
        return None
    joined, apart = rows[:1], rows[1:]
    for row in joined:
        joined += [other for other in apart if _km(row, other) < _STREET_GAP_KM]
        apart = [other for other in apart if _km(row, other) >= _STREET_GAP_KM]
    if apart:
        return None
    lat, lon = fmean(row.lat for row in rows), fmean(row.lon for row in rows)
    middle = min(rows, key=lambda row: great_circle_km(row.lat, row.lon, lat, lon))
    return middle.lat, middle.lon


def _km(a: StreetRow | HouseRow, b: StreetRow | HouseRow | Place) -> float:
    return great_circle_km(a.lat, a.lon, b.lat, b.lon)
