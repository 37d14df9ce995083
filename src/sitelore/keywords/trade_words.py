"""Finds the words in which trades describe themselves. They tell a site's industry, and its subjects.

A listed word of five letters or more matches every word that begins with it, unless a full stop ends it.
A shorter one matches itself alone, or with "*" after it, itself and an ending.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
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
_NO_TRADES = DEALINGS | SERVICES | {PERSONAL, NOTHING}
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


def has_trade(tiers: dict[str, Tier]) -> bool:
    """Whether a real trade has the word in its written list."""
    return any(tier < Tier.SOURCED and label not in _NO_TRADES for label, tier in tiers.items())


def fits(listed: str, word: str) -> bool:
    if listed[-1] == "*":
        return word.startswith(listed[:-1]) and len(word) < len(listed) + _LONGEST_ENDING
    if listed[-1] == ".":
        return word == listed[:-1]
    return word.startswith(listed) if len(listed) >= STEM else word == listed


class _List:
    """The entries of one language, by their first letters. Each is made when a word first needs it."""

    def __init__(self, pack: packs.Language) -> None:
        self._listed: dict[str, list[tuple[str, str, Tier]]] = defaultdict(list)
        spell = _speller(pack)
        for name, tiers in ((SOURCED, [Tier.SOURCED]), (WRITTEN, [Tier.NAMES, Tier.GOES_WITH])):
            for label, *columns in pack.entries(name):
                for tier, column in zip(tiers, columns, strict=False):
                    for phrase in spell(fold(column)).split(", "):
                        self._listed[phrase[:STEM].partition(" ")[0].rstrip(".")].append(
                            (phrase, label, tier)
                        )
        self._short_stems = {start[:3] for start in self._listed if start.endswith("*")}
        self._entries = Memo(self._make)

    def starting(self, word: str) -> list[Entry]:
        """The entries that can start with this word."""
        entries = self._entries[word[:STEM]] if word[:STEM] in self._listed else []
        if word[:3] in self._short_stems:
            entries = entries + self._entries[f"{word[:4]}*"] + self._entries[f"{word[:3]}*"]
        return [entry for entry in entries if fits(entry.first, word)] if entries else []

    def inside(self, word: str, start: int) -> Iterator[Entry]:
        """The listed words within a compound, from left to right."""
        while start <= len(word) - _UNMISTAKABLE:
            if word[start : start + STEM] in self._listed:
                found = [
                    each for each in self.starting(word[start:]) if _is_unmistakable(each) and not each.rest
                ]
                if found:
                    yield (longest := max(found, key=_precedence))
                    start += len(longest.first) - 1
            start += 1

    def _make(self, start: str) -> list[Entry]:
        entries: dict[str, Entry] = {}
        for phrase, label, tier in self._listed.get(start, ()) if start else ():
            first, *rest = phrase.split()
            entries.setdefault(phrase, Entry(first, rest, {})).tiers[label] = tier
        return list(entries.values())


_list = cache(_List)


class Vocabulary:
    """The lists for a page in one language. From other languages it borrows the plain names of trades."""

    def __init__(self, language: str) -> None:
        pack, listed = packs.language(language), packs.languages(having=WRITTEN)
        own = next(
            (each for each in map(packs.language, (language, *pack.also_reads)) if each in listed), None
        )
        others = [] if own else [each for each in listed if pack.script in ("", each.script)]
        lenders = dict.fromkeys((*others, packs.language(packs.COMMON_LANGUAGE)))
        self._own = _list(own) if own else None
        self._others = [_list(each) for each in lenders if each != own]
        self._spell = _speller(pack)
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
                    and all(map(fits, entry.rest, map(self._spell, words[start + 1 : stop])))
                ):
                    if entry not in found:
                        found[entry] = words[start:stop]
                    end = stop
                    break
        return found

    def find_run_together(self, name: str) -> Words:
        """The same for a text without spaces, such as a host's name."""
        lists = filter(None, (self._own, *self._others))
        return {entry: [name] for each in lists for entry in each.inside(plain(name), 0)}

    def tiers(self, word: str) -> dict[str, Tier]:
        """The trades that list a folded word alone, or else a phrase that begins with it."""
        entries = self._candidates[word.rpartition("-")[2]]
        for entry in entries:
            if not entry.rest:
                return entry.tiers
        return {label: tier for entry in entries for label, tier in entry.tiers.items()}

    def lists_whole(self, word: str) -> bool:
        """Whether a folded word is written out in the list, and so is a noun, whatever its ending."""
        single = (entry for entry in self._candidates[word] if not entry.rest and has_trade(entry.tiers))
        return any(entry.first.rstrip(".") == self._spell(word) for entry in single)

    def _starting(self, written: str) -> list[Entry]:
        word = self._spell(written)
        found = self._own.starting(word) if self._own else []
        # Beside a list of its own, a language borrows only from the English one.
        if not found and len(word) >= _UNMISTAKABLE and (word.isascii() or not self._own):
            for each in self._others:
                found += filter(_names_plainly, each.starting(word))
        if len(found) > 1:
            found.sort(key=_precedence, reverse=True)
        if self._joins_words and self._own and len(word) > _UNMISTAKABLE + 2:
            # A compound says what all its parts do: "Fensterreparatur".
            first = [entry for entry in found if not entry.rest][:1]
            if rest := list(self._own.inside(word, len(first[0].first) if first else 3)):
                return [
                    Entry(
                        word, [], {label: tier for part in first + rest for label, tier in part.tiers.items()}
                    )
                ]
        return found


vocabulary = cache(Vocabulary)


def _speller(pack: packs.Language) -> Callable[[str], str]:
    """Capitals and hasty writers drop the accents of Latin letters. Other scripts are spared the work."""
    return unaccented if pack.script == packs.language(packs.COMMON_LANGUAGE).script else str


def _precedence(entry: Entry) -> tuple[int, bool, int]:
    return len(entry.rest), min(entry.tiers.values()) < Tier.SOURCED, len(entry.first)


def _is_unmistakable(entry: Entry) -> bool:
    return len(entry.first.rstrip(".*")) >= _UNMISTAKABLE


def _names_plainly(entry: Entry) -> bool:
    return _is_unmistakable(entry) and Tier.NAMES in entry.tiers.values()
