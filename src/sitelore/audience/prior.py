"""The shipped baseline: the share of a nationwide site's visitors that each area of its country has.

It is the area's share of the gazetteer's population, with one correction. IP databases put most mobile
and corporate traffic where it leaves the carrier's network, in the country's largest cities. A real
nationwide service had 45% of its visits in Moscow, where a twelfth of the people live: about ten times
the odds. For want of data, other countries get the same factor and ceiling, and a second city its root.
"""

from functools import cache, lru_cache

from sitelore.model.place import Place
from sitelore.places import gazetteer, tables

_HUB_SHARE = 0.45
_HUB_FACTORS = (10.0, 10.0**0.5)
_HUB_POPULATION = 200_000
_COARSE = 0.5  # a region with this part of its country's people, such as England, is no answer
_LEAST, _MOST = 0.0002, 0.95


@lru_cache(maxsize=1 << 16)
def area_of(geonameid: int) -> int:
    """The area that a place votes for: its region or, where that says too little, its city."""
    place = gazetteer.place(geonameid)
    region = gazetteer.region(place.region) if place.region else None
    if region and _population_share(region) < _COARSE:
        return region.geonameid
    return (gazetteer.parent_city(place) or place).geonameid


@lru_cache(maxsize=1 << 16)
def prior(area: int) -> float:
    place = gazetteer.place(area)
    factors = hub_factors(place.country)
    total = 1 + sum(_population_share(gazetteer.place(hub)) * (factor - 1) for hub, factor in factors.items())
    people = _population_share(place)
    if people >= _COARSE:
        return _MOST
    ceiling = min(max(_HUB_SHARE, 1.5 * people), _MOST)
    return min(max(people * factors.get(area, 1) / total, _LEAST), ceiling)


@cache
def hub_factors(country: str) -> dict[int, float]:
    """The areas of the country's largest cities, and how many times they are overcounted."""
    areas = dict.fromkeys(area_of(city.geonameid) for city in _large_cities() if city.country == country)
    return dict(zip(areas, _HUB_FACTORS, strict=False))


@cache
def _large_cities() -> list[Place]:
    return list(gazetteer.largest_cities(_HUB_POPULATION))


def _population_share(place: Place) -> float:
    return place.population / max(_population(place.country), place.population, 1)


@cache
def _population(country: str) -> int:
    regions = map(gazetteer.region, tables.trie("regions").keys(f"{country}-"))
    return sum(region.population for region in regions if region)
