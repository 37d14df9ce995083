"""What the packs say about addresses, gathered for the languages that share a model."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cache

from msgspec import Struct

from sitelore import packs
from sitelore.addresses.models import FALLBACK, index
from sitelore.packs.pack import ROOT

PUBLISHED_POSTCODES = ROOT / "countries" / "address_postcodes.txt"
_COUNTRY_PREFIX = r"[A-Z]{2}-?\d{4,5}"  # LV-1010, AZ1000


class LanguageSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """A language's addresses/settings.toml. From `house_first` on, a shared model takes its owner's."""

    model: str = ""  # the language whose model it shares
    templates: str = ""  # the language whose templates also draw its words
    sample_language: str = ""  # whose prose stands in for its own in training, if wordfreq has none
    also_in: tuple[str, ...] = ()  # countries whose addresses it reads, besides those of its manifest
    letters: str = ""  # small letters that point to it
    ordinals: tuple[str, ...] = ()  # endings that make one token with a number: 23rd
    numberless_anchors: tuple[str, ...] = ()  # pieces, each with one comma, of addresses with no number
    house_first: bool = False  # the number may stand before the street
    largest_house: int = 2999  # of those that follow their street
    towns_abroad: bool = False  # small towns of other countries count as towns too
    needs_no_marker: bool = False  # a street is often a bare name
    numbers_villages: bool = False  # a village's name may stand in place of a street
    respells_towns: bool = False  # a town is given in the gazetteer's spelling, and not as written


class CountrySettings(Struct, frozen=True, forbid_unknown_fields=True):
    """A country's address.toml."""

    postcode: str = ""  # a regular expression that is narrower than the published one
    postcode_forms: tuple[str, ...] = ()  # those of codes that are more than plain digits
    postcode_last: bool = False  # a postcode never stands before its town
    flat_after_slash: bool = False
    province_as_town: bool = False  # an address ends "district/province"
    region_codes: dict[str, tuple[str, ...]] = {}  # by ISO 3166-2 code, its short forms


@cache
def language_settings(language: str) -> LanguageSettings:
    return packs.language(language).settings("addresses/settings", LanguageSettings) or LanguageSettings()


@cache
def country_settings(country: str) -> CountrySettings:
    return packs.country(country).settings("address", CountrySettings) or CountrySettings()


def is_postcode(code: str, country: str) -> bool:
    """Whether the code has the shape of the country's postcodes."""
    return _postcode_shape(country).fullmatch(code) is not None


@cache
def _postcode_shape(country: str) -> re.Pattern[str]:
    own = country_settings(country)
    plain = own.postcode or _published_postcodes().get(country, "(?!)")
    return re.compile("|".join([f"(?:{country}[- ]?)?(?:{plain})", *own.postcode_forms]))


@cache
def _published_postcodes() -> dict[str, str]:
    lines = PUBLISHED_POSTCODES.read_text("utf-8").splitlines()
    return {line[:2]: line[3:] for line in lines if not line.startswith("#")}


class Conventions:
    def __init__(self, model: str) -> None:
        self.model, self.is_fallback = model, model == FALLBACK
        self.languages = tuple(language for language, name in index().models.items() if name == model)
        self.settings = language_settings(model)
        everyone = list(map(language_settings, self.languages))
        self.script = index().scripts.get(model, "")
        # Postcodes are looked up at home. Towns count as near by in the other countries too.
        self.home = tuple(dict.fromkeys(c for each in self.languages for c in packs.language(each).countries))
        self.countries = frozenset(self.home).union(*(each.also_in for each in everyone))
        self.ordinals = sorted({ending for each in everyone for ending in each.ordinals})
        self.numberless_anchors = [piece for each in everyone for piece in each.numberless_anchors]
        self.street_types = {word: entry[0] for entry in self._list("street_types") for word in entry}
        self.endings = {ending: kind for kind, *endings in self._list("endings") for ending in endings}
        # Plain digits are numbers to the model, and only their place makes them a postcode.
        self.postcode_forms = {
            form: country
            for country in sorted(self.countries)
            for form in country_settings(country).postcode_forms
        } | (dict.fromkeys([_COUNTRY_PREFIX, *index().postcodes], "") if self.is_fallback else {})
        self.region_codes = inverted(
            (code, *spellings)
            for country in self.home
            for code, spellings in country_settings(country).region_codes.items()
        )
        self.kinds = inverted(
            [*self._list("markers"), ("street_type", *self.street_types), ("region_code", *self.region_codes)]
        )

    def spellings(self, kinds: Set[str]) -> set[str]:
        """The markers of these kinds, in lower case, capitalised and in capitals."""
        words = [word for word, its_kinds in self.kinds.items() if not kinds.isdisjoint(its_kinds)]
        return {*words, *map(str.capitalize, words), *map(str.upper, words)}

    def town_only_in(self, marker: str, language: str) -> frozenset[str]:
        """The countries where a marker means a town, if in `language` it means only a metro station: "м."."""
        if "metro" not in self.kinds.get(marker, ()):
            return frozenset()
        users = [
            pack
            for pack in map(packs.language, self.languages)
            for kind, *spellings in pack.entries("addresses/markers")
            if kind in ("town", "village") and marker in spellings
        ]
        if any(pack.code == language for pack in users):
            return frozenset()
        return frozenset(country for pack in users for country in pack.countries)

    def _list(self, name: str) -> list[tuple[str, ...]]:
        return [
            entry for each in self.languages for entry in packs.language(each).entries(f"addresses/{name}")
        ]


def inverted(table: Iterable[tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """For each spelling, the heads of the entries that list it."""
    heads = defaultdict(set)
    for head, *spellings in table:
        for spelling in spellings:
            heads[spelling].add(head)
    return {spelling: tuple(sorted(found)) for spelling, found in heads.items()}
