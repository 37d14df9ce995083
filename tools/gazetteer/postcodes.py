"""Postcodes, from GeoNames' list of post offices and the places that they serve."""

import re
from collections import Counter, defaultdict

from sitelore import packs
from sitelore.model.place import Place
from sitelore.places import gazetteer
from sitelore.places.geometry import great_circle_km
from sitelore.places.postcodes import postcode_key
from tools.gazetteer import areas, sources
from tools.gazetteer.sources import PostOffice

_LEFT_OUT = {"SG"}  # a code for each building
_NAMESAKE_KM = 25
_NEAREST_KM = 15
_SAMPLE = 150


def table() -> dict[str, str]:
    listed = areas.listed_prefixes("postcode_prefixes")
    rows: dict[str, str] = {}
    lengths = {"KZ": {len("KZ010000.")}}
    for country, offices in sources.post_offices().items():
        if country not in _LEFT_OUT and (codes := _codes(country, offices, listed)):
            rows |= codes | _prefixes(country, codes)
            lengths[country] = set(map(len, codes))
    rows = areas.without_redundant(rows | listed)
    return rows | {f"length {country}": " ".join(map(str, sorted(each))) for country, each in lengths.items()}


def _codes(country: str, offices: list[PostOffice], listed: dict[str, str]) -> dict[str, str]:
    regions = _regions_by_name(country, offices)
    by_key = defaultdict(list)
    for office in offices:
        if key := postcode_key(office.code, country):
            by_key[key].append(office)
    rows = {}
    for key, group in by_key.items():
        region = listed[key[:5]].split()[0] if key[:5] in listed else regions.get(group[0].region_name)
        if city := _city(country, region, group):
            rows[key] = areas.city_value(city)
        elif region:
            rows[key] = areas.area_value([region])
    return rows


def _regions_by_name(country: str, offices: list[PostOffice]) -> dict[str, str]:
    """The source names regions its own way, so each name takes the region where most of its offices lie."""
    groups = defaultdict(list)
    for office in offices:
        groups[office.region_name].append(office)
    regions = {}
    for name, group in groups.items():
        towns = (gazetteer.nearest(each.lat, each.lon, 20) for each in group[:: len(group) // _SAMPLE + 1])
        votes = Counter(town.region for town in towns if town and town.country == country and town.region)
        named = [each.region for each in gazetteer.lookup_regions(name) if each.region in votes]
        if name and votes:
            regions[name] = max(named or votes, key=votes.__getitem__)
    return regions


def _city(country: str, region: str | None, group: list[PostOffice]) -> Place | None:
    """The largest settlement that the code's offices are named for."""
    towns = [town for office in group if (town := _town(country, region, office))]
    if country == "GB":
        towns = [gazetteer.parent_city(town) or town for town in towns]
    if towns:
        return max(towns, key=lambda town: town.population)
    # The code of a village or a city's quarter that the gazetteer lacks stands for the nearest town.
    around = (gazetteer.nearest(office.lat, office.lon, _NEAREST_KM) for office in group)
    fitting = (town for town in around if town and town.country == country and town.region)
    may_cross = country in sources.ENGLISH_SPEAKING | sources.GERMAN_SPEAKING  # their coordinates are exact
    near = Counter(town for town in fitting if may_cross or town.region == region)
    return near.most_common(1)[0][0] if near and packs.country(country).name else None


def _town(country: str, region: str | None, office: PostOffice) -> Place | None:
    # "Самара 10", "Wien, Favoriten" and "Toronto East (Danforth)" all begin with their town.
    words = re.split(r"[,(/]| \d", office.name)[0].split()
    for size in range(len(words), 0, -1):
        towns = areas.settlements_named(" ".join(words[:size]), country)
        # Many Russian offices have wrong coordinates, often a namesake's, but their regions are right.
        if region and country in sources.CYRILLIC:
            wider = gazetteer.wider_region(region)
            towns = [town for town in towns if town.region and gazetteer.wider_region(town.region) == wider]
        distances = {town: great_circle_km(town.lat, town.lon, office.lat, office.lon) for town in towns}
        if near := [town for town in towns if distances[town] < _NAMESAKE_KM + town.population / 200_000]:
            return near[0]
        inside = [town for town in towns if town.region == region and town.population > 15_000]
        if inside and country in sources.CYRILLIC:
            return inside[0]
    return None


def _prefixes(country: str, codes: dict[str, str]) -> dict[str, str]:
    """What the first characters say of a code that is not on record."""
    groups = defaultdict(list)
    for key, value in codes.items():
        prefix = re.sub(r"\d.*", "", key) if country == "GB" else key[: max(min(len(key) - 3, 5), 3)]
        groups[prefix].append(value)
    rows = {}
    for prefix, values in groups.items():
        value, count = Counter(values).most_common(1)[0]
        if count >= max(0.85 * len(values), 10) and country != "GB":
            rows[prefix] = value
        elif regions := areas.usual_regions(values):
            digits = "0123456789" if country == "GB" else [""]  # so that B is not taken for the start of BT
            rows.update({prefix + digit: areas.area_value(regions) for digit in digits})
    return rows
