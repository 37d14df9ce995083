"""A neural network of one hidden layer, small enough to run without NumPy."""

from functools import cache
from math import dist, exp, hypot

from sitelore import packs
from sitelore.keywords.features import Features
from sitelore.keywords.grammar import grammar

WEIGHTS = "keywords/weights"


class Network:
    def __init__(self, rows: list[list[float]]) -> None:
        """The output's bias, then a row a unit: its share in the output, its bias, and its weights."""
        [self._bias], *units = rows
        self._units = [(share / 2, 2 * bias + hypot(*row) ** 2, tuple(row)) for share, bias, *row in units]

    def chance(self, features: Features) -> float:
        # 2 w·x = |w|² + |x|² - |w - x|², and `dist` is several times faster than a sum of products.
        features = tuple(map(float, features))
        square, total = hypot(*features) ** 2, self._bias
        for share, constant, weights in self._units:
            gap = dist(weights, features)
            if (level := constant + square - gap * gap) > 0:
                total += share * level
        return 1 / (1 + exp(-total))


@cache
def network(language: str) -> Network:
    """A language without weights borrows those that lean least on long phrases."""
    lenders = (pack for pack in packs.languages(having=WEIGHTS) if grammar(pack.code).lends_weights)
    rows = packs.language(language).entries(WEIGHTS) or next(lenders).entries(WEIGHTS)
    return Network([list(map(float, row.split())) for (row,) in rows])
