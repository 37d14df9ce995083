"""Tells which names are also everyday words, given names or surnames."""

from functools import cache
from math import log10

from wordfreq import get_frequency_dict

from sitelore.language import wordlists
from tools.gazetteer.naming import morphology

_WELL_KNOWN = 1_000_000


@cache
def _frequencies(language: str) -> dict[str, float]:
    return get_frequency_dict(language)


def _zipf(word: str, language: str) -> float:
    frequencies = _frequencies(language)
    spelled = word.replace("ae", "ä").replace("oe", "ö").replace("ue", "ü") if language == "de" else word
    return log10(max(frequencies.get(word, 1e-9), frequencies.get(spelled, 0))) + 9


def _is_too_frequent(word: str, population: int, language: str) -> bool:
    """Whether the word is used more than a place of this size would be talked of."""
    return _zipf(word, language) > 0.75 * log10(max(population, 1000)) + (0.55 if language == "en" else 0.7)


def is_common_latin(key: str, population: int, language: str) -> bool:
    if key in wordlists.words(language, "places/common_words"):
        return True
    if " " in key:
        return population < 20_000 and all(_zipf(word, language) > 4.2 for word in key.split())
    return population < _WELL_KNOWN and (len(key) < 4 or _is_too_frequent(key, population, language))


def is_common_cyrillic(key: str, population: int, is_adjective: bool) -> bool:
    if is_adjective:
        return population < 100_000 and _is_too_frequent(key, population, "ru")
    if " " in key:
        return population < 20_000 and all(_has_other_sense(word) for word in key.split())
    if key in wordlists.words("ru", "places/plain_names"):
        return False
    if len(key) < 3 or key in wordlists.words("uk", "places/common_words") or _has_other_sense(key):
        return True
    return population < 100_000 and _is_too_frequent(key, population * 3, "uk")


@cache
def _has_other_sense(word: str) -> bool:
    if not morphology().word_is_known(word):
        return False
    return sum(parse.score for parse in morphology().parse(word) if "Geox" not in parse.tag) > 0.15
