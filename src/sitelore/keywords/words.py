"""Reads each distinct token once: its stem, its rarity, and how it joins its neighbours."""

from functools import cache
from typing import NamedTuple

from sitelore.language.lexicon import ANY_CELL, COMPOUND, FULL_NAME, OF, Kind, Reading, lexicon
from sitelore.language.memo import Memo
from sitelore.language.stemmer import stemmer_for
from sitelore.language.stopwords import has_lists, listed_stems, stop_words

LONGEST_WORD = 40
COMMONEST, RAREST = 6.5, 2.5  # the Zipf frequencies at which rarity is 0 and 1
_LONGEST_ACRONYM = 5
_CAPITALISES_NOUNS = ("de",)
_PLAIN_NOUN = Reading(Kind.NOUN, ANY_CELL)
_NAME = Reading(Kind.NAME, ANY_CELL, FULL_NAME, FULL_NAME)
# A brand or an acronym does not change, so it may stand for a genitive: "насосы Grundfos".
_FOREIGN = Reading(Kind.NAME, ANY_CELL, COMPOUND, OF | COMPOUND)
_ACRONYM = Reading(Kind.NAME, ANY_CELL, COMPOUND, ANY_CELL | OF | COMPOUND)


class Word(NamedTuple):
    stem: str = ""  # empty for whatever cannot be in a keyword
    gives: int = 0
    takes: int = 0
    heads: int = 0
    rarity: float = 0.0  # 0 for a word too general to be a keyword alone
    reading: Reading = Reading()


BREAK = Word()


@cache
def known_words(language: str) -> Memo[Word]:
    return Memo(_Reader(language).read)


def is_cyrillic(word: str) -> bool:
    return "Ѐ" <= word[-1] <= "ӿ"


class _Reader:
    def __init__(self, language: str) -> None:
        self._language = language
        self._has_lists = has_lists(language)
        self._is_cyrillic = language in ("ru", "uk")
        self._lexicon = lexicon(language)
        self._stems = Memo(stemmer_for(language))
        # English turns up on pages in every language.
        self._stop = stop_words(language) | stop_words("en")
        self._web = listed_stems(language, "stop/web") | listed_stems("en", "stop/web")
        self._general = listed_stems(language, "keywords/general") | listed_stems("en", "keywords/general")

    def read(self, token: str) -> Word:
        if not 1 < len(token) <= LONGEST_WORD or not _has_letters_enough(token):
            return BREAK
        word = token.casefold().replace("ё", "е").removesuffix("'s")
        if word in self._stop:
            return BREAK
        reading, frequency = self._look_up(token, word)
        if not reading.kind:
            return BREAK
        stem = self._stems[reading.nominative(word)]
        if stem in self._web:
            return BREAK
        rarity = (COMMONEST - frequency) / (COMMONEST - RAREST) if frequency > RAREST else 1.0
        rarity = 0.0 if stem in self._general else max(rarity, 0.05)
        takes = reading.takes if token[0].islower() else reading.takes | FULL_NAME
        return Word(stem, reading.gives, takes, reading.heads, rarity, reading)

    def _look_up(self, token: str, word: str) -> tuple[Reading, float]:
        if self._is_cyrillic and not is_cyrillic(word):
            return _FOREIGN, known_frequency(word, "en")
        found = self._lexicon and self._lexicon.find(word)
        reading, frequency = found or (self._guess(token, word), 0.0)
        if not self._has_lists:
            return (_NAME if reading.kind and token.istitle() else reading), frequency
        if self._language in _CAPITALISES_NOUNS and reading.kind == Kind.NOUN and token.islower():
            return Reading(), frequency
        return reading, frequency

    def _guess(self, token: str, word: str) -> Reading:
        if not (self._lexicon and self._has_lists):
            return _PLAIN_NOUN if len(word) > 3 or token.isupper() or word >= "\u3000" else Reading()
        if "-" in word:
            return self._read_compound(token, word)
        if token.isupper() and len(word) <= _LONGEST_ACRONYM or not word.isalpha():
            return _ACRONYM
        guess = self._lexicon.guess(word) or Reading()
        if token[0].islower() or guess.kind == Kind.ADJECTIVE or self._language in _CAPITALISES_NOUNS:
            return guess
        return Reading(Kind.NAME, ANY_CELL, COMPOUND, OF | COMPOUND | (0 if self._is_cyrillic else ANY_CELL))

    def _read_compound(self, token: str, word: str) -> Reading:
        """The last part decides: "интернет-магазина"."""
        first, *_, last = word.split("-")
        if self._is_cyrillic and (first in self._stop or last in self._stop):
            return Reading()
        if self._is_cyrillic and word.count("-") > 1:
            return _FOREIGN
        reading = self._look_up(token.rpartition("-")[2], last)[0]
        if self._language == "en" and not reading.heads:
            return Reading(Kind.ADJECTIVE, 0, ANY_CELL, ANY_CELL)
        return reading


def known_frequency(word: str, language: str) -> float:
    table = lexicon(language)
    found = table and table.find(word)
    return found[1] if found else 0.0


def _has_letters_enough(token: str) -> bool:
    """ "3D" and "MP3" are words; "2-х", "10мм" and part numbers are not."""
    if token.isalpha():
        return True
    digits = sum(map(str.isdigit, token))
    return digits < 2 and not (token[0].isdigit() and token[:3].lower() == token[:3])
