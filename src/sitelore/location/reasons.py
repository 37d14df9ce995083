"""Why a site gets no place."""

from sitelore.language.phrasebook import phrasebook
from sitelore.location.ownership import Premises
from sitelore.location.site import Site
from sitelore.location.tally import Tally
from sitelore.model.message import Message

_EMPTY = 200  # characters of text
_PARKING_PAGE = 3000
_WORTH_NAMING = 1.5


def is_parked(site: Site) -> bool:
    declared = site.home.declared
    if any(page.length > _PARKING_PAGE for page, _ in site.pages):
        return False
    return bool(phrasebook("location/parked").labels(f"{declared.title} {declared.description}"))


def why_none(site: Site, premises: list[Premises], tally: Tally) -> Message:
    if all(page.length < _EMPTY for page, _ in site.pages):
        return Message("needs-javascript" if site.home.has_scripts else "no-text")
    if own := next((each for each in premises if each.is_own and not each.places), None):
        return Message.of("no-city", address=own.sightings[0].source.quote)
    if names := [place.name for place, score in tally.ranking()[:3] if score >= _WORTH_NAMING]:
        return Message.of("weak-evidence", places=names)
    return Message("addresses-of-others" if premises else "no-evidence")
