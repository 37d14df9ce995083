"""Whether a text has the words of a keywords tag, in any inflection."""

import re
from functools import lru_cache
from itertools import islice

from sitelore.language.stemmer import stem
from sitelore.language.stopwords import stop_words
from sitelore.language.tokens import folded_words
from sitelore.model.facts import PageFacts

Words = dict[str, str]  # a folded word by its stem
_MAX_WORDS = 300  # of a tag; each costs a pass over the text
_MAX_TRIES = 30
_SAFE_INSIDE = 5  # a stem this long is no accident within another word: "Fenster" in "Holzfenster"
_UNSPACED = "\u2e80"  # from here on come the scripts that put no blanks between words
_WORD = re.compile(r"[\w']{1,40}")


@lru_cache(maxsize=8192)
def keyword_words(keyword: str, language: str) -> Words:
    """The words that carry a keyword's meaning."""
    every = folded_words(keyword)
    own, english = stop_words(language), stop_words("en")
    telling = [word for word in every if len(word) > 1 and word not in own and word not in english]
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
