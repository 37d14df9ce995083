"""Compares what a site says with what a register says: its place, name, company number and industry."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from sitelore import packs
from sitelore.addresses import parse_address
from sitelore.export.rows import listed_identifiers
from sitelore.industry import find_divisions, section_of
from sitelore.language.legal_forms import any_of
from sitelore.language.spelling import fold
from sitelore.language.wording import Wording
from sitelore.model.address import Address
from sitelore.model.message import Message
from sitelore.model.owner import Identifier
from sitelore.model.place import Place
from sitelore.model.profile import Profile, SiteAddress
from sitelore.owner.spelling import words_of
from sitelore.places import gazetteer
from sitelore.places.registrations import scheme_named
from sitelore.places.resolve import find_place
from sitelore.places.streets.keys import house_key, street_key
from sitelore.places.translit import skeleton

FIELDS = ("place", "name", "number", "industry")
CHECKS = {"place": "place", "address": "place", **{name: name for name in FIELDS}}  # and the field each reads
_UMLAUT = re.compile("(?<=[aou])e")
_LONGEST_TEXT = 500
_SURE_OF_INDUSTRY = 0.7
_SAFE_WITHIN = 8  # digits; a shorter number may lie within another by chance


class Agreement(StrEnum):
    """In the order in which the sites of one row speak for it."""

    AGREES = "agrees"
    DIFFERS = "differs"
    UNKNOWN = "unknown"


class Comparison(NamedTuple):
    agreement: Agreement
    why: Message | None = None  # a key of [register] in the catalogue

    def worded(self, words: Wording) -> str:
        return words(f"register.{self.why.code}", **self.why.params) if self.why else ""


class _Expected(NamedTuple):
    places: tuple[Place, ...]  # any of these namesakes, or one region
    address: Address | None

    @property
    def is_village(self) -> bool:
        """One that the gazetteer lacks, so that only its name can agree."""
        return bool(self.address and self.address.city) and all(p.level == "region" for p in self.places)


def compare_row(profiles: list[Profile], expected: dict[str, str]) -> dict[str, Comparison]:
    """Each check that the expected fields allow. Of several sites, any can agree."""
    return {
        check: min(
            (compare(profile, expected[name], check) for profile in profiles or [Profile(site="")]),
            key=lambda each: list(Agreement).index(each.agreement),
        )
        for check, name in CHECKS.items()
        if name in expected
    }


def overall(comparisons: dict[str, Comparison]) -> Agreement:
    """Another street in the same city does not count: a register often has only the legal address."""
    found = {each.agreement for check, each in comparisons.items() if check != "address"}
    return next((each for each in (Agreement.DIFFERS, Agreement.AGREES) if each in found), Agreement.UNKNOWN)


def compare(profile: Profile, expected: str, check: str = "place") -> Comparison:
    return _COMPARERS[check](profile, expected[:_LONGEST_TEXT]) if expected else _unknown("nothing-expected")


def _agrees(code: str, **params: object) -> Comparison:
    return Comparison(Agreement.AGREES, Message.of(code, **params))


def _differs(code: str, **params: object) -> Comparison:
    return Comparison(Agreement.DIFFERS, Message.of(code, **params))


def _unknown(code: str, **params: object) -> Comparison:
    return Comparison(Agreement.UNKNOWN, Message.of(code, **params))


def _compare_place(profile: Profile, expected: str) -> Comparison:
    """`expected` is a city, a region or an address."""
    if not (profile.places or profile.addresses):
        return _unknown("no-place")
    wanted = _understand(expected)
    if own := [address for address in profile.addresses if _is_at(address, wanted)]:
        if remark := _compare_address(profile, expected).why:
            return Comparison(Agreement.AGREES, remark)
        return _agrees("address-in-place", role=own[0].role, place=own[0].city or own[0].region)
    for place in profile.places:
        if not wanted.is_village and _lies_in(gazetteer.place(place.geonameid), wanted.places):
            return _agrees("same-place", place=place.name, method=place.method)
    return _disagreement(profile, wanted) if wanted.places else _unknown("place-not-recognised")


def _disagreement(profile: Profile, wanted: _Expected) -> Comparison:
    ids = [place.geonameid for place in profile.places if place.method in ("content", "both")]
    ids += [address.geonameid for address in profile.addresses if address.geonameid]
    stated = [gazetteer.place(each) for each in dict.fromkeys(ids)]
    if not stated:
        return _unknown("place-not-from-pages")
    for place in stated:
        if any(_region(place) == _region(each) for each in wanted.places) and (
            place.level == "region" or wanted.places[0].level == "region"
        ):
            return _unknown("same-region")
    return _differs("other-places", places=", ".join(place.name for place in stated[:5]))


def _compare_address(profile: Profile, expected: str) -> Comparison:
    """The street and the house, where both sides have them."""
    wanted = _understand(expected)
    printed = [each for each in profile.addresses if each.street]
    if not (printed and wanted.address and wanted.address.street):
        return Comparison(Agreement.UNKNOWN)
    if not (near := [each for each in printed if _is_at(each, wanted)]):
        is_elsewhere = not any(_is_at(each, wanted) for each in profile.addresses) and (
            _compare_place(profile, expected).agreement == Agreement.DIFFERS
        )
        return Comparison(Agreement.DIFFERS if is_elsewhere else Agreement.UNKNOWN)
    same = next((each for each in near if _is_same_house(each, wanted.address)), None)
    return _agrees("same-address", role=same.role) if same else _differs("other-address")


def _is_same_house(own: SiteAddress, wanted: Address) -> bool:
    """What only one side gives cannot differ. Nor does the street's type, which registers often get wrong."""
    country = own.country or wanted.country or ""
    streets = {street_key(each.street or "", each.street_type or "", country).name for each in (own, wanted)}
    one, other = (
        {house_key(each.house or "", country), house_key(f"{each.house} {each.building or ''}", country)}
        for each in (own, wanted)
    )
    return len(streets) == 1 and (bool(one & other) or "" in one | other)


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
    same_name = address and address.city and fold(own.city or "") == fold(address.city)
    if address and same_name and address.region_code in (None, own.region):
        return True
    if wanted.is_village or own.geonameid is None:
        return False
    return _lies_in(gazetteer.place(own.geonameid), wanted.places)


def _lies_in(place: Place, wanted: tuple[Place, ...]) -> bool:
    return any(
        _region(place) == _region(each) if each.level == "region" else _city(place) == _city(each)
        for each in wanted
    )


def _city(place: Place) -> Place:
    return gazetteer.parent_city(place) or place


def _region(place: Place) -> str:
    return gazetteer.wider_region(place.region) if place.region else place.country


def _compare_name(profile: Profile, expected: str) -> Comparison:
    """A brand is often unlike its firm's name, so only a legal name can differ."""
    owner = profile.organisation
    if not (names := [name for name in (owner.legal_name, owner.name) if name]):
        return _unknown("no-name")
    wanted = _name_words(expected)
    if any(_is_same_name(_name_words(name), wanted) for name in names):
        return Comparison(Agreement.AGREES)
    for name in (*names, profile.title or ""):
        if (words := set(_name_words(name))) >= set(wanted) or (name in names and words <= set(wanted)):
            return _unknown("similar-name", name=name)
    return (
        _differs("other-name", name=names[0]) if owner.legal_name else _unknown("only-brand", name=names[0])
    )


def _is_same_name(one: list[str], other: list[str]) -> bool:
    """In any order of words, in either alphabet, and with initials for given names."""
    if skeleton("".join(one)) == skeleton("".join(other)) != "":
        return True
    first, second = set(one), set(other)
    pairs = zip(sorted(first - second), sorted(second - first), strict=False)
    has_same_initials = sorted(word[0] for word in one) == sorted(word[0] for word in other)
    return bool(first & second) and has_same_initials and all(a == b[0] or b == a[0] for a, b in pairs)


def _name_words(name: str) -> list[str]:
    """A register writes in capitals, spells out umlauts, and puts the legal form at either end."""
    words = words_of(name)
    return _UMLAUT.sub("", _beside_names().sub("", words).strip() or words).split()


@cache
def _beside_names() -> re.Pattern[str]:
    def listed(name: str, *labels: str) -> str:
        found = (each for label in labels for each in packs.labelled(name, label, language=None))
        return any_of({words_of(each).rstrip() for each in found} - {""})

    forms = listed("owner/forms", "before", "after")
    return re.compile(rf"^(?:{forms})(?= )|(?:{forms}) $|(?:{listed('owner/words', 'joiner')})(?= \w\w)")


def _compare_number(profile: Profile, expected: str) -> Comparison:
    """Only a number of the same kind can differ. A spreadsheet may have dropped its leading zeros."""
    own = [each for each in profile.organisation.identifiers if scheme_named(each.scheme).is_unique]
    if not own:
        return _unknown("no-number")
    wanted = [digits for part in re.split(r"[,;|\n]", expected) if (digits := _digits(part))]
    wanted += re.findall(rf"\d{{{_SAFE_WITHIN},}}", expected)  # as in "ИНН/КПП"
    if any(_is_same_number(_digits(each.value), digits) for each in own for digits in wanted):
        return Comparison(Agreement.AGREES)
    if rivals := [each for each in own if any(_is_of_kind(digits, each, expected) for digits in wanted)]:
        return _differs("other-number", numbers=listed_identifiers(rivals))
    return _unknown("other-kind-of-number", numbers=listed_identifiers(own))


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _is_same_number(one: str, other: str) -> bool:
    """One may hold the other, as a SIRET or a French VAT number holds the SIREN."""
    short, long = sorted((one.lstrip("0"), other.lstrip("0")), key=len)
    return short == long or (len(short) >= _SAFE_WITHIN and short in long)


def _is_of_kind(digits: str, own: Identifier, written: str) -> bool:
    """Whether the number could be of the same register. Other letters before it name another one."""
    scheme, letters = scheme_named(own.scheme), re.match("[A-Z]*", written.upper())
    if (
        letters
        and letters[0]
        and not any(fold(name).startswith(fold(letters[0])) for name in (own.value, own.label))
    ):
        return False
    size = len(_digits(own.value))
    return len(digits) in (size, size - 1) or bool(re.fullmatch(scheme.pattern, digits))


def _compare_industry(profile: Profile, expected: str) -> Comparison:
    """The site's industry is an estimate, so it differs only when it is sure and in another section."""
    if not (industry := profile.industry):
        return _unknown("no-industry")
    if not (wanted := _divisions(expected)):
        return _unknown("industry-not-recognised")
    if industry.code in wanted:
        return Comparison(Agreement.AGREES)
    sections = {each.section for each in (industry, industry.runner_up) if each}
    if industry.confidence < _SURE_OF_INDUSTRY or sections.intersection(map(section_of, wanted)):
        return _unknown("close-industry", division=industry.code)
    return _differs("other-industry", division=industry.code)


@lru_cache(maxsize=4096)
def _divisions(text: str) -> frozenset[str]:
    """A cell may list several codes, each with its title. As a number, 01.11 has become 1.11."""
    codes = re.findall(r"(?<![\d.])(\d\d?)(?:\.\d+)+", text)
    return frozenset(find_divisions(", ".join(code.zfill(2) for code in codes) or text))


_COMPARERS: dict[str, Callable[[Profile, str], Comparison]] = {
    "place": _compare_place,
    "address": _compare_address,
    "name": _compare_name,
    "number": _compare_number,
    "industry": _compare_industry,
}
