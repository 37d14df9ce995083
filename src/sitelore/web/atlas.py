"""Names of places for people: labels, suggestions as they type, and the cities on the map."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from msgspec import Struct

from sitelore.model.place import Place
from sitelore.places import gazetteer
from sitelore.places.names import name_key
from sitelore.places.resolve import find_place
from sitelore.store.map import Box

_TOWN = 10_000  # inhabitants; a smaller place is suggested only once its whole name is typed
_SUGGESTIONS = 8
_CITIES_IN_VIEW = 120


class Suggestion(Struct):
    text: str  # resolves to this very place
    where: str  # its region and country
    place: Place


class City(Struct):
    name: str
    lat: float
    lon: float
    population: int


def name(geonameid: int, language: str) -> str:
    return gazetteer.name_in(gazetteer.place(geonameid), language)


def region_name(code: str | None, language: str) -> str:
    region = gazetteer.region(code) if code else None
    return gazetteer.name_in(region, language) if region else ""


def whereabouts(geonameid: int, language: str) -> str:
    """The region and the country, to follow a place's name."""
    place = gazetteer.place(geonameid)
    region = region_name(place.region, language)
    return place.country if region in ("", name(geonameid, language)) else f"{region}, {place.country}"


def typed_form(geonameid: int, language: str) -> str:
    """The shortest text that leads back to this place and to no namesake."""
    place, plain = gazetteer.place(geonameid), name(geonameid, language)
    areas = filter(None, (region_name(place.region, language), place.region, place.country))
    texts = (plain, *(f"{plain}, {area}" for area in areas))
    return next((text for text in texts if find_place(text) == place), str(geonameid))


def suggestions(text: str, language: str) -> list[Suggestion]:
    """The places whose name starts so, largest first, each in a language in which it does."""
    if not (start := name_key(text)):
        return []
    found: dict[Place, str] = {}
    for place in islice(_starting_with(start), _SUGGESTIONS):
        fitting = (each for each in (language, "", "en", "ru") if _key(place, each).startswith(start))
        found[place] = next(fitting)
    if exact := find_place(text):
        found.setdefault(exact, language)
    return [
        Suggestion(typed_form(place.geonameid, spelling), whereabouts(place.geonameid, language), place)
        for place, spelling in found.items()
    ]


def cities_in(view: Box, language: str) -> list[City]:
    """The largest ones, largest first."""
    inside = (city for city in _towns() if view.holds(city.lat, city.lon))
    return [
        City(gazetteer.name_in(city, language), city.lat, city.lon, city.population)
        for city in islice(inside, _CITIES_IN_VIEW)
    ]


def _starting_with(start: str) -> Iterator[Place]:
    return (place for keys, place in _spellings() if f"\n{start}" in keys)


def _key(place: Place, language: str) -> str:
    return name_key(gazetteer.name_in(place, language))


@cache
def _towns() -> list[Place]:
    return list(gazetteer.largest_cities(_TOWN))


@cache
def _spellings() -> list[tuple[str, Place]]:
    regions = filter(None, map(gazetteer.region, dict.fromkeys(town.region or "" for town in _towns())))
    # A region is less often meant than its capital, which has a fraction of its people.
    places = sorted([*_towns(), *regions], key=lambda p: -p.population / (10 if p.level == "region" else 1))
    return [("".join(f"\n{_key(place, each)}" for each in ("", "en", "ru")), place) for place in places]
