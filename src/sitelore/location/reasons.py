"""Why a site gets no place."""

from sitelore.language.phrasebook import phrasebook
from sitelore.location.ownership import Premises
from sitelore.location.site import Site
from sitelore.location.tally import Tally

_EMPTY = 200  # characters of text
_PARKING_PAGE = 3000
_WORTH_NAMING = 1.5


def is_parked(site: Site) -> bool:
    declared = site.home.declared
    if any(page.length > _PARKING_PAGE for page, _ in site.pages):
        return False
    return bool(phrasebook("location/parked").labels(f"{declared.title} {declared.description}"))


def why_none(site: Site, premises: list[Premises], tally: Tally) -> str:
    """A short cause, a colon, and the particulars."""
    if all(page.length < _EMPTY for page, _ in site.pages):
        if site.home.has_scripts:
            return "needs JavaScript: the pages have next to no text without scripts"
        return "no evidence: the pages have next to no text"
    if own := next((each for each in premises if each.is_own and not each.places), None):
        return f"no city: nothing tells where this is: {own.sightings[0].source.quote}"
    if names := [place.name for place, score in tally.ranking()[:3] if score >= _WORTH_NAMING]:
        return f"weak evidence: no address of its own, and too little for {' or '.join(names)}"
    if premises:
        return "no evidence: the addresses on its pages are other people's"
    return "no evidence: no address, local phone or place that it keeps naming"
