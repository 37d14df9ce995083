"""Finds the settlements and regions that a text names.

A name starts with a capital, so one regular expression proposes the few words worth looking up, and
what each word means is remembered. Only a word that starts a longer name leads to the next word.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sitelore import packs
from sitelore.language.spelling import CAPITALS, script_of
from sitelore.model.place import Form, Mention
from sitelore.places import gazetteer
from sitelore.places.names import ACROSS_SCRIPTS, Kind, common_word_trait, entry, name_key, starts_name
from sitelore.places.rules import language_rules

_LETTERS = r"[\w\u0300-\u036f\u00ad]{0,40}+"
_CAPITALISED = re.compile(rf"[{CAPITALS}]{_LETTERS}")
_WORD = re.compile(rf"\w{_LETTERS}")
# A full stop parts the words of a name only after an abbreviation: "St. Louis", "Н. Новгород".
_NEXT_WORD = re.compile(rf"(?:(?<!\w{{6}})\.)?[ \u00a0]{{0,2}}[-‐‑–—/('’`]?[ \u00a0]{{0,2}}(\w{_LETTERS})")
_WORD_BEFORE = re.compile(r"\b([\w-]+)\.?\s?$")
_WORD_BACKWARDS = re.compile(r"(\w+)(?:-\w+)?")
_NOUN_FOLLOWS = re.compile(r"[ \u00a0]+[^\W\d]")
_FORMS = {Kind.INFLECTED.value: Form.INFLECTED, Kind.ADJECTIVE.value: Form.ADJECTIVE}
_KNOWN_EVERYWHERE = (Kind.NAME, Kind.OTHER_NAME)
_REMEMBERED_WORDS = 200_000

_Reading = tuple[Form, tuple[int, ...], bool]  # a Mention without its span


class _Phrase(NamedTuple):
    key: str
    likeliest: _Reading | None
    noun: _Reading | None  # these two differ where a town is named like another's adjective: Московский
    adjective: _Reading | None
    goes_on: bool


class _Lexicon(dict[str, _Phrase | None]):
    """What phrases mean in one language; None for those that neither are nor start a name."""

    def __init__(self, language: str) -> None:
        rules = language_rules(language)
        self.language = language
        self.adjective_end = re.compile(rules.adjective_end) if rules.adjective_end else None
        self._required_trait = ACROSS_SCRIPTS * rules.foreign_names_are_brands
        self._common_trait = common_word_trait(language)
        self._countries = frozenset(packs.language(language).countries)

    def __missing__(self, words: str) -> _Phrase | None:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        phrase = self[words] = self._read(key) if starts_name(key := name_key(words)) else None
        return phrase

    def _read(self, key: str) -> _Phrase | None:
        found, goes_on = entry(key), starts_name(f"{key} ")
        noun = adjective = likeliest = None
        if found and found.traits & self._required_trait == self._required_trait:
            meanings = [each for each in gazetteer.likely_meanings(found) if self._is_meant(key, *each)]
            is_common = bool(found.traits & self._common_trait)
            is_adjective = bool(meanings) and meanings[0][1] == Kind.ADJECTIVE
            noun = _reading(
                [each for each in meanings if each[1] != Kind.ADJECTIVE], is_common or is_adjective
            )
            adjective = _reading([each for each in meanings if each[1] == Kind.ADJECTIVE], is_common)
            likeliest = adjective if is_adjective else noun
        return _Phrase(key, likeliest, noun, adjective, goes_on) if likeliest or goes_on else None

    def _is_meant(self, key: str, geonameid: int, kind: int) -> bool:
        """Short names stay at home, and so do forms in Latin letters: "Pile" is Piła only in Polish."""
        if kind == Kind.CODE:
            return False
        if kind in _KNOWN_EVERYWHERE or not self._countries or (kind != Kind.FAMILIAR and not key.isascii()):
            return True
        return gazetteer.place(geonameid).country in self._countries


def _reading(meanings: list[tuple[int, int]], is_common: bool) -> _Reading | None:
    if not meanings:
        return None
    return _FORMS.get(meanings[0][1], Form.NAME), tuple(geonameid for geonameid, _ in meanings), is_common


_lexicon = cache(_Lexicon)


def find_mentions(text: str, language: str) -> list[Mention]:
    """Every place named in the text, in order. Of overlapping names the first and longest wins."""
    lexicon = _lexicon(language)
    mentions = []
    end = 0
    for word in _CAPITALISED.finditer(text):
        if (phrase := lexicon[word[0]]) is None:
            continue
        start = word.start()
        if start < end or (
            start and text[start - 1].isalpha() and not _follows_marker(text, start, language)
        ):
            continue
        if mention := _longest(text, start, word.end(), phrase, lexicon):
            mentions.append(mention)
            end = mention.end
    if adjectives := list(_lower_case_adjectives(text, lexicon)):
        return _merged(mentions, adjectives)
    return mentions


def mention_at(text: str, start: int, language: str) -> Mention | None:
    """The longest name that begins at `start`, in capitals or not."""
    lexicon = _lexicon(language)
    word = _WORD.match(text, start)
    phrase = lexicon[word[0]] if word else None
    return _longest(text, start, word.end(), phrase, lexicon) if word and phrase else None


def nominative(text: str, mention: Mention, language: str) -> str:
    """The name as a dictionary gives it: "Самара" for "САМАРЕ", "Санкт-Петербург" for "СПб"."""
    written = text[mention.start : mention.end]
    key, place = name_key(written), gazetteer.place(mention.places[0])
    own = gazetteer.name_in(place, language)
    languages = (*(each.code for each in packs.read_in(language)), *packs.country(place.country).languages)
    for name in (own, place.name, *(gazetteer.name_in(place, each) for each in languages)):
        if name_key(name) == key:
            return name
    found = entry(key)
    kind = dict(found.meanings).get(place.geonameid) if found else None
    is_short = kind == Kind.FAMILIAR and name_key(own).startswith(f"{key} ")
    if kind == Kind.OTHER_NAME or is_short or (kind == Kind.NAME and script_of(own[0]) != script_of(key[0])):
        return written.title() if written.isupper() or written.islower() else written
    return own


def _longest(text: str, start: int, end: int, first: _Phrase, lexicon: _Lexicon) -> Mention | None:
    best, best_end, phrase = first, end, first
    while phrase.goes_on and (word := _NEXT_WORD.match(text, end)):
        if (longer := lexicon[f"{phrase.key} {word[1]}"]) is None:
            break
        phrase, end = longer, word.end()
        if phrase.likeliest:
            best, best_end = phrase, end
    if best.likeliest is None:
        return None
    if best is not first and text.startswith(")", best_end) and "(" in text[start:best_end]:
        best_end += 1
    if best.noun and best.adjective and _stands_as_noun(text, start, best_end, lexicon.language):
        return Mention(start, best_end, *best.noun)
    return Mention(start, best_end, *best.likeliest)


def _stands_as_noun(text: str, start: int, end: int, language: str) -> bool:
    return _follows_marker(text, start, language) or not _NOUN_FOLLOWS.match(text, end)


def _follows_marker(text: str, start: int, language: str) -> bool:
    word = _WORD_BEFORE.search(text, max(start - 14, 0), start)
    return word is not None and word[1] in packs.words("places/settlement_types", language=language)


def _lower_case_adjectives(text: str, lexicon: _Lexicon) -> Iterator[Mention]:
    for ending in lexicon.adjective_end.finditer(text) if lexicon.adjective_end else ():
        end = ending.end()
        backwards = _WORD_BACKWARDS.match(text[max(end - 40, 0) : end][::-1])
        for size in (backwards.end(), backwards.end(1)) if backwards else ():
            start = end - size
            phrase = lexicon[text[start:end]] if text[start].islower() else None
            if phrase and phrase.adjective:
                longer = _longest(text, start, end, phrase, lexicon) if phrase.goes_on else None
                yield longer if longer and longer.end > end else Mention(start, end, *phrase.adjective)
                break


def _merged(names: list[Mention], adjectives: list[Mention]) -> list[Mention]:
    merged: list[Mention] = []
    for mention in sorted(names + adjectives, key=lambda each: each.start):
        if not merged or mention.start >= merged[-1].end:
            merged.append(mention)
    return merged
