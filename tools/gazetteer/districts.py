"""Tells which settlements are parts of a larger city. The source does not say, so distance decides."""

from math import pi, sqrt

from tools.gazetteer import sources
from tools.gazetteer.regions import CITY_REGIONS, members
from tools.gazetteer.sources import Record

_PEOPLE_PER_KM2 = {"AU": 1100, "NZ": 1200, "CA": 2600, "US": 3200}
_PEOPLE_PER_KM2 |= {"DE": 2000, "AT": 2000, "CH": 2500, "RU": 2500, "UA": 2000}
_USUAL_PEOPLE_PER_KM2 = 5500
_MAX_RADIUS_KM = {"AU": 40}
_SMALLEST_CITY = 100_000
# Here the post names municipalities and not their districts, so a postal name marks a town of its own.
_POST_NAMES_TOWNS = ("DE", "AT", "CH", "RU", "UA")


def assign_parents() -> None:
    for code, places in members().items():
        if code in CITY_REGIONS:
            for place in places[1:]:
                place.parent = places[0]
        elif code:
            # The source files some districts of Moscow, St Petersburg and Kyiv under the oblast.
            enclosed = [members()[each][0] for each, around in CITY_REGIONS.items() if around == code]
            _assign_within(places, enclosed)


def _assign_within(places: list[Record], enclosed: list[Record]) -> None:
    cities = [(city, _radius_km(city) * 0.6) for city in enclosed]
    for place in sorted(places, key=_standing, reverse=True):
        stretch = 1.8 if _is_named_as_district(place) else 1
        around = [
            (km / radius, city)
            for city, radius in cities
            if abs(city.lat - place.lat) < 0.4
            and (km := city.km_to(place)) < radius * stretch
            and (city.population > 3 * _standing(place) or km < radius / 3)
        ]
        if around and not _is_town(place):
            place.parent = min(around, key=lambda pair: pair[0])[1]
        elif _standing(place) >= _SMALLEST_CITY:
            cities.append((place, _radius_km(place)))


def _standing(place: Record) -> float:
    """A city has names in many languages. A populous record with few is a district, or a mistake."""
    return place.population if len(place.alternates) > 7 else place.population / 5


def _is_town(place: Record) -> bool:
    return place.country in _POST_NAMES_TOWNS and sources.has_post_office(place, place.name)


def _is_named_as_district(place: Record) -> bool:
    return any(name.endswith(" район") for name in place.alternates)


def _radius_km(city: Record) -> float:
    area = city.population / _PEOPLE_PER_KM2.get(city.country, _USUAL_PEOPLE_PER_KM2)
    return min(sqrt(area / pi), _MAX_RADIUS_KM.get(city.country, 24))
