"""Finds the settlements and regions that a text names.

A name starts with a capital, so one regular expression proposes the few words worth looking up, and
what each word means is remembered. Only a word that starts a longer name leads to the next word.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sitelore.language import wordlists
from sitelore.model.place import Form, Mention
from sitelore.places import gazetteer
from sitelore.places.names import Entry, Kind, Trait, entry, name_key, starts_longer_name

_CYRILLIC_LANGUAGES = frozenset({"ru", "uk", "be", "kk"})
_LETTERS = r"[\w\u0300-\u036f\u00ad]{0,40}+"
_CAPITALISED = re.compile(rf"[A-ZÀ-ÖØ-ÞĆČĐİŁŚŞŠŻŽЀ-ЯҐҒҚҮҰӘӨ]{_LETTERS}")
_WORD = re.compile(rf"\w{_LETTERS}")
# A full stop parts the words of a name only after an abbreviation: "St. Louis", "Н. Новгород".
_NEXT_WORD = re.compile(rf"(?:(?<!\w{{6}})\.)?[ \u00a0]{{0,2}}[-‐‑–—/('’`]?[ \u00a0]{{0,2}}(\w{_LETTERS})")
_ADJECTIVE_END = re.compile(r"к(?<=[сць]к)(?:[иоауыіе][йеяюмхгї][оуи]?|[аеіу])\b")
_WORD_BACKWARDS = re.compile(r"(\w+)(?:-\w+)?")
_NOUN_FOLLOWS = re.compile(r"[ \u00a0]+[^\W\d]")
_FORMS = (Form.NAME, Form.NAME, Form.INFLECTED, Form.ADJECTIVE)  # by Kind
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
        self.is_cyrillic = language in _CYRILLIC_LANGUAGES
        self.common = Trait.COMMON | (Trait.COMMON_IN_GERMAN if language == "de" else 0)

    def __missing__(self, words: str) -> _Phrase | None:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        key = name_key(words)
        found, goes_on = entry(key), bool(key) and starts_longer_name(key)
        noun = adjective = likeliest = None
        if found and (not self.is_cyrillic or found.traits & Trait.IN_CYRILLIC_TEXT):
            noun = self._reading(found, (Kind.NAME, Kind.OTHER_NAME, Kind.INFLECTED))
            adjective = self._reading(found, (Kind.ADJECTIVE,))
            likeliest = adjective if found.meanings[0][1] == Kind.ADJECTIVE else noun or adjective
        phrase = self[words] = (
            _Phrase(key, likeliest, noun, adjective, goes_on) if likeliest or goes_on else None
        )
        return phrase

    def _reading(self, found: Entry, kinds: tuple[Kind, ...]) -> _Reading | None:
        meanings = [meaning for meaning in found.meanings if meaning[1] in kinds]
        if not meanings:
            return None
        form = _FORMS[meanings[0][1]]
        is_common = bool(found.traits & int(self.common))
        if found.meanings[0][1] == Kind.ADJECTIVE and form != Form.ADJECTIVE:
            is_common = True
        return form, tuple(geonameid for geonameid, _ in meanings), is_common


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
        if start < end or (start and text[start - 1].isalpha() and not _follows_marker(text, start)):
            continue
        if mention := _longest(text, start, word.end(), phrase, lexicon):
            mentions.append(mention)
            end = mention.end
    if lexicon.is_cyrillic and (adjectives := list(_lower_case_adjectives(text, lexicon))):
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
    for name in (own, place.name, gazetteer.name_in(place, "ru"), gazetteer.name_in(place, "en")):
        if name_key(name) == key:
            return name
    found = entry(key)
    if found and (place.geonameid, Kind.OTHER_NAME) in found.meanings:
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
    if best.noun and best.adjective and _stands_as_noun(text, start, best_end):
        return Mention(start, best_end, *best.noun)
    return Mention(start, best_end, *best.likeliest)


def _stands_as_noun(text: str, start: int, end: int) -> bool:
    return _follows_marker(text, start) or not _NOUN_FOLLOWS.match(text, end)


def _follows_marker(text: str, start: int) -> bool:
    return _marker_before().search(text, max(start - 12, 0), start) is not None


@cache
def _marker_before() -> re.Pattern[str]:
    name = "places/settlement_types"
    markers = sorted(word for each in wordlists.languages_with(name) for word in wordlists.words(each, name))
    return re.compile(rf"\b(?:{'|'.join(markers)})\.?\s?$")


def _lower_case_adjectives(text: str, lexicon: _Lexicon) -> Iterator[Mention]:
    for ending in _ADJECTIVE_END.finditer(text):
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
