"""Reads a query: mends its typing, and finds its place and its words. No sign in it is an operator."""

from typing import NamedTuple

from tantivy import Searcher

from sitelore.industry import query_trades
from sitelore.language.detect import detect_language
from sitelore.language.tokens import tidy
from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.model.place import Place
from sitelore.search.places import Located, locate, named_place
from sitelore.search.spelling import Speller
from sitelore.search.words import Word, words_of

MAX_CHARACTERS = 1000


class ParsedQuery(NamedTuple):
    words: list[Word]
    located: Located | None
    place_words: list[Word]  # those that name the place
    corrected: str | None
    is_blank: bool

    @property
    def near(self) -> Place | None:
        return self.located.place if self.located else None


def parse_query(
    searcher: Searcher, text: str, near: Place | str | None, *, as_typed: bool, place_in_query: bool
) -> ParsedQuery:
    if len(text) > MAX_CHARACTERS:
        raise worded_error(SiteloreError, "long-query", length=f"{len(text):,}", limit=f"{MAX_CHARACTERS:,}")
    typed = tidy(text.encode(errors="replace").decode()).strip()
    text = typed if as_typed else Speller(searcher).correct(typed)
    language, place_words = detect_language(text), []
    located = locate(searcher, near, text) if isinstance(near, str) else Located(near, []) if near else None
    words = words_of(text, language)
    if place_in_query and (named := named_place(searcher, text, language, located and located.place)):
        located, phrase = named
        place_words = words_of(phrase.name, language)
        # Where the place is all that the query is about, it is also what is sought.
        words = words_of(f"{text[: phrase.start]} {text[phrase.end :]}", language) or place_words
    trades = query_trades(text, language) if words else {}
    words = [w._replace(trades=tuple(name for name, own in trades.items() if w.text in own)) for w in words]
    return ParsedQuery(words, located, place_words, text if text != typed else None, not typed)
