"""The owner's addresses, as a profile lists them."""

from sitelore.location.ownership import Premises
from sitelore.location.seats import Seat
from sitelore.model.clues import Cue
from sitelore.model.profile import SiteAddress
from sitelore.places import gazetteer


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
