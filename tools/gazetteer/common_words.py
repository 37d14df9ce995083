"""Tells which names are also everyday words, given names or surnames."""

import re
from functools import cache
from math import log10

from wordfreq import get_frequency_dict

from sitelore.language import wordlists
from sitelore.places.names import name_key
from tools.gazetteer import countries, forms
from tools.gazetteer.naming import morphology

_WELL_KNOWN = 1_000_000
_SMALL = 20_000
_OTHER_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt", "pl")
_SURNAME_OR_STREET = re.compile("([ое]в|ин)[ау]$|[сц]к(ая|ой|ую)$")
_ADJECTIVE_ENDING = re.compile("(?<=к)[^к]+$")


@cache
def _frequencies(language: str) -> dict[str, float]:
    """By key, so that März counts for Marz and Maerz."""
    words = reversed(get_frequency_dict(language).items())  # rarest first: the commonest has the last word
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


def is_common_latin(key: str, population: int, language: str) -> bool:
    if key in wordlists.words(language, "places/common_words"):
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
    if key in wordlists.words("ru", "places/plain_names"):
        return False
    if len(key) < 3 or key in wordlists.words("uk", "places/common_words") or _has_other_sense(key):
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
