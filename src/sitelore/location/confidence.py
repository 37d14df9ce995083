"""How likely a seat is to be right: a logistic model, fitted by tools/fit_confidence.py."""

import json
import math
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from sitelore.location.seats import Seat, scope_of
from sitelore.model.profile import Profile

WEIGHTS = Path(__file__).with_name("confidence.json")
_HIGHEST = 0.99


def features(seat: Seat) -> dict[str, float]:
    placed = [each for each in seat.premises if each.places]
    return {
        "bias": 1.0,
        "has_address": float(bool(placed)),
        "ownership": min(seat.ownership, 5.0) / 5,
        "support": min(seat.support, 10.0) / 10,
        "kinds_of_clue": min(len({source.kind for source in seat.sources}), 5) / 5,
        "rival": min(seat.rival, 8.0) / 8 * seat.is_main,
        "namesakes": float(
            bool(placed) and all(len(each.places) > 1 for each in placed) and seat.support < 2
        ),
        "is_secondary": float(not seat.is_main),
    }


def confidence(seat: Seat) -> float:
    if seat.towns:
        return max(map(confidence, seat.towns))
    return min(probability(features(seat), _weights()), _HIGHEST)


def probability(values: dict[str, float], weights: dict[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in values.items())))


def at_least(profile: Profile, minimum: float) -> Profile:
    """The profile without the places that are less sure than `minimum`: fewer answers, more of them right."""
    places = [place for place in profile.places if place.confidence >= minimum]
    if len(places) == len(profile.places):
        return profile
    best = profile.places[0]
    reason = None if places else f"low confidence: {best.name} has {best.confidence}, under {minimum}"
    return replace(profile, places=places, scope=scope_of(places), reason=reason)


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights
