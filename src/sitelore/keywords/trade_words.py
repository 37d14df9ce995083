"""Finds the words in which trades describe themselves. They tell a site's industry, and its subjects.

A listed word of five letters or more matches every word that begins with it, unless a full stop ends it.
A shorter one matches itself alone, or with "*" after it, itself and an ending.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import compress, count

from msgspec import Struct

from sitelore import packs
from sitelore.keywords.grammar import grammar
from sitelore.language.memo import Memo
from sitelore.language.spelling import fold, unaccented

WRITTEN, SOURCED = "industry/words", "industry/sourced"
STEM = 5
# The labels that are no trade: the ways of plying one, a personal site, and what only looks like a trade.
DEALINGS, SERVICES = frozenset(("make", "wholesale", "retail")), frozenset(("fit", "repair", "rent"))
PERSONAL, NOTHING = "personal", "none"
_LONGEST_ENDING = 3
_UNMISTAKABLE = 6  # letters enough for a word to count in another language, or inside a compound
_WORD = re.compile(r"\w+|[\n,.;:|]")  # the marks keep a phrase from running over them


class Tier(IntEnum):
    NAMES = 0  # "dentist"
    GOES_WITH = 1  # "teeth"
    SOURCED = 2  # from OpenStreetMap's presets or the notes to NACE


class Entry(Struct, eq=False, gc=False):
    """A listed word or phrase."""

    first: str
    rest: list[str]
    tiers: dict[str, Tier]  # for each trade or way that lists it


Words = dict[Entry, list[str]]  # each with the words of its first mention


def plain(text: str) -> str:
    return unaccented(fold(text))


def fits(listed: str, word: str) -> bool:
    if listed[-1] == "*":
        return word.startswith(listed[:-1]) and len(word) < len(listed) + _LONGEST_ENDING
    if listed[-1] == ".":
        return word == listed[:-1]
    return word.startswith(listed) if len(listed) >= STEM else word == listed


class _List:
    """The entries of one language, by their first letters."""

    def __init__(self, pack: packs.Language) -> None:
        tiers: dict[str, dict[str, Tier]] = defaultdict(dict)
        for name, best in ((SOURCED, Tier.SOURCED), (WRITTEN, Tier.NAMES)):
            for label, *columns in pack.entries(name):
                for tier, column in zip(list(Tier)[best:], columns, strict=False):
                    for phrase in filter(None, plain(column).split(", ")):
                        tiers[phrase][label] = tier
        self._index: dict[str, list[Entry]] = defaultdict(list)
        for phrase, own in tiers.items():
            first, *rest = phrase.split()
            self._index[first.removesuffix(".")[:STEM]].append(Entry(first, rest, own))

    def starting(self, word: str) -> list[Entry]:
        """The entries that can start with this word."""
        get = self._index.get
        near = (*get(word[:STEM], ()), *get(f"{word[:4]}*", ()), *get(f"{word[:3]}*", ()))
        return [entry for entry in near if fits(entry.first, word)] if near else []

    def inside(self, word: str, start: int) -> Iterator[Entry]:
        """The listed words within a compound, from left to right."""
        while start <= len(word) - _UNMISTAKABLE:
            near = self._index.get(word[start : start + STEM], ())
            found = [each for each in near if _is_unmistakable(each) and fits(each.first, word[start:])]
            if single := [each for each in found if not each.rest]:
                yield (longest := max(single, key=_size))
                start += len(longest.first) - 1
            start += 1


_list = cache(_List)


class Vocabulary:
    """The lists for a page in one language. From other languages it borrows the plain names of trades."""

    def __init__(self, language: str) -> None:
        listed = packs.languages(having=WRITTEN)
        own, *related = (packs.language(language), *map(packs.language, packs.language(language).also_reads))
        nearest = [pack for pack in (own, *related) if pack in listed][:1]
        others = [] if nearest else [pack for pack in listed if own.script in ("", pack.script)]
        self._own = list(map(_list, nearest))
        self._others = [
            _list(pack) for pack in (*others, packs.language(packs.COMMON_LANGUAGE)) if pack not in nearest
        ]
        self._joins_words = grammar(language).joins_words
        self._candidates = Memo(self._starting)

    def find(self, text: str) -> Words:
        """The entries in a text. Where two start at one word, the longer wins."""
        words = _WORD.findall(fold(text))
        candidates = list(map(self._candidates.__getitem__, words))
        found: Words = {}
        end = 0
        for start in compress(count(), candidates):
            for entry in candidates[start] if start >= end else ():
                stop = start + 1 + len(entry.rest)
                if not entry.rest or (
                    stop <= len(words)
                    and all(map(fits, entry.rest, map(unaccented, words[start + 1 : stop])))
                ):
                    found.setdefault(entry, words[start:stop])
                    end = stop
                    break
        return found

    def tiers(self, word: str) -> dict[str, Tier]:
        """The trades that list a folded word alone, or a phrase that begins with it."""
        entries = self._candidates[word.rpartition("-")[2]]
        alone = [entry for entry in entries if not entry.rest][:1]
        return {label: tier for entry in alone or entries for label, tier in entry.tiers.items()}

    def lists_whole(self, word: str) -> bool:
        """Whether a folded word is written out in the list, and so is a noun, whatever its ending."""
        return any(
            entry.first.rstrip(".") == unaccented(word) for entry in self._candidates[word] if not entry.rest
        )

    def find_run_together(self, name: str) -> Words:
        """The same for a text without spaces, such as a host's name."""
        return {entry: [name] for each in self._own + self._others for entry in each.inside(plain(name), 0)}

    def _starting(self, written: str) -> list[Entry]:
        word = unaccented(written)
        found = [entry for each in self._own for entry in each.starting(word)]
        if not found and len(word) >= _UNMISTAKABLE:
            borrowed = (entry for each in self._others for entry in each.starting(word))
            found = [
                entry for entry in borrowed if _is_unmistakable(entry) and Tier.NAMES in entry.tiers.values()
            ]
        if len(found) > 1:
            found.sort(key=_size, reverse=True)
        if self._joins_words and len(word) > _UNMISTAKABLE + 2:
            return self._with_parts(word, found)
        return found

    def _with_parts(self, word: str, found: list[Entry]) -> list[Entry]:
        """A compound says what all its parts do: "Fensterreparatur"."""
        first = [entry for entry in found if not entry.rest][:1]
        start = len(first[0].first) if first else 3
        parts = first + [part for each in self._own for part in each.inside(word, start)]
        tiers = {label: tier for part in parts for label, tier in part.tiers.items()}
        return [Entry(word, [], tiers)] if len(parts) > len(first) else found


vocabulary = cache(Vocabulary)


def _size(entry: Entry) -> tuple[int, int]:
    return len(entry.rest), len(entry.first)


def _is_unmistakable(entry: Entry) -> bool:
    return len(entry.first.rstrip(".*")) >= _UNMISTAKABLE
