"""Names of places for people: labels, suggestions as they type, and the cities on the map."""

from functools import cache
from heapq import nlargest
from itertools import islice

from msgspec import Struct

from sitelore.language.wording import languages_that_word, wording
from sitelore.model.place import Place
from sitelore.places import gazetteer, tables
from sitelore.places.geometry import great_circle_km
from sitelore.places.names import Kind, entry, name_key
from sitelore.places.resolve import find_place
from sitelore.store.map import Box

_LETTERS_TO_SUGGEST = 3
_SUGGESTIONS = 8
_TOWN = 10_000  # inhabitants; only a close view names smaller places
_CLOSE_DEGREES = 4
_PROBES, _PROBE_KM = 7, 15  # across a view, and how far each looks
_CENTRE_KM = 300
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


def typed_form(geonameid: int, language: str, in_full: bool = False) -> str:
    """The shortest text that leads back to this place; `in_full`, whichever namesakes have sites."""
    place, plain = gazetteer.place(geonameid), name(geonameid, language)
    areas = filter(None, (region_name(place.region, language), place.region, place.country))
    texts = (*([] if in_full else [plain]), *(f"{plain}, {area}" for area in areas))
    code = place.region if place.level == "region" and place.region else str(geonameid)
    return next((text for text in texts if find_place(text) == place), code)


def suggestions(text: str, language: str) -> list[Suggestion]:
    """The places with a name that starts so, largest first, each in a language in which it does."""
    start = name_key(text)
    if len(start) < _LETTERS_TO_SUGGEST:
        return []

    languages = (language, "", *languages_that_word("web"))

    def suggest(place: Place) -> Suggestion:
        fitting = (each for each in languages if start in name_key(gazetteer.name_in(place, each)))
        typed = typed_form(place.geonameid, next(fitting, language))
        return Suggestion(typed, region_name(place.region, language), place)

    return list(map(suggest, nlargest(_SUGGESTIONS, _starting_with(start), key=_prominence)))


def cities_in(view: Box, language: str) -> list[City]:
    """The largest city of each part of the view, largest first, so that empty country is labelled too."""
    width, height = (view.east - view.west) / _GRID or 1, (view.north - view.south) / _GRID or 1
    largest: dict[tuple[float, float], Place] = {}
    for city in islice((town for town in _towns() if view.holds(town.lat, town.lon)), _CITIES_WEIGHED):
        largest.setdefault((city.lon // width, city.lat // height), city)
    for village in _villages_in(view) if view.east - view.west < _CLOSE_DEGREES else ():
        largest.setdefault((village.lon // width, village.lat // height), village)
    return [City(gazetteer.name_in(c, language), c.lat, c.lon, c.population) for c in largest.values()]


def centre_of(view: Box, language: str) -> str:
    """The settlement in the middle of a view, or the nearest one with its distance. Empty on the open sea."""
    lat, lon = (view.south + view.north) / 2, ((view.west + view.east) / 2 + 180) % 360 - 180
    if not (place := gazetteer.nearest(lat, lon) or gazetteer.nearest(lat, lon, _CENTRE_KM)):
        return ""
    names = dict.fromkeys(
        filter(None, (name(place.geonameid, language), region_name(place.region, language)))
    )
    km = round(great_circle_km(lat, lon, place.lat, place.lon))
    is_away = km > max(1, great_circle_km(view.south, lon, view.north, lon) / 10)
    return wording(language)("map.away" if is_away else "map.at", place=", ".join(names), km=km)


def _villages_in(view: Box) -> list[Place]:
    steps = [(step + 0.5) / _PROBES for step in range(_PROBES)]
    lats = [view.south + step * (view.north - view.south) for step in steps]
    lons = [view.west + step * (view.east - view.west) for step in steps]
    found = {gazetteer.nearest(lat, lon, _PROBE_KM) for lat in lats for lon in lons}
    return sorted((p for p in found if p and view.holds(p.lat, p.lon)), key=lambda p: -p.population)


def _starting_with(start: str) -> set[Place]:
    entries = filter(None, map(entry, tables.trie("names").keys(start)))
    return {gazetteer.place(each) for found in entries for each, kind in found.meanings if kind == Kind.NAME}


def _prominence(place: Place) -> float:
    """A region is less often meant than its capital, which has a fraction of its people."""
    return place.population / (10 if place.level == "region" else 1)


@cache
def _towns() -> list[Place]:
    return list(gazetteer.largest_cities(_TOWN))
