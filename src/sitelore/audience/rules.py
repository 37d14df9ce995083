"""The two rules. Both let each segment elect an area; they differ in how, and in what else they ask.

`paper` elects the highest ratio of share to baseline, and drops the sites under its floor. `estimate` elects
the highest excess. It then caps each segment at the median one's volume, and asks that the lower bound of
the winner's share stand out, and that there be enough visitors and people (see verdict.py).
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

from sitelore.audience.baseline import MIN_EXCESS, excess
from sitelore.model.audience import RuleName

_Z = 2.33  # 99%, one-sided
_VISITS_A_PERSON = 5  # visitors return, so a month's daily counts are far from independent
_MIN_RATIO = 1.5


@dataclass(frozen=True)
class Method:
    score: Callable[[float, float], float]  # of an area's share and baseline; the highest wins a segment
    period: int
    floor: int


METHODS: dict[RuleName, Method] = {
    "paper": Method(score=lambda share, baseline: share / baseline, period=30, floor=100),
    # A ratio would let one stray visitor from a tiny region win the day.
    "estimate": Method(score=excess, period=90, floor=0),
}


def share_bounds(share: float, visitors: float) -> tuple[float, float]:
    """Wilson's interval for a share."""
    spread = _Z**2 * _VISITS_A_PERSON / visitors
    centre, margin = share + spread / 2, sqrt(spread * max(share * (1 - share), 0) + spread**2 / 4)
    return (centre - margin) / (1 + spread), (centre + margin) / (1 + spread)


def stands_out(share: float, baseline: float) -> bool:
    return excess(share, baseline) >= MIN_EXCESS and share >= _MIN_RATIO * baseline
