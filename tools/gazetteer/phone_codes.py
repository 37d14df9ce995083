"""Phone prefixes, from the place names that phonenumbers gives them."""

import re
from collections import defaultdict
from functools import cache

from phonenumbers import COUNTRY_CODE_TO_REGION_CODE
from phonenumbers.geodata import GEOCODE_DATA

from sitelore.model.place import Place
from sitelore.places import gazetteer
from sitelore.places.names import Kind, entry, name_key
from tools.gazetteer import areas, forms, sources

_LEFT_OUT = re.compile(r"861[3-9]|7[^67]")  # China's mobiles; Russia, for which the list is better
_COUNTRIES = {"1": ("US", "CA"), "7": ("KZ",)}
_SAME_DISTRICT_KM = 80


def table() -> dict[str, str]:
    described = {prefix: names for prefix, names in GEOCODE_DATA.items() if not _LEFT_OUT.match(prefix)}
    candidates = {prefix: _candidates(prefix, names) for prefix, names in sorted(described.items())}
    certain = defaultdict(list)  # by the first digits: the cities that have no namesake
    for prefix, places in candidates.items():
        if len(places) == 1 and places[0].level == "city":
            for size in range(len(prefix) - 3, len(prefix)):
                certain[prefix[:size]].append(places[0])
    rows = {}
    for prefix, places in candidates.items():
        neighbours = next(filter(None, (certain.get(prefix[:-cut], [])[:40] for cut in (1, 2, 3))), [])
        # Long codes with the same first digits lie close together, but the UK's go by the alphabet.
        if value := _value(places, neighbours if len(prefix) > 5 and prefix[:2] != "44" else []):
            rows[prefix] = value
    listed = areas.listed_prefixes("phone_codes")
    return areas.without_redundant(rows | listed)


def _value(places: list[Place], neighbours: list[Place]) -> str | None:
    if places and places[0].level == "region":
        return areas.area_value(sorted({place.region or "" for place in places}))
    if len(places) > 1 and neighbours and places[0].population < 20 * places[1].population:
        places = [
            p for p in places if any(gazetteer.distance_km(p, n) < _SAME_DISTRICT_KM for n in neighbours)
        ]
    if places:
        return areas.city_value(places[0])
    regions = (
        areas.usual_regions([areas.city_value(each) for each in neighbours]) if len(neighbours) > 2 else []
    )
    return areas.area_value(regions) if len(regions) == 1 else None


def _candidates(prefix: str, names: dict[str, str]) -> list[Place]:
    """The namesakes that a description such as "Springfield, IL" may mean, or else the regions in it."""
    code = next(prefix[:size] for size in (1, 2, 3) if int(prefix[:size]) in COUNTRY_CODE_TO_REGION_CODE)
    countries = _COUNTRIES.get(code) or COUNTRY_CODE_TO_REGION_CODE[int(code)][:1]
    regions: list[Place] = []
    for description in names.values():
        town, *rest = re.split(", | - ", description)
        named = [each for part in (rest or town.split("/")) for each in gazetteer.lookup_regions(part)]
        regions = [
            each for each in named if each.country in countries and gazetteer.capital(each.region or "")
        ] or regions
        if code == "1" and regions and not rest:
            break  # "New York" and "Washington State" are states
        codes = {each.region for each in regions} if rest else set()
        for name in _town_names(town, countries[0]):
            towns = [each for country in countries for each in _towns_named(name, country)]
            towns = [each for each in towns if not codes or each.region in codes]
            if towns and (rest or not regions or towns[0].population > 20_000):
                return towns
    return regions


def _towns_named(name: str, country: str) -> list[Place]:
    """An exchange is named in full, and for no hamlet."""
    found = entry(name_key(name))
    unlikely = {geonameid for geonameid, kind in found.meanings if kind == Kind.FAMILIAR} if found else set()
    towns = areas.settlements_named(name, country)
    return [each for each in towns if each.geonameid not in unlikely and each.geonameid not in _hamlets()]


@cache
def _hamlets() -> set[int]:
    return {each.geonameid for each in sources.settlements() if each.is_hamlet}


def _town_names(town: str, country: str) -> list[str]:
    """The name, and then the name without what sets it apart from namesakes: "Neustadt Hessen"."""
    links_of = country if country in sources.GERMAN_SPEAKING else ""  # Rio Grande do Norte is no Rio Grande
    shorter = sorted(forms.shortenings(town, links_of), key=lambda name: (len(name), name))[:1]
    return [town, *shorter, town.rpartition(" ")[0]] if "/" not in town else [town]
