"""A hidden Markov model over token classes. It knows no language.

A step moves to a state and emits a symbol: the gap before a token, and the token's class.
Its probability is P(state | previous state) · P(gap | both states) · P(class | state).
Text outside addresses has states of its own, so menus, prices and phones compete for each token.
"""

from collections.abc import Sequence
from math import log
from operator import itemgetter
from sys import float_info
from typing import NamedTuple

from msgspec import Struct

from sitelore.language.memo import Memo

OUTSIDE = "outside"  # the role of a token that is no part of an address
EDGE = "edge:"  # the class that stands before and after every text
_ANCHOR_ROLES = ("house", "po_box", "postcode", "street", "city")  # the first that a span has
_CONTEXT = 4  # tokens on either side of an address; those further off hardly bear on it
_BEAM = 1e-4  # a path that is this much less likely than the best one is dropped
_PROBABILITY = itemgetter(1)

Arcs = list[tuple[int, float]]
Column = dict[int, float]


class State(Struct, array_like=True):
    role: str
    opens: bool  # whether it is an address's first token
    emissions: int  # an index into Parameters.emissions, which states share
    # By the group of the next class: the next state, its probability, and an index into Parameters.gaps.
    moves: dict[str, list[tuple[int, float, int]]]


class Parameters(Struct):
    states: list[State]  # the first is the start
    emissions: list[dict[str, float]]  # "" stands for any other class
    gaps: list[dict[str, float]]  # likewise


class Span(NamedTuple):
    """An address on the best path."""

    first: int
    roles: tuple[str, ...]
    log_odds: float  # over all paths, that its anchor is inside an address


def group_of(token_class: str) -> str:
    return token_class.partition(":")[0]


class _ArcsOfSymbol(dict[int, Arcs]):
    """For each state, the states that can follow it and emit one symbol, likeliest first."""

    def __init__(self, states: list[State], group: str, by_state: list[float], by_gap: list[float]) -> None:
        self._states, self.group, self._by_state, self._by_gap = states, group, by_state, by_gap

    def __missing__(self, source: int) -> Arcs:
        by_state, by_gap = self._by_state, self._by_gap
        arcs = self[source] = [
            (target, probability)
            for target, share, gap_table in self._states[source].moves.get(self.group, ())
            if (probability := share * by_state[target] * by_gap[gap_table])
        ]
        arcs.sort(key=_PROBABILITY, reverse=True)
        return arcs


class HiddenMarkovModel:
    def __init__(self, parameters: Parameters, outside_weight: float = 1.0) -> None:
        """An `outside_weight` under 1 is for text that is known to be an address."""
        states = self._states = parameters.states
        self._inside = [state.role != OUTSIDE for state in states]
        self._outside = {
            group: target
            for group, moves in states[0].moves.items()
            for target, *_ in moves
            if not self._inside[target]
        }
        tables = [state.emissions for state in states]
        outside_tables = {state.emissions for state in states if state.role == OUTSIDE}

        def emitting(token_class: str) -> list[float]:
            shares = _looked_up(parameters.emissions, token_class)
            for table in outside_tables:
                shares[table] *= outside_weight
            return list(map(shares.__getitem__, tables))

        by_state, by_gap = Memo(emitting), Memo(lambda gap: _looked_up(parameters.gaps, gap))
        self._arcs = Memo(
            lambda symbol: _ArcsOfSymbol(
                states, group_of(symbol[1:]), by_state[symbol[1:]], by_gap[symbol[0]]
            )
        )

    def decode(self, symbols: Sequence[str]) -> list[Span]:
        """The addresses among the symbols, each a one-character gap and then a class."""
        steps = [*map(self._arcs.__getitem__, symbols), self._arcs["\n" + EDGE]]
        path, lattice = _viterbi(steps)
        return [self._span(steps, lattice, path, first, end) for first, end in self._addresses_on(path)]

    def _addresses_on(self, path: list[int]) -> list[list[int]]:
        found: list[list[int]] = []
        for position, state in enumerate(path):
            if self._states[state].opens:
                found.append([position, position + 1])
            elif self._inside[state]:
                found[-1][1] = position + 1
        return found

    def _span(
        self, steps: list[_ArcsOfSymbol], lattice: list[Column], path: list[int], first: int, end: int
    ) -> Span:
        roles = tuple([self._states[state].role for state in path[first:end]])
        anchor = first + next((roles.index(role) for role in _ANCHOR_ROLES if role in roles), 0) + 1
        left, right = max(first - _CONTEXT, 0), min(end + _CONTEXT, len(steps))
        # The beam drops the path outside as soon as an address is clear, but how far behind it is matters.
        columns = [
            lattice[left],
            *({self._outside[steps[i].group]: 0.0} | lattice[i + 1] for i in range(left, right)),
        ]
        left_context = _forward(steps[left:anchor], columns[: anchor - left + 1])
        right_context = _backward(steps[anchor:right], columns[anchor - left :])
        both = {state: left_context[state] * score for state, score in right_context.items()}
        inside = sum(score for state, score in both.items() if self._inside[state])
        outside = sum(score for state, score in both.items() if not self._inside[state])
        return Span(first, roles, log(inside) - log(max(outside, float_info.min)))


def _looked_up(tables: list[dict[str, float]], key: str) -> list[float]:
    return [table[key if key in table else ""] for table in tables]


def _viterbi(steps: list[_ArcsOfSymbol]) -> tuple[list[int], list[Column]]:
    """The best path, and the states that were within the beam before each step and after the last."""
    column = {0: 1.0}
    lattice, origins = [column], []
    for arcs in steps:
        scores: Column = {}
        origin: dict[int, int] = {}
        best = floor = 0.0
        for source, score in column.items():
            for target, probability in arcs[source]:
                probability *= score
                if probability <= floor:
                    break
                if target not in scores or probability > scores[target]:
                    scores[target] = probability
                    origin[target] = source
                    if probability > best:
                        best, floor = probability, probability * _BEAM
        if len(scores) == 1:
            column = dict.fromkeys(scores, 1.0)
        else:
            column = {state: score / best for state, score in scores.items() if score > floor}
        lattice.append(column)
        origins.append(origin)
    state = max(column, key=column.__getitem__)
    path = []
    for origin in reversed(origins):
        path.append(state)
        state = origin[state]
    return path[::-1], lattice


def _forward(steps: list[_ArcsOfSymbol], lattice: list[Column]) -> Column:
    """For each state of the last column, how likely all the paths that lead to it are."""
    column = lattice[0]
    for arcs, kept in zip(steps, lattice[1:], strict=True):
        sums = dict.fromkeys(kept, 0.0)
        scale = 1 / max(column.values())
        for source, score in column.items():
            for target, probability in arcs[source]:
                if target in sums:
                    sums[target] += score * probability * scale
        column = sums
    return column


def _backward(steps: list[_ArcsOfSymbol], lattice: list[Column]) -> Column:
    """For each state of the first column, how likely all the paths that leave it are."""
    column = dict.fromkeys(lattice[-1], 1.0)
    for arcs, kept in zip(reversed(steps), lattice[-2::-1], strict=True):
        sums = dict.fromkeys(kept, 0.0)
        scale = 1 / max(column.values())
        for source in kept:
            for target, probability in arcs[source]:
                if target in column:
                    sums[source] += probability * column[target] * scale
        column = sums
    return column
