"""Regions: which there are, where they lie, and their seats."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from tools.gazetteer import sources
from tools.gazetteer.sources import Record

# Cities that are regions in their own right, and the region around each, where the two count as one.
CITY_REGIONS = {
    "RU-MOW": "RU-MOS",
    "RU-SPE": "RU-LEN",
    "UA-30": "UA-32",
    "BY-HM": "BY-MI",
    "KZ-75": "KZ-19",
    "KZ-71": "KZ-11",
    "KZ-79": "KZ-61",
    "UA-40": None,
    "DE-BE": None,
    "DE-HH": None,
    "AT-9": None,
    "US-DC": None,
}


@cache
def members() -> dict[str | None, list[Record]]:
    """The settlements of each region, largest first."""
    found = defaultdict(list)
    for each in sources.settlements():
        found[each.region].append(each)
    return dict(found)


@cache
def _standard() -> dict[str, dict]:
    countries = sources.read_json("iso3166-2", "iso3166_2/iso3166-2.json")
    return {code: facts for country in countries.values() for code, facts in country.items()}


@cache
def regions() -> dict[str, Record]:
    """By ISO code: the first-level regions that hold settlements, and the counties of the UK."""
    towns = {
        each.source_name for each in sources.settlements() if each.country == "GB" and each.population > 9999
    }
    taken = {each.geonameid for each in sources.settlements()}
    found = {}
    for each in sources.subdivisions():
        cities = members().get(each.code, [])
        point = _standard().get(each.code, {}).get("latLng") or (cities and (cities[0].lat, cities[0].lon))
        is_county = (
            each.code.startswith("GB-") and each.name not in towns and "borough" not in each.type.lower()
        )
        if (cities or is_county) and point and int(each.geonameid) not in taken:
            taken.add(int(each.geonameid))
            population = sum(city.population for city in cities if not city.parent)
            record = Record(
                int(each.geonameid),
                each.name,
                each.code[:2],
                each.code,
                *point,
                population,
                [],
                is_region=True,
            )
            record.alternates = each.aliases.split("|")
            found[each.code] = _moved_home(record, cities)
    return found


def provinces() -> Iterator[tuple[Record, str, str]]:
    """The second-level divisions, each as the region that holds it, its code and its name."""
    for code, facts in _standard().items():
        if code not in regions() and (region := regions().get(facts["parentCode"])):
            yield region, code[3:], facts["name"]


def _moved_home(region: Record, cities: list[Record]) -> Record:
    """A few of the standard's points are those of a namesake far away."""
    if cities and min(map(region.km_to, cities)) > 400:
        region.lat, region.lon = cities[0].lat, cities[0].lon
    return region


def table() -> dict[str, str]:
    """Code -> the region's id, its seat's id, and the wider region if it has one."""
    seats = {code: _seat(code, name) for code, name in sources.read_list("capitals")}
    rows = {}
    for code, region in regions().items():
        seat = seats.get(code) or next(iter(members().get(code, [])), None)
        wider = CITY_REGIONS.get(code) if code in members() else _standard()[code]["parentCode"]
        rows[code] = f"{region.geonameid} {seat.geonameid if seat else 0} {wider or ''}"
    return rows


def _seat(code: str, name: str) -> Record:
    inside = (each for each in members()[code] if each.source_name == name)
    return next(inside, None) or sources.settlement(f"{code[:2]} {name}")
