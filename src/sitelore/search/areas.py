"""Where sites are, as terms of the index, and the widening circles of those terms around a place."""

from collections.abc import Iterator
from math import cos, floor, radians
from typing import NamedTuple

from tantivy import Searcher

from sitelore.model.place import Place
from sitelore.model.profile import Profile
from sitelore.model.search import Nearness
from sitelore.places import gazetteer

_HERE_KM, _NEARBY_KM = 30, 100
_KM_A_DEGREE = 111
_SEAT, _BRANCH = "seat", "branch"


class Circle(NamedTuple):
    nearness: Nearness
    terms: list[str]
    is_here: bool


def area_terms(profile: Profile) -> list[str]:
    kind, terms = _BRANCH if profile.scope == "multi" else _SEAT, set()
    for place in (gazetteer.place(each.geonameid) for each in profile.places):
        terms |= {_term(place, kind), _region_term(place, kind), f"country {place.country}"}
    return sorted(terms)


def terms_in(place: Place) -> list[str]:
    """Those of the sites that sit in this very city or region, and of those with a branch there."""
    return [_term(place, kind) for kind in (_SEAT, _BRANCH)]


def has_sites(searcher: Searcher, place: Place) -> bool:
    return any(searcher.doc_freq("area", term) for term in terms_in(place))


def has_sites_in_its_region(searcher: Searcher, place: Place) -> bool:
    return any(searcher.doc_freq("area", _region_term(place, kind)) for kind in (_SEAT, _BRANCH))


def countries(searcher: Searcher) -> list[str]:
    """Those that have sites, by falling number of pages."""
    found = sorted(searcher.terms_with_prefix("area", "country "), key=lambda each: -each[1])
    return [term.split()[1] for term, _ in found]


def circles_around(searcher: Searcher, place: Place) -> list[Circle]:
    """Nearest first. A site may lie in several."""
    seats, branches = _region_term(place, _SEAT), _region_term(place, _BRANCH)
    if place.level == "region":
        return [Circle("region", [seats], True), Circle("branch", [branches], True)]
    own, towns = terms_in(place), dict(_towns_around(searcher, _city(place)))

    def between(kind: str, nearest: int, farthest: int) -> list[str]:
        return [
            t for t, km in towns.items() if nearest <= km < farthest and t.endswith(kind) and t not in own
        ]

    return [
        Circle("city", own[:1], True),
        Circle("branch", own[1:], True),
        Circle("nearby", between(_SEAT, 0, _HERE_KM), True),
        Circle("branch", between(_BRANCH, 0, _HERE_KM), True),
        Circle("nearby", between(_SEAT, _HERE_KM, _NEARBY_KM), False),
        Circle("region", [seats], False),
        Circle("branch", [branches, *between(_BRANCH, _HERE_KM, _NEARBY_KM)], False),
    ]


def region_of(place: Place) -> str:
    return gazetteer.wider_region(place.region) if place.region else str(place.geonameid)


def _towns_around(searcher: Searcher, city: Place) -> Iterator[tuple[str, float]]:
    """The terms in the squares of one degree within reach, each with its distance."""
    height = _NEARBY_KM / _KM_A_DEGREE
    width = height / cos(radians(city.lat))
    for lat in range(floor(city.lat - height), floor(city.lat + height) + 1):
        for lon in range(floor(city.lon - width), floor(city.lon + width) + 1):
            for term, _ in searcher.terms_with_prefix("area", _square(lat, lon)):
                yield term, gazetteer.distance_km(city, gazetteer.place(int(term.split()[2])))


def _term(place: Place, kind: str) -> str:
    if place.level == "region":
        return _region_term(place, kind)
    city = _city(place)
    return f"{_square(floor(city.lat), floor(city.lon))}{city.geonameid} {kind}"


def _region_term(place: Place, kind: str) -> str:
    return f"region {region_of(place)} {kind}"


def _square(lat: int, lon: int) -> str:
    return f"{lat} {lon % 360} "


def _city(place: Place) -> Place:
    return gazetteer.parent_city(place) or place
