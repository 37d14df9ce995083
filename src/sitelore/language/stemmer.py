"""Reduces the forms of a word to one stem.

Russian and Ukrainian follow Porter's scheme, in which the longest known ending is replaced and the
first vowel is never touched, with a far larger base of endings. Other languages use Snowball.
"""

import re
from collections.abc import Callable
from functools import cache

import Stemmer

from sitelore.language import wordlists
from sitelore.language.memo import Memo
from sitelore.language.spelling import fold
from sitelore.language.tokens import folded_words, tidy

LONGEST_ENDING = 8
_FIRST_VOWEL = re.compile("[аеиоуыэюяіїє]")
_UKRAINIAN_LETTER = re.compile("[іїєґ']")
_GERMAN_LETTER = re.compile("[äöüß]")


def stem(word: str, language: str | None = None) -> str:
    """The stem of a word, in lower case. Without a language, its letters decide."""
    word = fold(tidy(word)).strip()
    return _known_stems(language or _language_by_letters(word))[word]


def stems(text: str, language: str) -> list[str]:
    """The stem of every word and number of a text, in order."""
    return list(map(_known_stems(language).__getitem__, folded_words(text)))


@cache
def stemmer_for(language: str) -> Callable[[str], str]:
    """Stems folded words. One in a foreign script, as a Latin brand on a Russian page, goes by its script."""
    cyrillic = _snowball("sr") if language == "sr" else _own("uk" if language == "uk" else "ru")
    other = _snowball("en" if language in ("", "ru", "uk") else language)
    return lambda word: cyrillic(word) if "а" <= word[-1:] <= "ґ" else other(word)


def root_length(word: str) -> int:
    """How many letters stay whatever the ending: those up to the first vowel, and at least two."""
    vowel = _FIRST_VOWEL.search(word)
    return max(vowel.end(), 2) if vowel else len(word)


@cache
def _known_stems(language: str) -> Memo[str]:
    return Memo(stemmer_for(language))


def _language_by_letters(word: str) -> str:
    if _GERMAN_LETTER.search(word):
        return "de"
    return "uk" if _UKRAINIAN_LETTER.search(word) else "ru"


def _snowball(language: str) -> Callable[[str], str]:
    try:
        stem_word: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord
    except KeyError:
        return str
    return stem_word


def _own(language: str) -> Callable[[str], str]:
    misread = {form: stem for stem, form in wordlists.entries(language, "stemmer/misread")}
    irregular = wordlists.entries(language, "stemmer/irregular")
    return stemmer_by_endings(language, misread | {form: forms[0] for forms in irregular for form in forms})


def stemmer_by_endings(language: str, irregular: dict[str, str]) -> Callable[[str], str]:
    replacements: dict[str, tuple[int, str]] = {}
    for change, endings in wordlists.entries(language, "stemmer/endings"):
        old, _, new = change.partition(">")
        replacements.update(dict.fromkeys(endings.split(), (len(old), new)))

    def stem_word(word: str) -> str:
        if word in irregular:
            return irregular[word]
        size, root = len(word), root_length(word)
        for start in range(max(size - LONGEST_ENDING, 0), size):
            rule = replacements.get(word[start:])
            if rule and size - rule[0] >= root:
                return word[: size - rule[0]] + rule[1]
        return word

    return stem_word
