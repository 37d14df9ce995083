"""The lists on street names, of all a country's languages at once: a map does not say which a name is in."""

import re
from collections.abc import Iterable
from functools import cache

from sitelore import packs
from sitelore.places.names import name_key

_GRAMMAR = "streets/grammar"


class Vocabulary:
    def __init__(self, languages: tuple[packs.Language, ...]) -> None:
        self._languages = languages
        types = self._entries("addresses/street_types")
        self.types = _canonical(types)
        # An abbreviation that two languages share makes their types one: "pl" is "place" and "platz".
        same = {
            entry[0]: self.types[word] for entry in types for word in entry if self.types[word] != entry[0]
        }
        same = {kind: other for kind, other in same.items() if kind.isascii()}
        self.types = {word: same.get(kind, kind) for word, kind in self.types.items()}
        self.type_order = [entry[0] for entry in types]
        self.words = _canonical(self._entries("streets/words"))
        self.given_names = {name for entry in self._entries("streets/given_names") for name in entry}
        self.usual_types = self._words("usual_type")
        self.either = {word: kinds for word, *kinds in self._role("either")}
        self.silent = self._words("silent")
        openings = _canonical(self._role("opening"))
        self.openings = {word: full for word, full in openings.items() if word not in self.silent}
        self.endings = _canonical(self._role("endings"))
        self.adjective_endings = tuple(self._words("adjective"))
        self.house_signs = {word: sign for sign, *words in self._role("house") for word in words}
        self.prefix = re.compile(rf"\b({_either(self._words('prefix'))}) ")
        self.elided = re.compile(rf"(?i)\b(?:{_either(self._words('elided'))})['’](?<=\w['’])")
        self.suffix = re.compile(rf"(?<=[a-z]{{3}})({_either(self._words('suffix'))})$")
        self.hyphenated_types = {word: kind for word, kind in self.types.items() if " " in word}
        self.hyphenated_type = re.compile(rf"\b(?:{_either(self.hyphenated_types)})\b")
        self.ordinal = re.compile(rf"(?<=\d) ?(?:{_either(self._words('ordinal'))})\b")
        self.fused_ordinal = re.compile(
            rf"(?<=\d)(?:{_either(self._words('fused_ordinal'))})\b|(?<=\d)(?=[^\d ])"
        )

    def _entries(self, name: str) -> list[tuple[str, ...]]:
        return [tuple(map(name_key, entry)) for each in self._languages for entry in each.entries(name)]

    def _role(self, role: str) -> list[tuple[str, ...]]:
        return [entry[1:] for entry in self._entries(_GRAMMAR) if entry[0] == name_key(role)]

    def _words(self, role: str) -> set[str]:
        return {word for entry in self._role(role) for word in entry}


@cache
def vocabulary(country: str = "") -> Vocabulary:
    own = [each for each in map(packs.language, packs.country(country).languages) if each.has(_GRAMMAR)]
    everywhere = [each for each in packs.languages(_GRAMMAR) if ("everywhere",) in each.entries(_GRAMMAR)]
    return _vocabulary((*(each for each in own if each not in everywhere), *everywhere))


_vocabulary = cache(Vocabulary)


def _canonical(table: list[tuple[str, ...]]) -> dict[str, str]:
    return {word: entry[0] for entry in reversed(table) for word in entry}


def _either(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=lambda word: (-len(word), word)))
