"""Tells which settlements are parts of a larger city. The source does not say, so distance decides.

A settlement is part of a city when it lies in one that is its own region (Moscow, Berlin), or inside the
circle that a much larger city's people would fill at their country's usual density. Where the post names
towns and not their districts, a settlement that it names remains a town of its own.
"""

from math import pi, sqrt

from sitelore.places.rules import country_rules
from tools.gazetteer import sources
from tools.gazetteer.regions import CITY_REGIONS, members
from tools.gazetteer.sources import Record

_SMALLEST_CITY = 100_000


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
    return country_rules(place.country).post_names_towns and sources.has_post_office(place, place.name)


def _is_named_as_district(place: Record) -> bool:
    return any(name.endswith(" район") for name in place.alternates)


def _radius_km(city: Record) -> float:
    rules = country_rules(city.country)
    return min(sqrt(city.population / rules.people_per_km2 / pi), rules.largest_city_km)
