"""The words that templates draw: a pack's markers, a language's prose, a country's towns and postcodes."""

import re
from collections import defaultdict
from functools import cache
from itertools import accumulate
from random import Random

import i18naddress
import wordfreq

from sitelore import packs
from sitelore.addresses.conventions import language_settings
from sitelore.addresses.models import FALLBACK, index
from sitelore.model.place import Place
from sitelore.places import gazetteer

_COMMONEST, _RAREST = 400, 30_000  # the ranks between which a word may stand for a name
_FIELDS = {"A": "{street_line}", "D": "{suburb_part}", "C": "{city}", "S": "{region_part}", "Z": "{postcode}"}


def published(country: str) -> dict[str, str]:
    """The country's postal format, from Google's address data."""
    return i18naddress.load_validation_data(country)[country]


def published_postcodes() -> dict[str, str]:
    everything = i18naddress.load_validation_data()
    return {
        code: data["zip"] for code, data in sorted(everything.items()) if len(code) == 2 and "zip" in data
    }


@cache
def published_layout(country: str) -> str:
    """The order of a country's fields, as a template. A suburb or a region is often left out."""
    data = published(country)
    fields = re.findall("%([ACDSZ])(?:(%n)|[^%]*)", data.get("lfmt") or data.get("fmt") or "%A%n%C")
    template, gap = "", ""
    for field, ends_line in fields:
        if field in "DS":
            template += _FIELDS[field].replace("}", "?25}") if template else ""
        else:
            template += gap + _FIELDS[field]
        gap = "{,}" if ends_line else "{before_city}" if template else ""
    return template


class Words:
    def __init__(self, owner: str, random: Random) -> None:
        self._random, self._lists = random, _word_lists(owner)
        self._language = language_settings(owner).sample_language or owner
        self._countries = packs.language(owner).countries
        if owner == FALLBACK:
            self._language = packs.COMMON_LANGUAGE
            self._countries = tuple(
                c for c in published_postcodes() if c not in index().countries and c in _towns()
            )
        self._shares = [
            1 if owner == FALLBACK else 1 / rank**1.3 for rank in range(1, len(self._countries) + 1)
        ]
        self._country = ""

    @property
    def country(self) -> str:
        """That of the present sample, chosen when it is first needed."""
        self._country = self._country or self._random.choices(self._countries, self._shares)[0]
        return self._country

    def leave_country(self) -> None:
        self._country = ""

    def draw(self, kind: str) -> str | None:
        """A word of the kind; nothing if there is no such kind."""
        random = self._random
        match kind:
            case "prose":
                words, weights = _prose(self._language)
                return random.choices(words, cum_weights=weights)[0]
            case "rare":
                words = _prose(self._language)[0]
                return words[random.randrange(_COMMONEST, len(words))]
            case "real_town":
                return self._town().name
            case "real_region":
                region = gazetteer.region(self._town().region or "")
                return region.name if region else self._town().name
            case "real_postcode":
                example = random.choice(published(self.country).get("zipex", "10000").split(","))
                return re.sub(r"\d", lambda _: str(random.randrange(10)), example)
            case "country_code":
                return self.country
        return random.choice(self._lists[kind]) if kind in self._lists else None

    def _town(self) -> Place:
        towns, weights = _towns()[self.country]
        return self._random.choices(towns, cum_weights=weights)[0]


@cache
def _prose(language: str) -> tuple[list[str], list[float]]:
    shares = wordfreq.get_frequency_dict(language)
    words = [word for word in wordfreq.top_n_list(language, _RAREST) if word.isalpha()]
    return words, list(accumulate(shares[word] for word in words))


@cache
def _towns() -> dict[str, tuple[list[Place], list[float]]]:
    """Each country's towns. Large ones are drawn more often, but far less than in proportion."""
    towns = defaultdict(list)
    for town in gazetteer.largest_cities(0):
        towns[town.country].append(town)
    return {
        c: (each, list(accumulate((t.population + 500) ** 0.7 for t in each))) for c, each in towns.items()
    }


def _word_lists(owner: str) -> dict[str, list[str]]:
    """The spellings of each kind of marker and ending, in all languages that use the owner's templates."""
    words = defaultdict(list)
    for pack in map(packs.language, index().models):
        if owner not in (pack.code, language_settings(pack.code).templates):
            continue
        street_types = [("street_type", *entry) for entry in pack.entries("addresses/street_types")]
        for kind, *spellings in (*pack.entries("addresses/markers"), *street_types):
            words[kind] += spellings
            words["any"] += spellings
        for kind, *endings in pack.entries("addresses/endings"):
            words[kind] += endings
    return words
