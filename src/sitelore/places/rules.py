"""How places are written in a country and in a language: the file places.toml of its pack."""

from functools import cache

from msgspec import Struct

from sitelore import packs


class CountryRules(Struct, frozen=True, forbid_unknown_fields=True):
    postcode_area: str = r"[A-Z]{0,2}(\d+)"  # its group is the part that names an area: D-80331
    numbers_no_region: tuple[str, ...] | None = None  # set where a number in a host name is a region's
    # The rest serve to build the gazetteer.
    people_per_km2: int = 5500  # in its cities
    largest_city_km: int = 24
    post_names_towns: bool = False  # and not their districts, so a postal name marks a town of its own
    writes_region_codes: bool = False  # "IL" in Chicago, IL; "RM" in Roma (RM)


class LanguageRules(Struct, frozen=True, forbid_unknown_fields=True):
    foreign_names_are_brands: bool = False  # a name in another script is a place's only for a large city
    adjective_end: str = ""  # a pattern for the end of a place's adjective in lower case


@cache
def country_rules(country: str) -> CountryRules:
    return packs.country(country).settings("places", CountryRules) or CountryRules()


@cache
def language_rules(language: str) -> LanguageRules:
    """A language without rules of its own follows one that it also reads."""
    own = packs.language(language)
    found = (packs.language(code).settings("places", LanguageRules) for code in (language, *own.also_reads))
    return next(filter(None, found), LanguageRules())
