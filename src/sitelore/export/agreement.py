"""Compares where a site belongs with where a register says it does."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from sitelore.addresses import parse_address
from sitelore.language.spelling import fold
from sitelore.model.address import Address
from sitelore.model.place import Place
from sitelore.model.profile import Profile, SiteAddress
from sitelore.places import gazetteer
from sitelore.places.resolve import find_place

_LONGEST_ADDRESS = 500


class Agreement(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    UNKNOWN = "unknown"


class Comparison(NamedTuple):
    agreement: Agreement
    why: str


class _Expected(NamedTuple):
    places: tuple[Place, ...]  # any of these namesakes, or one region
    address: Address | None

    @property
    def is_village(self) -> bool:
        """One that the gazetteer lacks, so that only its name can agree."""
        return bool(self.address and self.address.city) and all(p.level == "region" for p in self.places)


def compare(profile: Profile | None, expected: str) -> Comparison:
    """`expected` is a city, a region or an address. Cities are compared, and streets only remarked on."""
    if not expected:
        return Comparison(Agreement.UNKNOWN, "nothing is expected")
    if not (profile and (profile.places or profile.addresses)):
        return Comparison(Agreement.UNKNOWN, "the site has no place")
    wanted = _understand(expected[:_LONGEST_ADDRESS])
    if own := [address for address in profile.addresses if _is_at(address, wanted)]:
        return Comparison(Agreement.AGREES, _address_remark(own, wanted.address))
    for place in profile.places:
        if not wanted.is_village and _lies_in(gazetteer.place(place.geonameid), wanted.places):
            return Comparison(Agreement.AGREES, f"{place.name}, by {place.method}")
    if not wanted.places:
        return Comparison(Agreement.UNKNOWN, "the expected place is not recognised")
    return _disagreement(profile, wanted)


def _disagreement(profile: Profile, wanted: _Expected) -> Comparison:
    ids = [place.geonameid for place in profile.places if place.method in ("content", "both")]
    ids += [address.geonameid for address in profile.addresses if address.geonameid]
    stated = [gazetteer.place(each) for each in dict.fromkeys(ids)]
    if not stated:
        return Comparison(Agreement.UNKNOWN, "the site's place does not come from its pages")
    for place in stated:
        if any(_region(place) == _region(each) for each in wanted.places) and (
            place.level == "region" or wanted.places[0].level == "region"
        ):
            return Comparison(Agreement.UNKNOWN, "the same region, but the city is not known")
    return Comparison(Agreement.DIFFERS, f"the site names {', '.join(place.name for place in stated[:5])}")


@lru_cache(maxsize=4096)
def _understand(text: str) -> _Expected:
    address = parse_address(text) if any(map(str.isdigit, text)) or "," in text else None
    if address and address.street and address.places:
        return _Expected(tuple(map(gazetteer.place, address.places)), address)
    if not text.isdigit() and (place := find_place(text)):  # digits alone are a postcode, not a GeoNames id
        is_bare_name = place.level == "city" and len(text.split()) <= len(place.name.split()) + 1
        namesakes = gazetteer.lookup(place.name) if is_bare_name and "," not in text else ()
        return _Expected((place, *namesakes), address)
    address = address or parse_address(text)
    if address and address.places:
        return _Expected(tuple(map(gazetteer.place, address.places)), address)
    region = gazetteer.region(address.region_code) if address and address.region_code else None
    return _Expected((region,) if region else (), address)


def _is_at(own: SiteAddress, wanted: _Expected) -> bool:
    address = wanted.address
    if address and wanted.is_village:
        return fold(own.city or "") == fold(address.city or "") and address.region_code in (None, own.region)
    return own.geonameid is not None and _lies_in(gazetteer.place(own.geonameid), wanted.places)


def _lies_in(place: Place, wanted: tuple[Place, ...]) -> bool:
    return any(
        _region(place) == _region(each) if each.level == "region" else _city(place) == _city(each)
        for each in wanted
    )


def _city(place: Place) -> Place:
    return gazetteer.parent_city(place) or place


def _region(place: Place) -> str:
    return gazetteer.wider_region(place.region) if place.region else place.country


def _address_remark(own: list[SiteAddress], wanted: Address | None) -> str:
    if not (wanted and wanted.street):
        return f"{own[0].role} address in {own[0].city or own[0].region}"
    if same := next((each for each in own if _spot(each) == _spot(wanted)), None):
        return f"the same {same.role} address"
    return "the same city, another address"


def _spot(address: Address | SiteAddress) -> tuple[str, ...]:
    return tuple("".join(filter(str.isalnum, fold(part or ""))) for part in (address.street, address.house))
