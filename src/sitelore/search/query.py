"""Reads a query: its words, and the place that it names. No sign in it is an operator."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import tantivy

from sitelore.language import wordlists
from sitelore.language.detect import detect_language
from sitelore.language.stemmer import stem
from sitelore.language.stopwords import listed_stems
from sitelore.language.tokens import folded_words, tidy
from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.model.place import Form, Mention, Place
from sitelore.places import gazetteer
from sitelore.places.mentions import mention_at
from sitelore.search.schema import areas_around

MAX_CHARACTERS = 1000
_MAX_WORDS = 12
_WORD = re.compile(r"\w+")
_FUNCTION_WORDS = ("articles", "auxiliaries", "conjunctions", "particles", "prepositions", "pronouns")
_WELL_KNOWN = 100_000  # inhabitants


class Word(NamedTuple):
    text: str
    position: int  # among all the query's words
    required: bool

    def roots(self, language: str) -> tuple[str, ...]:
        """Its stem on a page in this language, then the stems of its synonyms."""
        return _roots(self.text, language)


class ParsedQuery(NamedTuple):
    words: list[Word]
    near: Place | None
    place_words: list[Word]  # those that name `near`


def parse_query(text: str, near: Place | None, searcher: tantivy.Searcher) -> ParsedQuery:
    if len(text) > MAX_CHARACTERS:
        raise worded_error(SiteloreError, "long-query", length=f"{len(text):,}", limit=f"{MAX_CHARACTERS:,}")
    text = tidy(text.encode(errors="replace").decode())
    language = detect_language(text)
    if not (named := _named_place(text, language, near, searcher)):
        return ParsedQuery(_words(text, language), near, [])
    place, start, name = named
    place_words = _words(text[name.start : name.end], language)
    words = _words(f"{text[:start]} {text[name.start :]}", language)
    # Where the place is all that the query is about, it is also what is sought.
    if {word.text for word in words if word.required} - {word.text for word in place_words}:
        words = _words(f"{text[:start]} {text[name.end :]}", language)
    return ParsedQuery(words, place, place_words)


def _words(text: str, language: str) -> list[Word]:
    every = list(enumerate(folded_words(text)))
    # "IT" and "US" are no pronouns.
    acronyms = {word.lower() for word in _WORD.findall(text) if len(word) > 1 and word.isupper()}
    skipped = _function_words(language) - (set() if text.isupper() else acronyms)
    telling = [(at, word) for at, word in every if word not in skipped] or every
    optional = listed_stems(language, "search/optional")
    by_stem: dict[str, Word] = {}
    for at, word in telling:
        by_stem.setdefault(root := stem(word, language), Word(word, at, root not in optional))
    words = list(by_stem.values())[:_MAX_WORDS]
    return words if any(word.required for word in words) else [w._replace(required=True) for w in words]


@lru_cache(maxsize=4096)
def _roots(word: str, language: str) -> tuple[str, ...]:
    root = stem(word, language)
    return root, *(other for other in _synonyms(language).get(root, ()) if other != root)


@cache
def _synonyms(language: str) -> dict[str, tuple[str, ...]]:
    entries = wordlists.entries(language, "search/synonyms")
    groups = (tuple(dict.fromkeys(stem(word, language) for word in entry)) for entry in entries)
    return {root: group for group in groups for root in group}


@cache
def _function_words(language: str) -> frozenset[str]:
    return frozenset().union(*(wordlists.words(language, f"stop/{name}") for name in _FUNCTION_WORDS))


def _named_place(
    text: str, language: str, near: Place | None, searcher: tantivy.Searcher
) -> tuple[Place, int, Mention] | None:
    """The place, where its phrase starts, and its name. One after "in" wins, else the last."""
    found = []
    for start, name in _names(text, language):
        is_marked = start < name.start
        place = max(map(gazetteer.place, name.places), key=lambda each: _likelihood(each, near, searcher))
        has_sites = _has_sites(place, searcher)
        is_known = place.population >= _WELL_KNOWN or place.level == "region"
        if name.is_common_word:  # "speed reading" is no search in Reading
            is_last = not _WORD.search(text, name.end)
            is_place = (is_marked and (has_sites or is_known)) or (is_last and has_sites and is_known)
        else:
            is_place = is_marked or has_sites or is_known
        if is_place:
            found.append((is_marked, start, place, name))
    if not found:
        return None
    _, start, place, name = max(found, key=lambda each: each[:2])
    return place, start, name


def _names(text: str, language: str) -> Iterator[tuple[int, Mention]]:
    """Each name of a place, and where it starts together with the markers before it."""
    end, marked_from = 0, None
    for word in _WORD.finditer(text):
        if word[0].lower() in _place_markers():
            marked_from = word.start() if marked_from is None else marked_from
            continue
        name = mention_at(text, word.start(), language) if word.start() >= end else None
        if name and name.form != Form.ADJECTIVE:  # "тульский пряник" is sold everywhere
            yield name.start if marked_from is None else marked_from, name
            end = name.end
        marked_from = None


@cache
def _place_markers() -> frozenset[str]:
    name = "search/place_markers"
    return frozenset().union(*(wordlists.words(each, name) for each in wordlists.languages_with(name)))


def _likelihood(place: Place, near: Place | None, searcher: tantivy.Searcher) -> tuple[bool, int]:
    """Of namesakes: a city before a region, then the largest, favouring the searcher's and the store's."""
    weight = (place.population + 1) * (30 if near and near.region == place.region else 1)
    return place.level == "city", weight * (10 if _has_sites(place, searcher) else 1)


def _has_sites(place: Place, searcher: tantivy.Searcher) -> bool:
    return bool(searcher.doc_freq("area", next(iter(areas_around(place).values()))))
