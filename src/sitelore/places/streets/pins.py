"""Moves a profile's addresses and places to the houses that the street database has for them."""

from msgspec.structs import replace

from sitelore.model.profile import Precision, Profile, SiteAddress, SitePlace
from sitelore.places.streets.lookup import Streets


def check_addresses(profile: Profile, streets: Streets) -> Profile:
    addresses = [_checked(address, streets) for address in profile.addresses]
    return replace(profile, addresses=addresses, places=[_pinned(each, addresses) for each in profile.places])


def _checked(address: SiteAddress, streets: Streets) -> SiteAddress:
    if not (match := streets.find(address)):
        return address
    if not match.point:
        return replace(address, street_check=match.check)
    precision: Precision = "house" if match.check == "house found" else "street"
    lat, lon = match.point
    return replace(address, street_check=match.check, lat=lat, lon=lon, precision=precision)


def _pinned(place: SitePlace, addresses: list[SiteAddress]) -> SitePlace:
    """The place at the point of its main address, which is the first."""
    main = next((each for each in addresses if each.geonameid == place.geonameid), None)
    if main and main.precision in ("house", "street"):
        return replace(place, lat=main.lat, lon=main.lon, precision=main.precision)
    return place
