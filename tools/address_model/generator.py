"""Expands a language's addresses/templates.txt, over the common ones, into texts whose pieces carry roles."""

import re
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

from sitelore import packs
from sitelore.addresses.hmm import OUTSIDE
from sitelore.addresses.models import FALLBACK
from tools.address_model.words import Words, published_layout

_FOLDER = Path(__file__).parent
_SLOT = re.compile(r"\{(.*?)\}")
_WEIGHTED = re.compile(r"(?:([\d.]+)\* )?(.*)")
_RANGE = re.compile(r"(\d+)-(\d+)")
_LITERALS = {"": "", "sp": " ", "nl": "\n", "bar": "|"}


class Piece(NamedTuple):
    text: str
    role: str
    address: int  # which address of the sample it belongs to; 0 for none


class Rule(NamedTuple):
    role: str
    choices: list[list[str]]  # each is text and slots by turns
    weights: list[float]  # running totals


class _NoSuchWord(LookupError):
    """A common template asks for a kind of marker that the language lacks."""


class Generator:
    def __init__(self, language: str, seed: int) -> None:
        self._random = Random(seed)
        self._words = Words(language, self._random)
        own = packs.language(language).folder / "addresses/templates.txt"
        self._rules = _rules(_FOLDER / "common.txt", {})
        self._rules |= _rules(_FOLDER / "fallback.txt" if language == FALLBACK else own, self._rules)
        self._addresses = 0

    def sample(self) -> list[Piece]:
        pieces: list[Piece] = []
        self._words.leave_country()
        self._expand("sample", OUTSIDE, 0, pieces)
        # Some sites shout, and some people never press Shift.
        recase = self._random.choices((str, str.upper, _capitalised), (95, 3, 2))[0]
        return pieces if recase is str else [piece._replace(text=recase(piece.text)) for piece in pieces]

    def _expand(self, slot: str, role: str, address: int, pieces: list[Piece]) -> None:
        name, optional, percent = slot.partition("?")
        if optional and self._random.random() * 100 >= int(percent or 50):
            return
        if name == "published":
            self._fill(_SLOT.split(published_layout(self._words.country)), role, address, pieces)
        elif rule := self._rules.get(name):
            if name == "address":
                self._addresses += 1
                address, role = self._addresses, "note"
            self._choose(rule, (rule.role or role) if address else OUTSIDE, address, pieces)
        else:
            pieces.append(Piece(self._terminal(name), role, address))

    def _choose(self, rule: Rule, role: str, address: int, pieces: list[Piece]) -> None:
        """An alternative that needs a word which the language lacks gives way to another."""
        size = len(pieces)
        for _ in range(20):
            try:
                parts = self._random.choices(rule.choices, cum_weights=rule.weights)[0]
                return self._fill(parts, role, address, pieces)
            except _NoSuchWord as error:
                del pieces[size:]
                lacking = error
        raise lacking

    def _fill(self, parts: list[str], role: str, address: int, pieces: list[Piece]) -> None:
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
        if not slot.lstrip("^").startswith("@"):
            raise ValueError(f"the templates use {{{slot}}}, which is no rule")
        if (word := self._words.draw(slot.lstrip("^@"))) is None:
            raise _NoSuchWord(slot)
        return word.upper() if slot.startswith("^^") else _capitalised(word) if slot[0] == "^" else word


def _rules(path: Path, common: dict[str, Rule]) -> dict[str, Rule]:
    """A rule replaces the common one of its name, but keeps its role. `name +` adds alternatives to it."""
    roles = {name: rule.role for name, rule in common.items()}
    choices, weights = defaultdict(list), defaultdict(list)
    for line in path.read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        head, *templates = map(str.strip, line.split("|"))
        name, _, role = head.removesuffix(" +").partition(" > ")
        roles[name] = role or roles.get(name, "")
        if head.endswith(" +") and name not in choices:
            totals = common[name].weights
            choices[name] += common[name].choices
            weights[name] += map(float.__sub__, totals, [0.0, *totals])
        for template in templates:
            weight, text = _WEIGHTED.fullmatch(template).groups()
            choices[name].append(_SLOT.split(text))
            weights[name].append(float(weight or 1))
    return {name: Rule(roles[name], choices[name], list(accumulate(weights[name]))) for name in choices}


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
