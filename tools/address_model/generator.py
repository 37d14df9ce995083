"""Expands a language's addresses/templates.txt into texts whose pieces carry their roles."""

import re
from collections import defaultdict
from itertools import accumulate
from random import Random
from typing import NamedTuple

from sitelore.addresses.conventions import model_names, setting
from sitelore.addresses.hmm import OUTSIDE
from sitelore.language.wordlists import entries

_SLOT = re.compile(r"\{(.*?)\}")
_WEIGHTED = re.compile(r"(?:([\d.]+)\* )?(.*)")
_RANGE = re.compile(r"(\d+)-(\d+)")
_LITERALS = {"": "", "sp": " ", "nl": "\n", "bar": "|"}


class Piece(NamedTuple):
    text: str
    role: str
    address: int  # which address of the sample it belongs to; 0 for none


class Generator:
    def __init__(self, language: str, seed: int) -> None:
        self._random = Random(seed)
        self._words = _word_lists(language)
        self._roles: dict[str, str] = {}
        self._choices: dict[str, list[list[str]]] = defaultdict(list)
        weights = defaultdict(list)
        for head, *templates in entries(language, "addresses/templates"):
            rule, _, role = head.partition(" > ")
            if role:
                self._roles[rule] = role
            for template in templates:
                weight, text = _WEIGHTED.fullmatch(template).groups()
                self._choices[rule].append(_SLOT.split(text))
                weights[rule].append(float(weight or 1))
        self._weights = {rule: list(accumulate(each)) for rule, each in weights.items()}
        self._addresses = 0

    def sample(self) -> list[Piece]:
        pieces: list[Piece] = []
        self._expand("sample", OUTSIDE, 0, pieces)
        # Some sites shout, and some people never press Shift.
        recase = self._random.choices((str, str.upper, _capitalised), (95, 3, 2))[0]
        return [piece._replace(text=recase(piece.text)) for piece in pieces]

    def _expand(self, slot: str, role: str, address: int, pieces: list[Piece]) -> None:
        rule, optional, percent = slot.partition("?")
        if optional and self._random.random() * 100 >= int(percent or 50):
            return
        if rule not in self._weights:
            pieces.append(Piece(self._terminal(rule), role, address))
            return
        if rule == "address":
            self._addresses += 1
            address, role = self._addresses, "note"
        role = self._roles.get(rule, role) if address else OUTSIDE
        parts = self._random.choices(self._choices[rule], cum_weights=self._weights[rule])[0]
        for index, part in enumerate(parts):
            if index % 2:
                self._expand(part, role, address, pieces)
            elif part:
                pieces.append(Piece(part, role, address))

    def _terminal(self, slot: str) -> str:
        if slot in _LITERALS:
            return _LITERALS[slot]
        if bounds := _RANGE.fullmatch(slot):
            return str(self._random.randint(int(bounds[1]), int(bounds[2])))
        if slot.lstrip("^") not in self._words:
            raise ValueError(f"the templates use {{{slot}}}, which is neither a rule nor a list")
        word = self._random.choice(self._words[slot.lstrip("^")])
        return _capitalised(word) if slot[0] == "^" else word


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _word_lists(owner: str) -> dict[str, list[str]]:
    """The spellings of each kind of marker and ending, in all languages that use the owner's templates."""
    words = defaultdict(list)
    for language in model_names():
        if owner not in (language, *setting(language, "templates")):
            continue
        street_types = [("street_type", *entry) for entry in entries(language, "addresses/street_types")]
        for kind, *spellings in (*entries(language, "addresses/markers"), *street_types):
            words[f"@{kind}"] += spellings
            words["@any"] += spellings
        for kind, *endings in entries(language, "addresses/endings"):
            words[f"@{kind}"] += endings
    return words
