"""Whether a page's text bears out its keywords tag."""

import re
from functools import lru_cache

from sitelore.language.spelling import fold
from sitelore.language.stemmer import root_length, stem, stems
from sitelore.language.stopwords import stop_words
from sitelore.language.tokens import folded_words
from sitelore.model.document import Document
from sitelore.model.facts import PageFacts

_MAX_WORDS = 300  # of a tag; each costs a pass over the text
_MAX_TEXT = 200_000
_MAX_TRIES = 30
_SAFE_INSIDE = 5  # a stem this long is no accident within another word: "Fenster" in "Holzfenster"
_WORD = re.compile(r"[\w']{1,40}")


@lru_cache(maxsize=8192)
def keyword_words(keyword: str, language: str) -> dict[str, str]:
    """The words that carry a keyword's meaning, by their stems."""
    every = dict(zip(stems(keyword, language), folded_words(keyword), strict=True))
    stop = stop_words(language), stop_words("en")
    return {
        key: word for key, word in every.items() if len(word) > 1 and not any(word in each for each in stop)
    } or every


@lru_cache(maxsize=256)
def tag_words(keywords: tuple[str, ...], language: str) -> dict[str, str]:
    pairs = dict(pair for keyword in keywords for pair in keyword_words(keyword, language).items())
    return dict(list(pairs.items())[:_MAX_WORDS])


def missing_words(document: Document, visible_text: str) -> tuple[str, ...]:
    """Looks for the tag's few words in the text, which is far cheaper than stemming the text."""
    declared, language = document.declared, document.language
    text = fold(f" {declared.title}\n{visible_text[:_MAX_TEXT]}\n{document.url}")
    words = tag_words(declared.keywords, language).items()
    return tuple(key for key, word in words if not _occurs(key, word, text, language))


def _occurs(key: str, word: str, text: str, language: str) -> bool:
    root = word[: max(root_length(word), len(key) - 2)]  # all forms share it, fleeting vowel or not
    start = text.find(root)
    if start >= 0 and len(key) >= _SAFE_INSIDE and key in text:
        return True
    for _ in range(_MAX_TRIES):
        if start < 0:
            return False
        found = None if text[start - 1].isalpha() else _WORD.match(text, start)
        if found and stem(found[0], language) == key:
            return True
        start = text.find(root, start + 1)
    return word in text


def is_supported(keyword: str, language: str, missing: frozenset[str]) -> bool:
    return missing.isdisjoint(keyword_words(keyword, language))


def supported_keywords(page: PageFacts) -> list[str]:
    """The page's declared keywords whose words its own text has."""
    missing = frozenset(page.audit.missing_words)
    return [keyword for keyword in page.declared.keywords if is_supported(keyword, page.language, missing)]
