"""Who owns a site: the organisation's name, its contacts and its addresses."""

import re
from collections import Counter

from sitelore.location.ownership import Premises
from sitelore.location.roles import OWNER_ROLES
from sitelore.location.seats import Seat
from sitelore.location.site import Site
from sitelore.location.surroundings import all_cues
from sitelore.location.votes import OwnCode
from sitelore.model.facts import Cue
from sitelore.model.profile import Organisation, SiteAddress
from sitelore.places import gazetteer

_MAX_CONTACTS = 10
_LIKELY_OWN = 0.5
_QUOTED = re.compile(r"[«\"“]([^»\"”]{2,50})[»\"”]")


def describe_owner(site: Site, codes: list[OwnCode]) -> Organisation:
    def own(kind: str) -> list[str]:
        values = (
            code.value for code, _, ownership in codes if code.kind == kind and ownership >= _LIKELY_OWN
        )
        return list(values)[:_MAX_CONTACTS]

    return Organisation(
        name=_name(site),
        phones=own("phone"),
        emails=own("email"),
        inn=next(iter(own("inn")), None),
        ogrn=next(iter(own("ogrn")), None),
    )


def site_addresses(seats: list[Seat]) -> list[SiteAddress]:
    """The owner's addresses, with the main office first."""
    addresses = []
    for seat in seats:
        full = [each for each in seat.premises if each.address.street and each.address.house]
        streets = {each.address.street for each in full}
        partial = [each for each in seat.premises if each not in full and each.address.street not in streets]
        kept = full + [each for each in partial if each.address.street or not full]
        kept.sort(
            key=lambda each: (not each.address.house, each.role != "office", not each.cues & Cue.HEAD_OFFICE)
        )
        addresses += [_site_address(each, seat) for each in kept]
    return addresses


def _site_address(premises: Premises, seat: Seat) -> SiteAddress:
    address, place = premises.address, seat.place
    source = next(each.source for each in premises.sightings if each.address is address)
    return SiteAddress(
        city=address.city
        or (gazetteer.name_in(place, source.page.language) if place.level == "city" else None),
        street=address.street,
        house=address.house,
        street_type=address.street_type,
        building=address.building,
        unit=address.unit,
        postcode=address.postcode,
        region=place.region,
        country=place.country,
        geonameid=place.geonameid,
        role=premises.role,
        text=source.quote,
        url=source.page.url,
        lat=place.lat,
        lon=place.lon,
        precision=place.level,
    )


def _name(site: Site) -> str | None:
    """A name with a legal form where the site speaks of itself; else what its tags call it."""
    scores: Counter[str] = Counter()
    for page, role in site.pages:
        for position, (name, block) in enumerate(page.clues.organisations):
            if site.is_named_in(name):
                scores[name] += 3
            elif all_cues(name) & (Cue.THIRD_PARTY | Cue.PROVIDER):
                continue
            if site.in_frame(page, block) or (role in OWNER_ROLES and not position):
                scores[name] += 2
    if scores and (best := scores.most_common(1)[0])[1] >= 2:
        return best[0]
    declared = site.home.declared
    marked_up = (entity.name for entity in declared.entities if entity.is_owner and entity.name)
    quoted = _QUOTED.search(declared.title)
    return next(marked_up, None) or declared.site_name or (quoted[1] if quoted else None)
