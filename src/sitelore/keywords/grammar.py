"""How a language makes its noun phrases: the file keywords/grammar.toml of its pack."""

from functools import cache

from msgspec import Struct

from sitelore import packs


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    joins_words: bool = False  # it writes a compound as one word: "Kinderzahnarzt"


@cache
def grammar(language: str) -> Grammar:
    return packs.language(language).settings("keywords/grammar", Grammar) or Grammar()
