"""Settles which of the places that share a name an address means."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from sitelore.addresses.conventions import Conventions
from sitelore.language.spelling import fold
from sitelore.model.place import Area, Mention, Place
from sitelore.places import gazetteer
from sitelore.places.mentions import find_mentions, mention_at, nominative
from sitelore.places.postcodes import postcode_area

_NEAR_KM = 60  # how far a settlement lies from its district's town or its post office
_PHONE_KM = 100
_CITY_POPULATION = 20_000
_Item = TypeVar("_Item")


class Written(NamedTuple):
    """The parts of an address that tell where it is."""

    city: str | None
    is_village: bool
    suburb: str | None
    district: str | None
    region: str | None
    postcode: str | None
    postcode_leads: bool
    country: str | None


class Settled(NamedTuple):
    city: str | None
    places: tuple[Place, ...]
    region_code: str | None
    country: str | None


@lru_cache(maxsize=1 << 12)
def settle(written: Written, conventions: Conventions, language: str) -> Settled:
    country = gazetteer.lookup_country(written.country) if written.country else None
    regions = _region_codes(written.region, conventions, language) if written.region else []
    areas = _postcode_areas(written.postcode, written.postcode_leads, conventions) if written.postcode else []
    if country:
        regions = [code for code in regions if code.startswith(country)]
        areas = [area for area in areas if area.country == country]
    if regions:
        areas = _prefer(areas, lambda area: any(code.startswith(area.country) for code in regions))
    town = _district_town(written.district, regions, language) if written.district else None

    name, namesakes = _named(written.city, language)
    if not namesakes and written.suburb:
        namesakes = _named(written.suburb, language)[1]
    places = _narrowed(namesakes, written, country, regions, town, areas)
    if places:
        # With nothing else to go by, an address is in a country of its language.
        places = _prefer(places, lambda place: place.country in conventions.countries or _is_large(place))
        areas = [area for area in areas if any(_in_area(place, area) for place in places)]
        regions = _prefer(regions, lambda code: any(_in_regions(place, [code]) for place in places))
    else:
        name = written.city if written.city and not written.city.islower() else None
        if regions:
            areas = [area for area in areas if _overlap(area.regions, regions)]
        places = [town] if town else [gazetteer.place(area.city) for area in areas if area.city]

    codes = regions or [code for area in areas for code in area.regions]
    countries = {code[:2] for code in regions} or {area.country for area in areas}
    return Settled(name, tuple(places), _only(set(codes)), country or _only(countries))


def agreeing(places: tuple[Place, ...], area: Area) -> tuple[Place, ...]:
    """The places that a phone's area fits."""
    centre = gazetteer.place(area.city) if area.city else None
    return tuple(
        place
        for place in places
        if _in_regions(place, area.regions) or (centre and gazetteer.distance_km(place, centre) < _PHONE_KM)
    )


def _narrowed(
    places: list[Place],
    written: Written,
    country: str | None,
    regions: list[str],
    town: Place | None,
    areas: list[Area],
) -> list[Place]:
    """The namesakes that fit. None may: a village that the gazetteer lacks has namesakes elsewhere."""

    def keep(fits: Callable[[Place], bool]) -> list[Place]:
        # A city outweighs one part that contradicts it, which is likelier a slip.
        return list(filter(fits, places)) or [
            p for p in places[:1] if _is_large(p) and not written.is_village
        ]

    if country:
        places = keep(lambda place: place.country == country)
    if regions:
        fitting = [place for place in places if _in_regions(place, regions)]
        agree = any(_overlap(area.regions, regions) for area in areas)
        places = fitting if agree else keep(fitting.__contains__)
    if town:
        places = keep(lambda place: gazetteer.distance_km(place, town) < _NEAR_KM * 2)
        places = _prefer(places, lambda place: gazetteer.distance_km(place, town) < _NEAR_KM)
    if areas:
        fitting = [place for place in places if any(_in_area(place, area) for area in areas)]
        places = fitting or (places if regions else keep(fitting.__contains__))
        offices = [gazetteer.place(area.city) for area in areas if area.city]
        if len(places) > 1:
            places = _prefer(places, lambda p: any(gazetteer.distance_km(p, o) < _NEAR_KM for o in offices))
    if written.is_village and not (regions or town or areas):
        places = [place for place in places if place.population < _CITY_POPULATION * 5]
    return places


@lru_cache(maxsize=1 << 12)
def _named(written: str | None, language: str) -> tuple[str | None, list[Place]]:
    """A settlement's name in the nominative, and all that bear it."""
    if not written:
        return None, []
    mention = mention_at(written, 0, language)
    places = _settlements(mention) if mention else []
    if mention and places and mention.end >= len(written):
        is_first = places[0].geonameid == mention.places[0]
        return (nominative(written, mention, language) if is_first else written), places
    # "Berlin-Mitte" and "Aying bei München" begin with their town; "Новое Девяткино" does not.
    is_qualified = mention and (written[mention.end :][:1] == "-" or written[mention.end :][1:2].islower())
    return written, list(gazetteer.lookup(written)) or (places if is_qualified else [])


def _settlements(mention: Mention) -> list[Place]:
    return [place for place in map(gazetteer.place, mention.places) if place.level == "city"]


@lru_cache(maxsize=1 << 10)
def _region_codes(written: str, conventions: Conventions, language: str) -> list[str]:
    if codes := conventions.region_codes.get(fold(written).replace(".", "")):
        return list(codes)
    regions: Iterable[Place] = gazetteer.lookup_regions(written)
    if not regions:  # of "Тюменская область, ХМАО", the last is the narrower
        named = (
            [place for place in map(gazetteer.place, mention.places) if place.level == "region"]
            or gazetteer.lookup_regions(written[mention.start : mention.end])
            for mention in reversed(find_mentions(written, language))
        )
        regions = next(filter(None, named), ())
    return [place.region for place in regions if place.region and place.country in conventions.countries]


@lru_cache(maxsize=1 << 10)
def _district_namesakes(written: str, language: str) -> list[Place]:
    return [place for mention in find_mentions(written, language) for place in _settlements(mention)]


def _district_town(written: str, regions: list[str], language: str) -> Place | None:
    """Districts named Ленинский are everywhere, so only a region makes one certain."""
    return next((p for p in _district_namesakes(written, language) if _in_regions(p, regions)), None)


def _postcode_areas(code: str, leads: bool, conventions: Conventions) -> list[Area]:
    countries = [country for country, pattern in conventions.postcodes.items() if pattern.fullmatch(code)]
    if leads and code.isdigit():
        countries = [country for country in countries if country not in conventions.postcode_last]
    return [area for country in countries if (area := postcode_area(code, country))]


def _in_area(place: Place, area: Area) -> bool:
    if place.country != area.country or not area.regions:
        return place.country == area.country
    if _in_regions(place, area.regions):
        return True
    return bool(area.city and gazetteer.distance_km(place, gazetteer.place(area.city)) < _NEAR_KM / 2)


def _in_regions(place: Place, codes: Iterable[str]) -> bool:
    return place.region is not None and _overlap([place.region], codes)


def _overlap(some: Iterable[str], others: Iterable[str]) -> bool:
    return not set(map(gazetteer.wider_region, some)).isdisjoint(map(gazetteer.wider_region, others))


def _is_large(place: Place) -> bool:
    return place.population >= _CITY_POPULATION


def _prefer(items: list[_Item], fits: Callable[[_Item], bool]) -> list[_Item]:
    return (list(filter(fits, items)) or items) if len(items) > 1 else items


def _only(values: set[str]) -> str | None:
    return next(iter(values)) if len(values) == 1 else None
