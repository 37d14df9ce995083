"""Linear models on named features.

A weights file is TOML: a table for each scorer, and in it a line `feature = weight`. Scores are
log-odds. tools/fitting.py fits the weights.
"""

import math
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

BIAS = "bias"  # the weight that every case gets

Features = Mapping[str, float]  # one that is left out is 0


class Part(NamedTuple):
    """What one feature adds to a score."""

    feature: str
    value: float
    weight: float

    @property
    def share(self) -> float:
        return self.value * self.weight


class Scorer(NamedTuple):
    weights: dict[str, float]

    def score(self, features: Features) -> float:
        """A feature that has no weight is a KeyError, so a misspelt name cannot pass."""
        weights = self.weights
        return weights[BIAS] + sum([weights[name] * value for name, value in features.items() if value])

    def parts(self, features: Features) -> list[Part]:
        """The terms of the score, from the most in favour to the most against."""
        present = {BIAS: 1.0, **features}.items()
        parts = (Part(name, float(value), self.weights[name]) for name, value in present if value)
        return sorted(parts, key=lambda part: -part.share)


def chance(score: float) -> float:
    return 0.5 + math.tanh(score / 2) / 2  # the logistic function, in a form that cannot overflow


def chances(scores: Sequence[float]) -> list[float]:
    """For rivals of which one at most is right. What they leave of 1 is the chance that none is."""
    top = max([0.0, *scores])
    odds = [math.exp(score - top) for score in scores]
    total = math.exp(-top) + sum(odds)
    return [each / total for each in odds]


@cache
def read_scorers(path: Path) -> dict[str, Scorer]:
    return {name: Scorer(weights) for name, weights in tomllib.loads(path.read_text("utf-8")).items()}
