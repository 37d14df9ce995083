"""Finds the noun phrases of a text: runs of words that agree with or govern each other."""

from collections import defaultdict
from itertools import compress, count, pairwise

from sitelore import packs
from sitelore.keywords.grammar import grammar
from sitelore.keywords.words import known_words, web_phrases
from sitelore.language.lexicon import OF, Kind
from sitelore.language.tokens import tokens

LONGEST_PHRASE = 4
_MENTIONS_COMPARED = 4
Key = tuple[str, ...]  # a phrase's stems
Mention = tuple[str, bool]  # as written, and whether a noun or a preposition governs it


class Phrases:
    def __init__(self, text: str, language: str) -> None:
        self.language = language
        self._prepositions = packs.language(language).words("stop/prepositions")
        self.tokens = [*tokens(text, language), "."]
        self.words = words = list(map(known_words(language).__getitem__, self.tokens))
        self.stems = tuple([word.stem for word in words])
        # Whether each word joins the next. Index -1 is the closing full stop, which ends a walk to the left.
        self.joins = [word.gives & following.takes for word, following in pairwise(words)] + [0]
        self.starts = self._collect(web_phrases(language))

    def _collect(self, filler: frozenset[Key]) -> dict[Key, list[int]]:
        """Where each phrase starts, each time that it occurs. Every phrase ends in a noun."""
        stems, joins, words = self.stems, self.joins, self.words
        starts: dict[Key, list[int]] = defaultdict(list)
        endings = grammar(self.language).endings
        longest = endings.longest_phrase if endings else LONGEST_PHRASE
        for last in compress(count(), [word.heads for word in words]):
            first, end = last - 1, last + 1
            if joins[first] and stems[first:end] in filler:
                continue
            if words[last].opens and words[last].reading.kind != Kind.ADJECTIVE:
                starts[stems[last:end]].append(last)
            while joins[first] and end - first <= longest:
                if words[first].opens:
                    starts[stems[first:end]].append(first)
                first -= 1
        return starts

    def mention(self, key: Key) -> Mention:
        """The mention that shows the phrase best: one that stands alone, and in small letters."""
        starts = self.starts[key]
        start = min(starts[:_MENTIONS_COMPARED], key=self._awkwardness) if len(starts) > 1 else starts[0]
        is_governed = bool(self.joins[start - 1] & OF) or self.tokens[start - 1] in self._prepositions
        return " ".join(self.tokens[start : start + len(key)]), is_governed

    def count_whole(self, key: Key, limit: int) -> int:
        """How many of its first mentions are joined to no neighbour, words of praise aside."""
        joins, words, reach = self.joins, self.words, len(key) - 1
        starts = self.starts[key][:limit]
        return sum(
            [not joins[at + reach] and (not joins[at - 1] or words[at - 1].is_praise) for at in starts]
        )

    def _awkwardness(self, start: int) -> int:
        token = self.tokens[start]
        joined = self.joins[start - 1] > 0 or self.tokens[start - 1] in self._prepositions
        return 2 * joined + (0 if token.islower() else 3 if token.isupper() else 1)
