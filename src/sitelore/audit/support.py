"""Whether a text has the words of a tag, in any inflection, and what each word weighs."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import islice

from sitelore import packs
from sitelore.language.lexicon import lexicon
from sitelore.language.spelling import script_of
from sitelore.language.stemmer import stem
from sitelore.language.stopwords import listed_stems, stop_words
from sitelore.language.tokens import folded_words
from sitelore.model.facts import PageFacts

Words = dict[str, str]  # a folded word by its stem
THIN_PAGE = 300  # characters; with fewer, a word's absence says little
MAX_TEXT = 200_000
_QUOTE = 200
_EVERYDAY, _RARE = 60, 35  # the frequencies, in tenths of Zipf, at which a word weighs least and most
_LEAST_WEIGHT = 0.15
_LEAST_DESCRIBING = 4  # words
_STRANGE = 0.2  # of a description's weight
_MAX_WORDS = 300  # of a tag; each costs a pass over the text
_MAX_TRIES = 30
_SAFE_INSIDE = 5  # a stem this long is no accident within another word: "Fenster" in "Holzfenster"
_UNSPACED = "\u2e80"  # from here on come the scripts that put no blanks between words
_WORD = re.compile(r"[\w']{1,40}")


@lru_cache(maxsize=8192)
def keyword_words(keyword: str, language: str) -> Words:
    """The words that carry a keyword's meaning."""
    every = folded_words(keyword)
    own, common = stop_words(language), stop_words(packs.COMMON_LANGUAGE)
    telling = [word for word in every if len(word) > 1 and word not in own and word not in common]
    return {stem(word, language): word for word in telling or every}


@lru_cache(maxsize=256)
def tag_words(keywords: tuple[str, ...], language: str) -> Words:
    return dict(pair for keyword in keywords for pair in keyword_words(keyword, language).items())


def absent(words: Words, folded_text: str, language: str) -> tuple[str, ...]:
    """The stems that the text lacks. To look for a few words is far cheaper than to stem a text."""
    checked = islice(words.items(), _MAX_WORDS)
    missing = [key for key, word in checked if not _occurs(key, word, folded_text, language)]
    return (*missing, *islice(words, _MAX_WORDS, None))


def is_supported(keyword: str, language: str, missing: set[str]) -> bool:
    words = keyword_words(keyword, language)
    return bool(words) and missing.isdisjoint(words)


def supported_keywords(page: PageFacts) -> list[str]:
    """The page's declared keywords whose words its own visible text has."""
    if page.location_only:
        return []
    missing = set(page.audit.missing_words)
    return [keyword for keyword in page.declared.keywords if is_supported(keyword, page.language, missing)]


def is_about_something_else(description: str, folded_text: str, language: str) -> bool:
    words = {key: word for key, word in keyword_words(description, language).items() if word.isalpha()}
    if len(words) < _LEAST_DESCRIBING:
        return False
    return found_share(words, absent(words, folded_text, language), language) < _STRANGE


def found_share(words: Words, missing: Container[str], language: str) -> float:
    weights = {key: weight(key, word, language) for key, word in words.items()}
    return sum(each for key, each in weights.items() if key not in missing) / (sum(weights.values()) or 1)


@lru_cache(maxsize=8192)
def weight(key: str, word: str, language: str) -> float:
    """Any two sites share "buy" and "service", so a word weighs by its rarity."""
    if is_in_another_script(word, language):
        language = packs.main_language(script_of(word[0])).code or language
    if key in listed_stems(language, "keywords/general") or key in listed_stems(language, "stop/web"):
        return _LEAST_WEIGHT
    known = lexicon(language).find(word)
    rarity = (_EVERYDAY - known[1]) / (_EVERYDAY - _RARE) if known else 1.0
    return min(max(rarity, _LEAST_WEIGHT), 1.0)


def is_in_another_script(word: str, language: str) -> bool:
    return word[:1].isalpha() and script_of(word[0]) != packs.language(language).script


def shorten(text: str) -> str:
    return text if len(text) <= _QUOTE else f"{text[:_QUOTE].rsplit(' ', 1)[0]}…"


def _occurs(key: str, word: str, text: str, language: str) -> bool:
    root = word[: max(2, len(key) - 2)]  # all forms share it, fleeting vowel or not
    start = text.find(root)
    if start >= 0 and (len(key) >= _SAFE_INSIDE or key >= _UNSPACED) and text.find(key, start) >= 0:
        return True
    for _ in range(_MAX_TRIES):
        if start < 0:
            return False
        found = None if start and text[start - 1].isalpha() else _WORD.match(text, start)
        if found and stem(found[0], language) == key:
            return True
        start = text.find(root, start + 1)
    # A short root is within too many words to try them all.
    return any(f"{gap}{form}" in text for form in (key, word) for gap in " \n")
