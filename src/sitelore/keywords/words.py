"""Reads each distinct token once: its stem, its rarity, and how it joins its neighbours."""

from functools import cache

from msgspec import Struct

from sitelore import packs
from sitelore.keywords.grammar import Endings, grammar
from sitelore.keywords.trade_words import vocabulary
from sitelore.language.lexicon import ANY_CELL, COMPOUND, FULL_NAME, OF, Kind, Reading, lexicon
from sitelore.language.memo import Memo
from sitelore.language.spelling import fold, script_of
from sitelore.language.stemmer import known_stems
from sitelore.language.stopwords import stop_words

LONGEST_ACRONYM = 5
LONGEST_WORD = 40
_COMMONEST, _RAREST = 65, 25  # the frequencies at which rarity is 0 and 1
_RARITIES = [min(max((_COMMONEST - frequency) / (_COMMONEST - _RAREST), 0.05), 1) for frequency in range(91)]
_RARE = 37  # a word in capitals that is rarer than this is more likely an acronym

_OTHER = Reading()
_PLAIN_NOUN = Reading(Kind.NOUN, ANY_CELL)
_PLAIN_NAME = Reading(Kind.NAME, ANY_CELL, FULL_NAME)
_MODIFIER = Reading(Kind.ADJECTIVE, 0, ANY_CELL, ANY_CELL)
# A brand or an acronym does not change, so it may stand for a genitive: "насосы Grundfos".
_BRAND = Reading(Kind.NAME, ANY_CELL, COMPOUND, OF | COMPOUND)
ACRONYM = Reading(Kind.NAME, ANY_CELL, OF | COMPOUND, ANY_CELL | OF | COMPOUND)


class Word(Struct, frozen=True, gc=False):
    stem: str = ""  # empty for whatever cannot be in a keyword
    gives: int = 0
    takes: int = 0
    heads: int = 0
    rarity: float = 0.0  # 0 for a word too general to be a keyword alone
    reading: Reading = _OTHER
    opens: bool = True  # a phrase may begin with it
    is_praise: bool = False  # a site says it of itself, and it is no subject: "leading"


BREAK = Word()


@cache
def known_words(language: str) -> Memo[Word]:
    return Memo(_Reader(language).read)


@cache
def web_phrases(language: str) -> frozenset[tuple[str, ...]]:
    """The stems of the pairs of words that belong to the web and not to a site: "личный кабинет"."""
    words, phrases = known_words(language), packs.language(language).words("stop/web_phrases")
    return frozenset(tuple(words[token].stem for token in phrase.split()) for phrase in phrases)


class _Reader:
    def __init__(self, language: str) -> None:
        self._language = language
        self._pack, self._grammar = packs.language(language), grammar(language)
        self._lexicon = lexicon(language)
        self._declines = self._grammar.declines and self._lexicon.has_grammar
        self._stems = known_stems(language)
        self._stop = stop_words(language) | stop_words(packs.COMMON_LANGUAGE)
        self._web, self._general = self._listed("stop/web"), self._listed("keywords/general")
        self._praise = self._listed("keywords/praise")

    def _listed(self, name: str) -> frozenset[str]:
        """The stems of a list in which one form stands for all. English turns up in every language."""
        words = self._pack.words(name) | packs.language(packs.COMMON_LANGUAGE).words(name)
        found = ((word, self._lexicon.find(word) or (_OTHER, 0)) for word in words)
        return frozenset(self._stems[reading.nominative(word)] for word, (reading, _) in found)

    def read(self, token: str) -> Word:
        word, is_lower = fold(token).casefold(), token.islower()
        if not token.isalpha():
            word = word.removesuffix("'s")
            if not _has_letters_enough(token):
                return BREAK
        endings = self._grammar.endings
        if endings and word in endings.links:
            return Word(word, COMPOUND, COMPOUND, opens=False)
        if word in self._stop or not 1 < len(word) <= LONGEST_WORD:
            return BREAK
        reading, frequency = self._lexicon.find(word) or self._guess(token, word)
        opens = True
        if endings and reading.kind:
            reading, opens = self._read_ending(token, word, endings, is_known=frequency > 0)
        elif not is_lower:
            reading = self._read_capitals(token, reading, frequency)
        elif self._pack.capitalises_nouns and reading.heads:
            return BREAK
        if not reading.kind or (stem := self._stems[reading.nominative(word)]) in self._web:
            return BREAK
        gives = reading.gives if len(word) >= len(token) else 0  # a possessive ends its phrase
        takes = reading.takes if is_lower else reading.takes | FULL_NAME
        rarity = 0.0 if stem in self._general else _RARITIES[frequency]
        return Word(stem, gives, takes, reading.heads, rarity, reading, opens, stem in self._praise)

    def _read_ending(self, token: str, word: str, endings: Endings, is_known: bool) -> tuple[Reading, bool]:
        """The reading of a word in a language without parts of speech, and whether it can open a phrase."""
        if word.endswith(endings.verbs) and not vocabulary(self._language).lists_whole(word):
            return _OTHER, False
        opens = not word.endswith(endings.oblique)
        if word.endswith(endings.adjectives) and not vocabulary(self._language).lists_whole(word):
            heads = 0 if endings.adjectives_stand == "before" else ANY_CELL
            return Reading(
                Kind.ADJECTIVE, heads, COMPOUND, OF | COMPOUND
            ), opens and endings.adjectives_stand != "after"
        is_common = token.islower() or is_known or vocabulary(self._language).tiers(word)
        gives = (OF if self._grammar.declines else COMPOUND) if endings.nouns_join else 0
        return Reading(Kind.NOUN if is_common else Kind.NAME, ANY_CELL, gives, OF | COMPOUND), opens

    def _read_capitals(self, token: str, reading: Reading, frequency: int) -> Reading:
        if len(token) < LONGEST_ACRONYM and token.isupper() and (frequency < _RARE or not reading.heads):
            return ACRONYM if frequency < _RARE + 10 else reading
        return _PLAIN_NAME if reading.kind and not self._lexicon.has_grammar else reading

    def _guess(self, token: str, word: str) -> tuple[Reading, int]:
        """The reading and the frequency of a word that the lexicon lacks."""
        if not self._lexicon.has_grammar:
            return _PLAIN_NOUN if len(word) > 3 or word >= "\u3000" else _OTHER, 0
        if self._declines and script_of(word[-1]) != self._pack.script:
            return _BRAND, (lexicon(packs.COMMON_LANGUAGE).find(word) or (_BRAND, 0))[1]
        if "-" in word:
            return self._read_compound(token, word), _RAREST + 5
        if (token.isupper() and len(word) <= LONGEST_ACRONYM) or not word.replace("'", "").isalpha():
            return ACRONYM, 0
        guess = self._lexicon.guess(word)
        if token[0].islower() or guess.kind == Kind.ADJECTIVE or self._pack.capitalises_nouns:
            return guess, 0
        return _BRAND if self._declines else ACRONYM, 0

    def _read_compound(self, token: str, word: str) -> Reading:
        """The last part decides: "интернет-магазина"."""
        first, *middle, last = word.split("-")
        if self._declines and (first in self._stop or last in self._stop):
            return _OTHER
        if self._declines and self._stop.intersection(middle):
            return _BRAND
        reading = (self._lexicon.find(last) or self._guess(token.rpartition("-")[2], last))[0]
        return _MODIFIER if self._grammar.hyphen_makes_adjectives and not reading.heads else reading


def _has_letters_enough(token: str) -> bool:
    """Tells "3D" and "MP3" from "2-х", "10мм" and part numbers."""
    digits = sum(map(str.isdigit, token))
    return digits < 2 and not (token[0].isdigit() and token[:3].lower() == token[:3])
