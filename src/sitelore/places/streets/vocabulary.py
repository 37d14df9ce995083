"""The lists on street names, of all languages at once: a map does not say which one a name is in."""

import re
from collections.abc import Iterable
from functools import cache

from sitelore.language.wordlists import entries, languages_with
from sitelore.places.names import name_key


class Vocabulary:
    def __init__(self) -> None:
        types = _entries("addresses/street_types")
        self.types = _canonical(types)
        # An abbreviation that two languages share makes their types one: "pl" is "place" and "platz".
        same = {
            entry[0]: self.types[word] for entry in types for word in entry if self.types[word] != entry[0]
        }
        same = {kind: other for kind, other in same.items() if kind.isascii()}
        self.types = {word: same.get(kind, kind) for word, kind in self.types.items()}
        self.type_order = [entry[0] for entry in types]
        self.words = _canonical(_entries("streets/words"))
        self.given_names = {name for entry in _entries("streets/given_names") for name in entry}
        self.usual_types = _words("usual_type")
        self.either = {word: kinds for word, *kinds in _role("either")}
        self.silent = _words("silent")
        self.openings = _canonical(_role("opening"))
        self.endings = _canonical(_role("endings"))
        self.adjective_endings = tuple(_words("adjective"))
        self.house_signs = {word: sign for sign, *words in _role("house") for word in words}
        self.prefix = re.compile(rf"\b({_either(_words('prefix'))}) ")
        self.suffix = re.compile(rf"(?<=[a-z]{{3}})({_either(_words('suffix'))})$")
        self.hyphenated_types = {word: kind for word, kind in self.types.items() if " " in word}
        self.hyphenated_type = re.compile(rf"\b(?:{_either(self.hyphenated_types)})\b")
        self.ordinal = re.compile(rf"(?<=\d) ?(?:{_either(_words('ordinal'))})\b")
        self.fused_ordinal = re.compile(rf"(?<=\d)(?:{_either(_words('fused_ordinal'))})\b|(?<=\d)(?=[^\d ])")


vocabulary = cache(Vocabulary)


@cache
def _entries(name: str) -> list[tuple[str, ...]]:
    return [tuple(map(name_key, entry)) for each in languages_with(name) for entry in entries(each, name)]


def _role(role: str) -> list[tuple[str, ...]]:
    return [entry[1:] for entry in _entries("streets/grammar") if entry[0] == name_key(role)]


def _words(role: str) -> set[str]:
    return {word for entry in _role(role) for word in entry}


def _canonical(table: list[tuple[str, ...]]) -> dict[str, str]:
    return {word: entry[0] for entry in reversed(table) for word in entry}


def _either(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=lambda word: (-len(word), word)))
