"""The verdict on where a site belongs."""

from collections.abc import Sequence
from typing import NamedTuple

from sitelore.location.confidence import confidence
from sitelore.location.owner import describe_owner, site_addresses
from sitelore.location.ownership import Premises, find_premises
from sitelore.location.reasons import is_parked, why_none
from sitelore.location.seats import Seat, find_seats, scope_of
from sitelore.location.served import area_served
from sitelore.location.site import Site, capture_date
from sitelore.location.tally import Tally
from sitelore.location.votes import OwnCode, collect_votes, own_codes
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Correction, Evidence, Profile, SitePlace
from sitelore.places import gazetteer

_MAX_EVIDENCE = 6


class Weighing(NamedTuple):
    premises: list[Premises]
    codes: list[OwnCode]
    tally: Tally
    seats: list[Seat]


def weigh(site: Site) -> Weighing:
    premises, codes = find_premises(site), own_codes(site)
    tally = Tally(site, premises, collect_votes(site, premises, codes))
    return Weighing(premises, codes, tally, find_seats([each for each in premises if each.is_own], tally))


def locate(name: str, pages: Sequence[PageFacts], aliases: Sequence[str] = ()) -> Profile:
    """A profile from the site's pages alone, which come with the home page first."""
    if not pages:
        return Profile(site=name, reason="no pages")
    site = Site(name, pages)
    profile = Profile(
        site=name,
        url=site.home.url,
        title=site.home.declared.title or None,
        description=site.home.declared.description or None,
        language=site.language or None,
        captured=capture_date(max(pages, key=lambda page: page.captured)) or None,
    )
    if is_parked(site):
        profile.reason = "parked domain: its page is not the owner's"
        return profile
    premises, codes, tally, seats = weigh(site)
    profile.aliases = list(aliases)
    profile.organisation = describe_owner(site, codes)
    profile.area_served = area_served(site, tally, [seat.place for seat in seats])
    profile.addresses = site_addresses(seats)
    offices = [seat for seat in seats if seat.is_office]
    profile.places = [
        SitePlace.of(
            seat.place, confidence(seat), [source.evidence() for source in seat.sources[:_MAX_EVIDENCE]]
        )
        for seat in offices
    ]
    profile.scope = scope_of(profile.places)
    if not offices:
        profile.reason = why_none(site, premises, tally)
    return profile


def apply_correction(profile: Profile, correction: Correction) -> Profile:
    """The user's place instead of the evidence's. The addresses that the pages print stay."""
    if correction.geonameid is None:
        profile.scope, profile.places, profile.reason = "none", [], "cleared by a correction"
    else:
        evidence = Evidence("correction", "set by a user", date=correction.date)
        place = SitePlace.of(gazetteer.place(correction.geonameid), 1.0, [evidence], "correction")
        profile.scope, profile.places, profile.reason = "local", [place], None
    return profile
