"""Settles which of the places that share a name an address means."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from sitelore.addresses.conventions import Conventions, country_settings, is_postcode
from sitelore.language.spelling import fold
from sitelore.model.place import Area, Form, Mention, Place
from sitelore.places import gazetteer, tables
from sitelore.places.mentions import find_mentions, mention_at, nominative
from sitelore.places.names import name_key
from sitelore.places.postcodes import postcode_area

_NEAR_KM = 60  # how far a settlement lies from its district's town or its post office
_PHONE_KM = 100
_CITY_POPULATION = 20_000
_LARGEST_VILLAGE = 100_000
_LONGEST_SUFFIX, _SHORTEST_STEM, _MOST_NAMES_TRIED = 6, 4, 100
_LONGEST_POSTAL_DISTRICT = 2
_Item = TypeVar("_Item")


class Written(NamedTuple):
    """The parts of an address that tell where it is."""

    city: str | None
    city_type: str  # in lower case
    suburb: str | None
    city_and_suburb: str | None  # where only a blank parts them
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
    is_nearby: bool


class _Hints(NamedTuple):
    """What the parts other than the city say."""

    country: str | None
    regions: list[str]
    areas: list[Area]  # of the postcode, in each country that has it
    is_village: bool


@lru_cache(maxsize=1 << 12)
def settle(written: Written, conventions: Conventions, language: str) -> Settled:
    name, namesakes = _named(written.city, language, conventions.settings.respells_towns)
    if name and not namesakes and written.postcode:
        name, namesakes = _town_within(name, written.postcode, language) or (name, [])
    hints = _hints(written, namesakes, conventions, language)
    if countries := conventions.town_only_in(written.city_type, language):
        namesakes = [place for place in namesakes if place.country in countries]
        name = name if namesakes else None
    if not namesakes and written.suburb:
        namesakes = _named(written.suburb, language, False)[1]
    places = _narrowed(namesakes, hints)
    if not (hints.areas or hints.regions or hints.country):  # a quarter's name tells nothing of a far country
        places = [
            place
            for place in places
            if place.country in conventions.countries or not gazetteer.parent_city(place)
        ]
    if written.city_and_suburb and not (places and (hints.areas or _is_large(places[0]))):
        name, places = written.city_and_suburb, []  # an unknown village, whose first word is another's name
    places = _in_province(written, conventions) or places
    is_certain = len(places) == 1 and _is_large(places[0])
    town = None if is_certain else _district_town(written.district, tuple(hints.regions), conventions)
    if town:
        near = [place for place in places if gazetteer.distance_km(place, town) < _NEAR_KM]
        places = near or [place for place in places if _is_large(place)]

    regions, areas = hints.regions, hints.areas
    is_known = bool(places)
    if is_known:
        # With nothing else to go by, an address is in a country of its language.
        places = _prefer(places, lambda place: place.country in conventions.countries or _is_large(place))
        regions = _prefer(regions, lambda code: any(_in_regions(place, [code]) for place in places))
        areas = [area for area in areas if any(_in_area(place, area) for place in places)]
    else:
        name = None if name and name.islower() else name
        areas = [area for area in areas if not regions or _overlap(area.regions, regions)]
        places = [town] if town else [gazetteer.place(area.city) for area in areas if area.city]
    codes = set(regions) or {code for area in areas for code in area.regions}
    country = hints.country or _only({code[:2] for code in regions} or {area.country for area in areas})
    return Settled(name, tuple(places), _only(codes), country, bool(name and places) and not is_known)


def agreeing(places: tuple[Place, ...], area: Area) -> tuple[Place, ...]:
    """The places that a phone's area fits."""
    centre = gazetteer.place(area.city) if area.city else None
    return tuple(
        place
        for place in places
        if _in_regions(place, area.regions) or (centre and gazetteer.distance_km(place, centre) < _PHONE_KM)
    )


def is_own_postcode(code: str, town: Place) -> bool:
    """Whether the code may be the town's. Where the tables know nothing of it, its shape must do."""
    if not is_postcode(code, town.country):
        return False
    area = postcode_area(code, town.country)
    return area is None or _in_area(town, area)


def _hints(written: Written, namesakes: list[Place], conventions: Conventions, language: str) -> _Hints:
    country = gazetteer.lookup_country(written.country) if written.country else None
    regions = _region_codes(written.region, conventions, language) if written.region else []
    areas = _postcode_areas(written, namesakes, conventions)
    if country:
        regions = [code for code in regions if code.startswith(country)]
        areas = [area for area in areas if area.country == country]
    if regions and areas:
        regions = _prefer(regions, lambda code: any(code.startswith(area.country) for area in areas))
        areas = _prefer(areas, lambda area: any(code.startswith(area.country) for code in regions))
    return _Hints(country, regions, areas, "village" in conventions.kinds.get(written.city_type, ()))


def _narrowed(places: list[Place], hints: _Hints) -> list[Place]:
    """The namesakes that fit. None may: a village that the gazetteer lacks has namesakes elsewhere."""
    country, regions, areas, is_village = hints

    def despite_a_slip() -> list[Place]:
        """A city outweighs one part that contradicts it."""
        return [place for place in places[:1] if _is_large(place) and not is_village]

    if country:
        places = [place for place in places if place.country == country] or despite_a_slip()
    if regions:
        is_confirmed = any(_overlap(area.regions, regions) for area in areas)
        fitting = [place for place in places if _in_regions(place, regions)]
        places = fitting if fitting or is_confirmed else despite_a_slip()
    if areas:
        fitting = [place for place in places if any(_in_area(place, area) for area in areas)]
        places = fitting or (places if regions else despite_a_slip())
        if len(places) > 1:
            offices = [gazetteer.place(area.city) for area in areas if area.city]
            places = _prefer(places, lambda p: any(gazetteer.distance_km(p, o) < _NEAR_KM for o in offices))
    if is_village and not (regions or areas):
        places = [place for place in places if place.population < _LARGEST_VILLAGE]
    return places


@lru_cache(maxsize=1 << 12)
def _named(written: str | None, language: str, respell: bool) -> tuple[str | None, list[Place]]:
    """A settlement's name in the nominative, and all that bear it."""
    if not written:
        return None, []
    mention = mention_at(written, 0, language)
    places = _settlements(mention) if mention else []
    if mention and places and mention.end >= len(written):
        if len(places) > 1 and mention.form == Form.NAME:  # Самара is also a case form of Самар
            places = _prefer(places, gazetteer.lookup(written).__contains__)
        respell = respell or mention.form != Form.NAME or written.isupper() or written.islower()
        is_first = places[0].geonameid == mention.places[0]
        return (nominative(written, mention, language) if respell and is_first else written), places
    # "Berlin-Mitte" and "Aying bei München" begin with their town; "Новое Девяткино" does not.
    is_qualified = mention and (written[mention.end :][:1] == "-" or written[mention.end :][1:2].islower())
    return written, list(gazetteer.lookup(written)) or (places if is_qualified else [])


def _town_within(name: str, postcode: str, language: str) -> tuple[str, list[Place]] | None:
    """A town and its suburb may be parted only by a blank. The postcode tells which words are the town."""
    words = name.split()
    for size in range(len(words) - 1, 0, -1):
        for part, rest in ((words[-size:], words[:-size]), (words[:size], words[size:])):
            towns = [
                town for town in _named(" ".join(part), language, False)[1] if _is_post_town(postcode, town)
            ]
            if towns:
                is_postal_district = len(" ".join(rest)) <= _LONGEST_POSTAL_DISTRICT  # Aarhus C
                return name if is_postal_district else " ".join(part), towns
    return None


def _is_post_town(code: str, town: Place) -> bool:
    area = postcode_area(code, town.country) if is_postcode(code, town.country) else None
    if area and area.city:
        return gazetteer.distance_km(town, gazetteer.place(area.city)) < _NEAR_KM / 2
    return area is not None and _is_large(town) and _in_area(town, area)


def _in_province(written: Written, conventions: Conventions) -> list[Place]:
    """Where a province is given as the town: the district's town if it lies apart, or else the seat."""
    for province in gazetteer.lookup_regions(written.city or ""):
        is_given_as_town = (
            province.country in conventions.home and country_settings(province.country).province_as_town
        )
        if is_given_as_town and (seat := gazetteer.capital(province.region or "")):
            towns = [town for town in gazetteer.lookup(written.district or "") if town.region == seat.region]
            apart = (town for town in towns if gazetteer.distance_km(town, seat) > _NEAR_KM / 2)
            return [town for town in apart if not gazetteer.parent_city(town)] or [seat]
    return []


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
def _district_town(written: str | None, regions: tuple[str, ...], conventions: Conventions) -> Place | None:
    """The town in the region that the district is named for: Волоконовка for Волоконовский район."""
    words = name_key(written or "").split()
    names = [word for word in words if len(word) > 1 and word not in conventions.kinds]
    if not (names and regions):
        return None
    name = " ".join(names)
    for length in range(len(name), max(len(name) - _LONGEST_SUFFIX, _SHORTEST_STEM) - 1, -1):
        keys = islice(tables.trie("names").iterkeys(name[:length]), _MOST_NAMES_TRIED)
        towns = [place for key in keys for place in gazetteer.lookup(key) if _in_regions(place, regions)]
        if towns:
            return max(towns, key=lambda place: place.population)
    return None


def _postcode_areas(written: Written, namesakes: list[Place], conventions: Conventions) -> list[Area]:
    """Abroad, a postcode counts only beside its own town."""
    if not (code := written.postcode):
        return []
    abroad = [place.country for place in namesakes if is_own_postcode(code, place)]
    countries = [each for each in dict.fromkeys([*conventions.home, *abroad]) if is_postcode(code, each)]
    if written.postcode_leads and code.isdigit():
        countries = [country for country in countries if not country_settings(country).postcode_last]
    areas = [area for country in countries if (area := postcode_area(code, country))]
    # A shape alone proves too little to put a small namesake before the largest.
    largest = namesakes[0].country if namesakes else ""
    if largest in countries and largest in abroad and all(area.country != largest for area in areas):
        areas.append(Area(largest))
    return areas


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
