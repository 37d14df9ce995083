"""How a language makes its noun phrases: the file keywords/grammar.toml of its pack."""

from functools import cache
from typing import Literal

from msgspec import Struct

from sitelore import packs

Words = tuple[str, ...]


class Endings(Struct, frozen=True, forbid_unknown_fields=True):
    """Parts of speech for a language whose lexicon has none. Any other word is taken for a noun."""

    adjectives: Words = ()
    adjectives_stand: Literal["before", "after", "either"] = "before"
    verbs: Words = ()  # and adverbs
    oblique: Words = ()  # such a form may follow its noun, but opens no phrase
    nouns_join: bool = True  # a noun may follow a noun
    longest_phrase: int = 2
    links: Words = ()  # whole words that join two nouns: "salon de coiffure"


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    declines: bool = False  # its nouns have cases, so a word that never changes is a brand or an acronym
    joins_words: bool = False  # it writes a compound as one word: "Kinderzahnarzt"
    hyphen_makes_adjectives: bool = False  # of words that are no nouns: "built-in"
    has_dotless_i: bool = False  # the small letter of I is ı
    list_words: Words = ()  # they stand between the items of a list
    action_stems: Words = ()  # how the stem of a noun for an action ends
    unclear_endings: Words = ()  # an unknown word with one may be a verb or a noun in any case
    lends_weights: bool = False  # its network ranks the texts of languages that have none
    endings: Endings | None = None


@cache
def grammar(language: str) -> Grammar:
    return packs.language(language).settings("keywords/grammar", Grammar) or Grammar()
