"""Tells which names are also everyday words, given names or surnames.

A name is one when pymorphy3 knows it in another sense, or when wordfreq finds it more often than a place of
that size would be named. Each language with a common_words.txt has its own marks; the rest use the English
ones. Outside English and German, a town abroad is marked unless it is large. A hamlet is always marked,
and is not looked for in running text if its name is an everyday word.
"""

import re
from functools import cache
from math import log10
from statistics import median

from wordfreq import get_frequency_dict

from sitelore import packs
from sitelore.places.names import name_key
from tools.gazetteer import countries, forms, sources
from tools.gazetteer.naming import morphology
from tools.lexicons.frequent import SOURCES

_WELL_KNOWN = 1_000_000
_SMALL = 20_000
_OTHER_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt", "pl")
_SURNAME_OR_STREET = re.compile("([ое]в|ин)[ау]$|[сц]к(ая|ой|ую)$")
_ADJECTIVE_ENDING = re.compile("(?<=к)[^к]+$")


@cache
def marked_languages() -> list[str]:
    """Those that get marks of their own, English first. Cyrillic names have one mark for all."""
    latin = (each.code for each in packs.languages("places/common_words") if each.script == "Latin")
    return list(dict.fromkeys([packs.COMMON_LANGUAGE, *latin]))


@cache
def _frequencies(language: str) -> dict[str, float]:
    """By key, so that März counts for Marz and Maerz."""
    words = reversed(
        get_frequency_dict(SOURCES[language]).items()
    )  # rarest first: the commonest has the last word
    frequent = ((word, share) for word, share in words if share > 1e-7)
    return {name_key(each): share for word, share in frequent for each in forms.spellings(word)}


@cache
def _country_forms() -> frozenset[str]:
    return frozenset(form for name in countries.table() for form in (name, *forms.case_forms(name, "ru")))


def _zipf(word: str, language: str) -> float:
    return log10(_frequencies(language).get(word, 1e-9)) + 9


def _excess(word: str, population: int, language: str) -> float:
    """How much more the word is used, in powers of ten, than a place of this size would be talked of."""
    return _zipf(word, language) - 0.75 * log10(max(population, 300)) - (0.55 if language == "en" else 0.7)


@cache
def _home_advantage(language: str) -> float:
    """How much more a language names its own towns than German does: the fewer they are, the more often."""

    def usual(code: str) -> float:
        home = packs.language(code).countries[0]
        towns = (each for each in sources.settlements() if each.country == home and each.population >= _SMALL)
        return median(_excess(name_key(t.name), t.population, code) for t in towns if t.name.isalpha())

    return max(usual(language) - usual("de"), 0)


def is_common_at_home(key: str, population: int, language: str) -> bool:
    """For a place in a country of this language, where a small town's name is heard often enough."""
    if key in packs.language(language).words("places/common_words"):
        return True
    if key in packs.language(language).words("places/plain_names"):
        return False
    if " " in key:
        return population < _SMALL and all(_zipf(word, language) > 4.2 for word in key.split())
    excess = max(
        _excess(key, population, language) - _home_advantage(language), _excess(key, population, "en")
    )
    return population < _WELL_KNOWN and (len(key) < 3 or excess > 0)


def is_frequent(key: str, language: str) -> bool:
    """Whether it is used more than any name of a region or of a city abroad would be."""
    return _zipf(key, language) > 5.4


def is_a_word(key: str) -> bool:
    """In any language, for a place that is too small to be talked of at all."""
    if not key.isascii():
        return is_common_cyrillic(key, 0, False)
    return any(all(_zipf(word, each) > 3 for word in key.split()) for each in marked_languages())


def is_common_latin(key: str, population: int, language: str) -> bool:
    if key in packs.language(language).words("places/common_words"):
        return True
    if " " in key:
        return population < _SMALL and all(_zipf(word, language) > 4.2 for word in key.split())
    if population < _SMALL and any(_excess(key, population, other) > 0.3 for other in _OTHER_LANGUAGES):
        return True
    return population < _WELL_KNOWN and (len(key) < 4 or _excess(key, population, language) > 0)


def is_common_cyrillic(key: str, population: int, is_adjective: bool) -> bool:
    is_town = population < 100_000
    if is_adjective:  # татарский, королевский
        return population < 250_000 and _excess(_ADJECTIVE_ENDING.sub("ий", key), population, "ru") > -1.1
    if " " in key:
        return population < _SMALL and all(_has_other_sense(word) for word in key.split())
    if key in packs.language("ru").words("places/plain_names"):
        return False
    if len(key) < 3 or key in packs.language("uk").words("places/common_words") or _has_other_sense(key):
        return True
    if is_town and (_SURNAME_OR_STREET.search(key) or key in _country_forms()):
        return True
    return is_town and max(_excess(key, population, "ru"), _excess(key, population * 3, "uk")) > 0


@cache
def _has_other_sense(word: str) -> bool:
    if not morphology().word_is_known(word):
        return False
    share: float = sum(parse.score for parse in morphology().parse(word) if "Geox" not in parse.tag)
    return share > 0.15
