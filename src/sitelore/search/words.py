"""The words of a query that are searched for, each with its stems and synonyms."""

import re
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from sitelore import packs
from sitelore.language.spelling import script_of
from sitelore.language.stemmer import stem
from sitelore.language.stopwords import listed_stems
from sitelore.language.tokens import folded_words

WORD = re.compile(r"\w+")
MAX_WORDS = 12
_BEFORE_AN_ENDING = 3  # letters; "flour" is no "flor"
_FUNCTION_WORDS = ("articles", "auxiliaries", "conjunctions", "particles", "prepositions", "pronouns")


class Word(NamedTuple):
    text: str
    position: int  # among all the query's words
    required: bool = True
    trades: tuple[str, ...] = ()  # that it names, alone or with its neighbours

    def roots(self, language: str) -> tuple[str, ...]:
        """Its stem on a page in this language, then the stems of its other spellings and its synonyms."""
        return _roots(self.text, language)


def words_of(text: str, language: str) -> list[Word]:
    every = list(enumerate(folded_words(text)))
    # "IT" and "US" are no pronouns.
    acronyms = {word.lower() for word in WORD.findall(text) if len(word) > 1 and word.isupper()}
    skipped = _function_words(language) - (set() if text.isupper() else acronyms)
    telling = [(at, word) for at, word in every if word not in skipped] or every
    optional = listed_stems(language, "search/optional")
    by_stem: dict[str, Word] = {}
    for at, word in telling:
        by_stem.setdefault(root := stem(word, language), Word(word, at, root not in optional))
    words = list(by_stem.values())[:MAX_WORDS]
    return words if any(word.required for word in words) else [w._replace(required=True) for w in words]


@lru_cache(maxsize=4096)
def _roots(word: str, language: str) -> tuple[str, ...]:
    # As in stemming, a word in a foreign script goes by its script. Languages then share a query.
    if (script := script_of(word[-1:])) and script != packs.language(language).script:
        language = packs.main_language(script).code
    root = stem(word, language)
    variants = (
        stem(word.removesuffix(own) + other, language)
        for own, other in _variant_endings(language)
        if word.endswith(own) and len(word) >= len(own) + _BEFORE_AN_ENDING
    )
    return tuple(dict.fromkeys((root, *variants, *_synonyms(language).get(root, ()))))


@cache
def _variant_endings(language: str) -> list[tuple[str, ...]]:
    entries = packs.language(language).entries("search/variants")
    return [pair for entry in entries for pair in permutations(entry, 2)]


@cache
def _synonyms(language: str) -> dict[str, tuple[str, ...]]:
    entries = packs.language(language).entries("search/synonyms")
    groups = (tuple(dict.fromkeys(stem(word, language) for word in entry)) for entry in entries)
    return {root: group for group in groups for root in group}


@cache
def _function_words(language: str) -> frozenset[str]:
    return frozenset().union(*(packs.language(language).words(f"stop/{name}") for name in _FUNCTION_WORDS))
