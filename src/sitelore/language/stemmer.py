"""Reduces the forms of a word to one stem.

A language whose pack lists endings follows Porter's scheme, in which the longest known ending is replaced
and the first vowel is never touched, with a far larger base of endings. Other languages use Snowball.
"""

import re
from collections.abc import Callable
from functools import cache

import Stemmer

from sitelore import packs
from sitelore.language.memo import Memo
from sitelore.language.spelling import fold, script_of
from sitelore.language.tokens import folded_words, tidy, without_clitics

LONGEST_ENDING = 8
_OWN_LETTERS = "stemmer/letters"


def stem(word: str, language: str | None = None) -> str:
    """The stem of a word, in lower case. Without a language, its letters decide."""
    word = fold(tidy(word)).strip()
    return known_stems(language or _language_by_letters(word))[word]


def stems(text: str, language: str) -> list[str]:
    """The stem of every word and number of a text, in order."""
    return list(map(known_stems(language).__getitem__, folded_words(text)))


@cache
def stemmer_for(language: str) -> Callable[[str], str]:
    """Stems folded words. One in a foreign script, as a Latin brand on a Russian page, goes by its script."""
    own = packs.language(language)

    def for_letter(letter: str) -> Callable[[str], str]:
        script = script_of(letter)
        return _stemmer(own if own.script in (script, "") and language else packs.main_language(script))

    by_last_letter = Memo(for_letter)

    def stem_word(word: str) -> str:
        word = without_clitics(word, language) if "'" in word else word
        return by_last_letter[word[-1:]](word)

    return stem_word


def root_length(word: str, language: str) -> int:
    """How many letters stay whatever the ending: those up to the first vowel, and at least two."""
    vowel = _letters(language, "stemmer/vowels").search(word)
    return max(vowel.end(), 2) if vowel else len(word)


@cache
def known_stems(language: str) -> Memo[str]:
    """The stem of each folded word, worked out once."""
    return Memo(stemmer_for(language))


def _language_by_letters(word: str) -> str:
    claims = (pack.code for pack in packs.languages(_OWN_LETTERS))
    return next((code for code in claims if _letters(code, _OWN_LETTERS).search(word)), "")


@cache
def _letters(language: str, name: str) -> re.Pattern[str]:
    return re.compile(f"[{''.join(packs.language(language).words(name))}]")


@cache
def _stemmer(language: packs.Language) -> Callable[[str], str]:
    if language.stems_like:
        return _stemmer(packs.language(language.stems_like))
    if not language.has("stemmer/endings"):
        return _snowball(language.code)
    misread = {form: stem for stem, form in language.entries("stemmer/misread")}
    irregular = {form: forms[0] for forms in language.entries("stemmer/irregular") for form in forms}
    return stemmer_by_endings(language.code, misread | irregular)


def _snowball(language: str) -> Callable[[str], str]:
    try:
        stem_word: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord
    except KeyError:
        return str
    return stem_word


def stemmer_by_endings(language: str, irregular: dict[str, str]) -> Callable[[str], str]:
    replacements: dict[str, tuple[int, str]] = {}
    for change, endings in packs.language(language).entries("stemmer/endings"):
        old, _, new = change.partition(">")
        replacements.update(dict.fromkeys(endings.split(), (len(old), new)))

    def stem_word(word: str) -> str:
        if word in irregular:
            return irregular[word]
        size, root = len(word), root_length(word, language)
        for start in range(max(size - LONGEST_ENDING, 0), size):
            rule = replacements.get(word[start:])
            if rule and size - rule[0] >= root:
                return word[: size - rule[0]] + rule[1]
        return word

    return stem_word
