"""Tells which settlements are parts of a larger city. The source does not say, so distance decides."""

from math import pi, sqrt

from sitelore.places.names import name_key
from tools.gazetteer import sources
from tools.gazetteer.regions import CITY_REGIONS, members
from tools.gazetteer.sources import Record

_PEOPLE_PER_KM2 = {"AU": 1100, "NZ": 1200, "CA": 2600, "US": 3200, "DE": 2000, "RU": 2500, "UA": 2500}
_USUAL_PEOPLE_PER_KM2 = 5500
_MAX_RADIUS_KM = {"AU": 40}
# Here the post names municipalities and not their districts, so a postal name marks a town of its own.
_POST_NAMES_TOWNS = ("DE", "AT", "CH", "RU", "UA")


def assign_parents() -> None:
    postal = {
        (country, name_key(office.name))
        for country in _POST_NAMES_TOWNS
        for office in sources.post_offices()[country]
    }
    for code, places in members().items():
        if code in CITY_REGIONS:
            for place in places[1:]:
                place.parent = places[0]
        elif code:
            _assign_within(places, postal)


def _assign_within(places: list[Record], postal: set[tuple[str, str]]) -> None:
    cities: list[tuple[Record, float]] = []
    for place in places:
        is_town = (place.country, name_key(place.name)) in postal and not _is_named_as_district(place)
        around = [
            (km / radius, city)
            for city, radius in cities
            if abs(city.lat - place.lat) < 0.4
            and (km := city.km_to(place)) < radius
            and (city.population > 3 * place.population or km < radius / 2)
        ]
        if around and not is_town:
            place.parent = min(around, key=lambda pair: pair[0])[1]
        elif place.population >= 100_000:
            cities.append((place, _radius_km(place)))


def _is_named_as_district(place: Record) -> bool:
    return any(name.endswith(" район") for name in place.alternates) and place.name.endswith("ий")


def _radius_km(city: Record) -> float:
    area = city.population / _PEOPLE_PER_KM2.get(city.country, _USUAL_PEOPLE_PER_KM2)
    return min(sqrt(area / pi), _MAX_RADIUS_KM.get(city.country, 24))
