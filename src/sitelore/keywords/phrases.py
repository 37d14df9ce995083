"""Finds the noun phrases of a text: runs of words that agree with or govern each other."""

from collections import defaultdict
from itertools import compress, count
from operator import and_

from sitelore.keywords.words import BREAK, known_words
from sitelore.language.stopwords import listed_stems
from sitelore.language.tokens import tokens

LONGEST_PHRASE = 4
Key = tuple[str, ...]  # a phrase's stems


class Phrases:
    def __init__(self, text: str, language: str) -> None:
        self.language = language
        self.tokens = tokens(text)
        self.words = [*map(known_words(language).__getitem__, self.tokens), BREAK]
        self.stems, gives, takes, heads, self.rarities, _ = zip(*self.words, strict=True)
        # Whether each word joins the next. Index -1 is the closing break, which stops a walk to the left.
        self.joins: list[int] = [*map(and_, gives, takes[1:]), 0]
        self.starts = self._collect(heads)

    def _collect(self, heads: tuple[int, ...]) -> dict[Key, list[int]]:
        """Where each phrase starts, each time that it occurs. Every phrase ends in a noun."""
        stems, joins = self.stems, self.joins
        web_phrases = listed_stems(self.language, "stop/web_phrases")
        starts: dict[Key, list[int]] = defaultdict(list)
        for last in compress(count(), heads):
            first, end = last, last + 1
            if joins[last - 1] and f"{stems[last - 1]} {stems[last]}" in web_phrases:
                continue
            starts[stems[last:end]].append(last)
            while joins[first - 1] and end - first < LONGEST_PHRASE:
                first -= 1
                starts[stems[first:end]].append(first)
        return starts

    def spelling(self, key: Key) -> str:
        """The mention that shows the phrase best: not governed by the word before it, and in small letters."""
        size, starts = len(key), self.starts[key]
        start = min(starts[:8], key=self._awkwardness) if len(starts) > 1 else starts[0]
        return " ".join(self.tokens[start : start + size])

    def _awkwardness(self, start: int) -> int:
        token = self.tokens[start]
        return 2 * bool(self.joins[start - 1]) + (not token.islower()) + 2 * token.isupper()
