"""Finds the places that a table's cells name."""

import re
from collections import Counter
from functools import cache

from sitelore.language.spelling import fold
from sitelore.language.wordlists import entries, languages_with, words
from sitelore.model.place import Place
from sitelore.model.visits import UNPLACED
from sitelore.places import gazetteer

Name = tuple[str, str, str]  # city, region, country; any may be empty
_HOME_COUNTRY_WEIGHT = 30  # Moscow in an American table is still the Russian one, but Birmingham is not
_HOME_REGION_WEIGHT = 5
_REMARK = re.compile(r" ?\(([^()]*)\)")


@cache
def spellings(name: str) -> frozenset[str]:
    return frozenset().union(*(words(language, name) for language in languages_with(name)))


def resolve_names(visitors: Counter[Name]) -> tuple[dict[Name, int], list[str]]:
    """The place of each name, and the names that are not known, those with most visitors first.

    Services often give a city without its country. Of namesakes, one near the other visitors is likelier.
    """
    options = {name: _candidates(*name) for name in visitors}
    countries: Counter[str] = Counter()
    regions: Counter[str | None] = Counter()
    for name, places in options.items():
        if places:
            countries[places[0].country] += visitors[name]
            regions[places[0].region] += visitors[name]
    country = max(sorted(countries), key=countries.__getitem__, default=None)
    region = next((code for code, count in regions.items() if count > regions.total() / 4), "")

    def likelihood(place: Place) -> float:
        near = _HOME_COUNTRY_WEIGHT if place.country == country else 1
        return (place.population + 1) * near * (_HOME_REGION_WEIGHT if place.region == region else 1)

    def best(places: list[Place]) -> Place:
        # The gazetteer ranks former names last, whatever their size; keep that unless home decides.
        at_home = [place for place in places if place.country == country]
        rival = next((place for place in at_home if place.region == region), at_home[0] if at_home else None)
        return max(places[0], rival or places[0], key=likelihood)

    found = {name: best(places).geonameid if places else UNPLACED for name, places in options.items()}
    unknown = [name for name, _ in visitors.most_common() if options[name] == []]
    return found, [", ".join(filter(None, name)) for name in unknown]


def _candidates(city: str, region: str, country: str) -> list[Place] | None:
    """None if the cells do not claim to name a city or a region."""
    city, region, country = (
        "" if fold(part) in spellings("visits/unknown") else part for part in (city, region, country)
    )
    if not (city or region):
        return None
    city, *wider = (part.strip() for part in _REMARK.sub(r", \1", city).split(","))
    code = _country(country) or (wider and gazetteer.lookup_country(wider[-1])) or None
    regions = _regions(region or next(iter(wider), ""), code) or ([] if city else _cities(region, code))
    if not city or fold(city) in spellings("visits/unknown"):
        return regions or ([] if region and not gazetteer.lookup_country(region) else None)
    if not (cities := _cities(city, code) or _regions(city, code)):
        return regions or (None if gazetteer.lookup_country(city) else [])
    inside = {gazetteer.wider_region(each.region) for each in regions if each.region}
    return [c for c in cities if c.region and gazetteer.wider_region(c.region) in inside] or regions or cities


def _country(text: str) -> str | None:
    return text.upper() if len(text) == 2 and text.isascii() else text and gazetteer.lookup_country(text)


def _cities(name: str, country: str | None) -> list[Place]:
    if name.isdecimal():
        return [place] if (place := by_id(name)) else []
    first, _, rest = name.replace(".", ". ").partition(" ")
    places = gazetteer.lookup(name)
    if not places and fold(first).rstrip(".") in spellings("visits/settlement_words"):
        places = gazetteer.lookup(rest)
    return [place for place in places if country in (None, place.country)]


def _regions(name: str, country: str | None) -> list[Place]:
    if not name:
        return []
    if coded := gazetteer.region(name) or gazetteer.region(f"{country}-{name}"):
        return [coded]
    if joint := _joint_regions().get(fold(name)):
        return _regions(joint, None)
    return [place for place in gazetteer.lookup_regions(name) if country in (None, place.country)]


@cache
def _joint_regions() -> dict[str, str]:
    lists = (entries(language, "visits/joint_regions") for language in languages_with("visits/joint_regions"))
    return {name: code for regions in lists for code, *names in regions for name in names}


def by_id(text: str) -> Place | None:
    try:
        return gazetteer.place(int(text))
    except (KeyError, ValueError):
        return None
