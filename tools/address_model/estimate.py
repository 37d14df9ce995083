"""Counts labelled samples into the parameters of the hidden Markov model.

The states are not listed by hand. A state is a role, the group of its token's class, and the main
parts that the address has had so far, so that a first-order model still knows where it stands.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from sitelore.addresses.hmm import EDGE, OUTSIDE, Parameters, State, group_of
from sitelore.addresses.tokens import GROUPS, Tokenizer
from tools.address_model.generator import Piece

# The part that a role leaves in the state's memory. A role that is not here leaves none.
_REMEMBERED = {
    "postcode": "area", "region": "area", "district": "area", "city_type": "town", "city": "city",
    "street_type": "type", "street": "street", "house": "house", "po_box": "house",
}  # fmt: skip
# Roles whose words are an open set, so that any class of their groups may turn up in them.
_OPEN_ROLES = frozenset({OUTSIDE, "street", "city", "suburb", "district", "note"})
_OPEN_GROUPS = frozenset({"word", "place"})
_UNSEEN_NAME = 0.02
_UNSEEN_MARKER = 3e-4
_UNSEEN_SHAPE = 0.02
_UNSEEN_GAP = 3e-4
_PRIOR_COUNTS = {True: 200, False: 0.5}  # outside an address, and inside
_BREAK_OFF = 1e-9  # any state may lead outside, so that every text has a path


class Key(NamedTuple):
    layout: str  # the language whose templates it comes from; "" outside addresses
    role: str
    group: str
    seen: tuple[str, ...] | None  # None for the first token of an address

    @property
    def tied(self) -> tuple[str, str, str]:
        """States that differ only in their memory share their emissions."""
        return self[:3]


_START = Key("", OUTSIDE, group_of(EDGE), ())


class Counts:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._moves: dict[Key, Counter] = defaultdict(Counter)
        self._moves_of_role: dict[Key, Counter] = defaultdict(Counter)
        self._classes: dict[tuple, Counter] = defaultdict(Counter)
        self._gaps: dict[tuple, Counter] = defaultdict(Counter)
        for group in GROUPS:  # even one that the templates never show needs its state outside addresses
            key = Key("", OUTSIDE, group, ())
            self._moves[key][_START] += 1
            self._classes[key.tied][f"{group}:"] += 1

    def add(self, layout: str, sample: list[Piece]) -> None:
        previous = _START
        for key, symbol in (*self._labelled(layout, sample), (_START, "\n" + EDGE)):
            self._moves[previous][key] += 1
            self._moves_of_role[previous._replace(group="")][key] += 1
            self._classes[key.tied][symbol[1:]] += 1
            self._gaps[_gap_key(previous, key)][symbol[0]] += 1
            previous = key

    def _labelled(self, layout: str, sample: list[Piece]) -> Iterator[tuple[Key, str]]:
        tokens = self._tokenizer.tokenize("".join(piece.text for piece in sample))
        ends = list(accumulate(len(piece.text) for piece in sample))
        address, seen = 0, set()
        for start, symbol in zip(tokens.starts, tokens.symbols, strict=True):
            piece, group = sample[bisect_right(ends, start)], group_of(symbol[1:])
            if not piece.address:
                yield Key("", OUTSIDE, group, ()), symbol
                continue
            opens, address = piece.address != address, piece.address
            seen = set() if opens else seen
            yield Key(layout, piece.role, group, None if opens else tuple(sorted(seen))), symbol
            seen = _remember(seen, piece.role)

    def parameters(self) -> Parameters:
        keys = sorted(self._moves, key=lambda key: (key != _START, repr(key)))
        number = {key: index for index, key in enumerate(keys)}
        tied = {each: index for index, each in enumerate(sorted(self._classes))}
        exits = [key for key in keys if key.role == OUTSIDE]
        gaps: dict[tuple, int] = {}
        states = []
        for key in keys:
            moves = defaultdict(list)
            shares = dict.fromkeys(exits, _BREAK_OFF) | self._shares(key, exits)
            for target, probability in sorted(shares.items(), key=lambda move: (-move[1], number[move[0]])):
                table = gaps.setdefault(self._gap_table(key, target), len(gaps))
                moves[target.group].append((number[target], _rounded(probability), table))
            states.append(State(key.role, key.seen is None, tied[key.tied], dict(sorted(moves.items()))))
        return Parameters(states, list(map(self._emissions, tied)), list(map(dict, gaps)))

    def _shares(self, key: Key, exits: list[Key]) -> dict[Key, float]:
        counts = self._moves[key].copy()
        # Where an address may end at all, anything may follow it.
        if leaving := sum(counts[target] for target in exits):
            counts.update(dict.fromkeys(exits, leaving * 0.005))
        # Where little is known of a state, it goes on as its role does, whatever the token.
        prior, weight = self._moves_of_role[key._replace(group="")], _PRIOR_COUNTS[key.role == OUTSIDE]
        counts.update({target: weight * count / prior.total() for target, count in prior.items()})
        # Where a postcode may come at all, it may come in any of its shapes, such as "B-1180" for "1180".
        for target, count in list(counts.items()):
            counts.update(
                {other: _UNSEEN_SHAPE * count * share for other, share in self._shapes[target].items()}
            )
        total = counts.total()
        return {target: count / total for target, count in counts.items()}

    @cached_property
    def _shapes(self) -> dict[Key, dict[Key, float]]:
        """For each state of a postcode, the share of each that differs from it only in its token."""
        alike: dict[Key, Counter] = defaultdict(Counter)
        for key, moves in self._moves.items():
            if key.role.startswith("postcode"):
                alike[key._replace(group="")][key] = moves.total()
        shares = {part: {key: n / keys.total() for key, n in keys.items()} for part, keys in alike.items()}
        return {key: shares.get(key._replace(group=""), {}) for key in self._moves}

    def _emissions(self, tied: tuple[str, str, str]) -> dict[str, float]:
        _, role, group = tied
        counts = self._classes[tied]
        is_open = role == OUTSIDE or (role.partition(".")[0] in _OPEN_ROLES and group in _OPEN_GROUPS)
        is_open |= role in _OPEN_ROLES and group == "marker"
        floor = (_UNSEEN_NAME if group in _OPEN_GROUPS else _UNSEEN_MARKER) if is_open else 0.0
        return {"": floor} | {
            name: _rounded(max(count / counts.total(), floor)) for name, count in sorted(counts.items())
        }

    def _gap_table(self, source: Key, target: Key) -> tuple[tuple[str, float], ...]:
        counts = self._gaps.get(_gap_key(source, target))
        if not counts:
            return (("", 0.1),) if target.role == OUTSIDE else (("", 0.1), ("\n", 0.0), ("@", 0.0))
        is_inside = target.role != OUTSIDE and target.seen is not None
        floor = _UNSEEN_GAP if is_inside else max(_UNSEEN_GAP * 10, 0.2 / counts.total())
        # An address runs over a line break or a foreign sign only where the templates show it.
        table = {"": floor} | ({"\n": 0.0, "@": 0.0} if is_inside else {})
        if is_inside and source.role == target.role:
            table[","] = floor / 30  # a comma is the surest sign that a part has ended
        table |= {gap: max(count / counts.total(), floor) for gap, count in counts.items()}
        return tuple((gap, _rounded(share)) for gap, share in sorted(table.items()))


def _remember(seen: set[str], role: str) -> set[str]:
    part = "type" if role.startswith("street.type") else _REMEMBERED.get(role.partition(".")[0])
    seen = seen | {part} if part else seen
    # What no longer bears on the next token is forgotten, to keep the states few.
    if {"type", "street", "house"} & seen:
        seen -= {"area"}
    if "city" in seen:
        seen -= {"town"}
    if {"house", "type"} <= seen:
        seen = seen - {"street"}
    return seen


def _gap_key(source: Key, target: Key) -> tuple:
    """Between roles the gap hardly depends on the words, except after an abbreviation."""
    if source.role == target.role and target.seen is not None:
        return *source.tied, target.group
    abbreviated = source.group in ("marker", "letter")
    return (
        source.layout,
        source.role,
        abbreviated,
        target.layout,
        target.role,
        target.seen is None,
        (target.group if target.role == OUTSIDE else ""),
    )


def _rounded(probability: float) -> float:
    return float(f"{probability:.2g}")
