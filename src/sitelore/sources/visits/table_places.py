"""Finds the places that a table's cells name."""

from collections import Counter

from sitelore import packs
from sitelore.audience.segments import total
from sitelore.language.spelling import fold
from sitelore.model.place import Place
from sitelore.model.visits import UNPLACED
from sitelore.places import gazetteer
from sitelore.places.resolve import find_place

Name = tuple[str, str, str]  # city, region, country; any may be empty
_HOME_COUNTRY_WEIGHT = 30  # Moscow in an American table is still the Russian one, but Birmingham is not
_HOME_REGION_WEIGHT = 5


def is_total(text: str) -> bool:
    return fold(text).rstrip(":") in packs.words("visits/totals", language=None)


def known(text: str) -> str:
    """Nothing for "(not set)" and the like."""
    return "" if fold(text) in packs.words("visits/unknown", language=None) else text


def resolve_names(visitors: Counter[Name]) -> tuple[dict[Name, int], list[Name]]:
    """The place of each name, and the names that are not recognised, those with most visitors first.

    Services often give a city without its country. Of namesakes, one near the other visitors is likelier.
    """
    found = {name: place for name in visitors if (place := _find(*name))}
    country = _home(total({place.country: visitors[name]} for name, place in found.items()))
    region = _home(total({place.region or "": visitors[name]} for name, place in found.items()))

    def likelihood(place: Place) -> int:
        weight = _HOME_COUNTRY_WEIGHT if place.country == country else 1
        return (place.population + 1) * weight * (_HOME_REGION_WEIGHT if place.region == region else 1)

    ids = dict.fromkeys(visitors, UNPLACED)
    for name, place in found.items():
        city, own_region, own_country = name
        homes = [] if own_region else [{"country": own_country or country}, {"region": region}]
        rivals = [find_place(city, **{"country": own_country, **home}) for home in homes]
        ids[name] = max([place, *filter(None, rivals)], key=likelihood).geonameid
    missing = (name for name, _ in visitors.most_common() if name not in found)
    return ids, [name for name in missing if not gazetteer.lookup_country(name[0] or name[1])]


def _find(city: str, region: str, country: str) -> Place | None:
    """An unknown village still has its region, and a region in an unknown spelling does not hide its city."""
    if not (len(country) == 2 or gazetteer.lookup_country(country)):
        country = ""
    wider = find_place(region, country=country) if region else None
    if not wider and region and len(country) == 2:  # Matomo gives a region's code without its country's
        wider = gazetteer.region(f"{country}-{region}")
    if wider and wider.region and gazetteer.wider_region(wider.region) != wider.region:
        wider = gazetteer.region(wider.region)  # in this column, Moscow is the region
    return (find_place(city, country=country, region=wider and wider.region) if city else None) or wider


def _home(visitors: Counter[str]) -> str | None:
    area = max(sorted(visitors), key=visitors.__getitem__, default=None)
    return area if area and visitors[area] > visitors.total() / 4 else None
