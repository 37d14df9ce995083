"""Merges the two methods: where a site's pages say it is, and where its visitors are."""

from msgspec.structs import replace

from sitelore.language.wording import with_note, with_reason, worded_evidence
from sitelore.model.audience import Audience
from sitelore.model.message import Message
from sitelore.model.place import Place
from sitelore.model.profile import Evidence, Profile, SitePlace
from sitelore.places import gazetteer

_MOST_CONFIDENT = 0.99


def merge_audience(profile: Profile, audience: Audience) -> Profile:
    """The content verdict with the audience weighed in. Visits never overrule an address."""
    profile = replace(profile, audience=audience)
    if not audience.place:
        return profile if profile.places or profile.pages else with_reason(profile, audience.reason_code)
    visited = SitePlace.of(audience.place, audience.confidence, _evidence(audience), "visits")
    if not profile.places:
        return with_reason(replace(profile, scope="local", places=[visited]), None)
    for index, place in enumerate(profile.places):
        if _agree(place, audience.place):
            places = [*profile.places[:index], _confirmed(place, visited), *profile.places[index + 1 :]]
            return replace(profile, places=places)
    return _conflict(profile, visited)


def _evidence(audience: Audience) -> list[Evidence]:
    if not audience.histogram:
        return []
    bar = audience.histogram[0]
    shares = {"share": f"{bar.share:.0%}", "baseline": f"{bar.baseline:.1%}"}
    quote = Message.of("visitors-share", place=bar.name, **shares)
    return [worded_evidence("visits", quote, max(audience.winners, default=""))]


def _agree(place: SitePlace, visited: Place) -> bool:
    if place.region and visited.region:
        return gazetteer.wider_region(place.region) == gazetteer.wider_region(visited.region)
    return place.geonameid == visited.geonameid


def _confirmed(place: SitePlace, visited: SitePlace) -> SitePlace:
    """The methods rest on separate evidence, so both must err for the place to be wrong."""
    together = min(1 - (1 - place.confidence) * (1 - visited.confidence), _MOST_CONFIDENT)
    confidence = max(place.confidence, round(together, 2))
    return replace(place, confidence=confidence, method="both", evidence=[*place.evidence, *visited.evidence])


def _conflict(profile: Profile, visited: SitePlace) -> Profile:
    main = profile.places[0]
    names = {"pages": main.name, "visitors": visited.name}
    if profile.addresses or profile.scope == "multi" or main.confidence >= visited.confidence:
        return with_note(profile, Message("pages-win", names))
    return with_note(replace(profile, places=[visited]), Message("visitors-win", names))
