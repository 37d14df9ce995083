"""The verdict on where a site belongs."""

from typing import NamedTuple

from msgspec.structs import replace

from sitelore.language.wording import with_reason, worded_evidence
from sitelore.location.confidence import confidence
from sitelore.location.offices import site_addresses
from sitelore.location.ownership import Premises, find_premises
from sitelore.location.reasons import is_parked, why_none
from sitelore.location.seats import Seat, find_seats, scope_of
from sitelore.location.served import area_served
from sitelore.location.site import Site
from sitelore.location.tally import Tally
from sitelore.location.votes import OwnCode, collect_votes, own_codes
from sitelore.model.message import Message
from sitelore.model.profile import Correction, Profile, SitePlace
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


def locate(site: Site) -> Profile:
    """A profile from the site's pages alone."""
    profile = Profile(
        site=site.name,
        url=site.home.url,
        title=site.home.declared.title or None,
        description=site.home.declared.description or None,
        language=site.language or None,
    )
    if is_parked(site):
        return with_reason(profile, Message("parked"))
    premises, _, tally, seats = weigh(site)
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
    return profile if offices else with_reason(profile, why_none(site, premises, tally))


def apply_correction(profile: Profile, correction: Correction) -> Profile:
    """The user's place instead of the evidence's. The addresses that the pages print stay."""
    if correction.geonameid is None:
        return with_reason(replace(profile, scope="none", places=[]), Message("cleared"))
    evidence = worded_evidence("correction", Message("corrected"), correction.date)
    place = SitePlace.of(gazetteer.place(correction.geonameid), 1.0, [evidence], "correction")
    return with_reason(replace(profile, scope="local", places=[place]), None)
