"""Trades answers for certainty."""

from msgspec.structs import replace

from sitelore.language.wording import with_reason
from sitelore.location.seats import scope_of
from sitelore.model.message import Message
from sitelore.model.profile import Profile


def at_least(profile: Profile, minimum: float) -> Profile:
    """The profile without the places that are less sure than `minimum`: fewer answers, more of them right."""
    places = [place for place in profile.places if place.confidence >= minimum]
    if len(places) == len(profile.places):
        return profile
    best = profile.places[0]
    reason = Message.of("low-confidence", place=best.name, confidence=best.confidence, minimum=minimum)
    return with_reason(replace(profile, places=places, scope=scope_of(places)), None if places else reason)
