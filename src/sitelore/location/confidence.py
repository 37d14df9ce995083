"""How likely a seat is to be right: a logistic model, checked by bench/calibration.py.

The weights are set, not fitted. The labelled sites hold few wrong answers, and a fit to them is too sure.
"""

import math

from msgspec.structs import replace

from sitelore.language.wording import with_reason
from sitelore.location.seats import Seat, scope_of
from sitelore.model.message import Message
from sitelore.model.profile import Profile

_HIGHEST = 0.99


def confidence(seat: Seat) -> float:
    if seat.towns:
        return max(map(confidence, seat.towns))
    placed = [each for each in seat.premises if each.places]
    is_a_guess_among_namesakes = seat.support < 2 and all(len(each.places) > 1 for each in placed)
    log_odds = (
        -0.5
        + (bool(placed) and not is_a_guess_among_namesakes)
        + 0.4 * min(seat.ownership, 5)
        + 0.25 * min(seat.support, 10)
        + 0.2 * min(len({source.kind for source in seat.sources}), 5)
        - (0.1875 * min(seat.rival, 8) if seat.is_main else 0.5)
    )
    return min(1 / (1 + math.exp(-log_odds)), _HIGHEST)


def at_least(profile: Profile, minimum: float) -> Profile:
    """The profile without the places that are less sure than `minimum`: fewer answers, more of them right."""
    places = [place for place in profile.places if place.confidence >= minimum]
    if len(places) == len(profile.places):
        return profile
    best = profile.places[0]
    reason = Message.of("low-confidence", place=best.name, confidence=best.confidence, minimum=minimum)
    return with_reason(replace(profile, places=places, scope=scope_of(places)), None if places else reason)
