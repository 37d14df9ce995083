"""What the tables of phone codes and postcodes share. They are built on the finished gazetteer."""

from collections import Counter
from functools import cache

from sitelore.model.place import Place
from sitelore.places import gazetteer
from tools.gazetteer import sources
from tools.gazetteer.regions import CITY_REGIONS


def area_value(regions: list[str], city: Place | None = None) -> str:
    if len(regions) == 1 and regions[0] in CITY_REGIONS:
        city = city or gazetteer.capital(regions[0])
    return f"{' '.join(regions)} {city.geonameid if city else 0}"


def city_value(city: Place) -> str:
    return area_value([city.region or ""], city)


@cache
def settlements_named(name: str, country: str) -> list[Place]:
    return [place for place in gazetteer.lookup(name) if place.country == country and place.region]


def listed_city(reference: str) -> Place:
    """The city that a list's "RU Самара" means."""
    return settlements_named(reference[3:], reference[:2])[0]


def listed_prefixes(name: str) -> dict[str, str]:
    rows = {}
    for prefixes, area in sources.read_list(name):
        value = area_value(area.split()) if area[2] == "-" else city_value(listed_city(area))
        rows.update(dict.fromkeys(prefixes.split(), value))
    return rows


def usual_regions(values: list[str]) -> list[str]:
    """The one or two regions that nearly all of these areas lie in; none if they are more scattered."""
    counts = Counter(value.split()[0] for value in values).most_common(2)
    usual = [(region, count) for region, count in counts if count >= 0.1 * len(values)]
    return [region for region, _ in usual] if sum(count for _, count in usual) >= 0.9 * len(values) else []


def without_redundant(rows: dict[str, str]) -> dict[str, str]:
    """Drop each row that says what its longest prefix in the table says."""

    def inherited(key: str) -> str | None:
        return next((rows[key[:size]] for size in range(len(key) - 1, 0, -1) if key[:size] in rows), None)

    return {key: value for key, value in rows.items() if inherited(key) != value}
