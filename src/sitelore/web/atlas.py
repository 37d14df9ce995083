"""Names of places for people: labels, suggestions as they type, and the cities on the map."""

from functools import cache
from heapq import nlargest
from itertools import islice

from msgspec import Struct

from sitelore.model.place import Place
from sitelore.places import gazetteer, tables
from sitelore.places.names import Kind, entry, name_key
from sitelore.places.resolve import find_place
from sitelore.store.map import Box

_LETTERS_TO_SUGGEST = 3
_SUGGESTIONS = 8
_TOWN = 10_000  # inhabitants; the map names no smaller place
_GRID = 14  # parts across a view
_CITIES_WEIGHED = 3000


class Suggestion(Struct):
    text: str  # resolves to this very place
    region: str  # its name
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


def typed_form(geonameid: int, language: str) -> str:
    """The shortest text that leads back to this place and to no namesake."""
    place, plain = gazetteer.place(geonameid), name(geonameid, language)
    areas = filter(None, (region_name(place.region, language), place.region, place.country))
    texts = (plain, *(f"{plain}, {area}" for area in areas))
    code = place.region if place.level == "region" and place.region else str(geonameid)
    return next((text for text in texts if find_place(text) == place), code)


def suggestions(text: str, language: str) -> list[Suggestion]:
    """The places with a name that starts so, largest first, each in a language in which it does."""
    start = name_key(text)
    if len(start) < _LETTERS_TO_SUGGEST:
        return []

    def suggest(place: Place) -> Suggestion:
        fitting = (e for e in (language, "", "en", "ru") if start in name_key(gazetteer.name_in(place, e)))
        typed = typed_form(place.geonameid, next(fitting, language))
        return Suggestion(typed, region_name(place.region, language), place)

    return list(map(suggest, nlargest(_SUGGESTIONS, _starting_with(start), key=_prominence)))


def cities_in(view: Box, language: str) -> list[City]:
    """The largest city of each part of the view, largest first, so that empty country is labelled too."""
    width, height = (view.east - view.west) / _GRID or 1, (view.north - view.south) / _GRID or 1
    largest: dict[tuple[float, float], Place] = {}
    for city in islice((town for town in _towns() if view.holds(town.lat, town.lon)), _CITIES_WEIGHED):
        largest.setdefault((city.lon // width, city.lat // height), city)
    return [City(gazetteer.name_in(c, language), c.lat, c.lon, c.population) for c in largest.values()]


def _starting_with(start: str) -> set[Place]:
    entries = filter(None, map(entry, tables.trie("names").keys(start)))
    return {gazetteer.place(each) for found in entries for each, kind in found.meanings if kind == Kind.NAME}


def _prominence(place: Place) -> float:
    """A region is less often meant than its capital, which has a fraction of its people."""
    return place.population / (10 if place.level == "region" else 1)


@cache
def _towns() -> list[Place]:
    return list(gazetteer.largest_cities(_TOWN))
