"""A profile in the vocabulary of schema.org, as the nodes that JSON-LD and Turtle both write."""

import re
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from sitelore.model.profile import Profile, SiteAddress, SitePlace
from sitelore.places import gazetteer
from sitelore.places.registrations import scheme_named

Node = dict[str, Any]
_KEYWORDS = 10


def site_nodes(profile: Profile, owner_type: str | list[str] = "Organization") -> list[Node]:
    """The WebSite and, if anything is known of its owner, the Organization."""
    url, owner, language = home_url(profile), profile.organisation, profile.language
    base = f"{url}#" if url else f"_:s{sha256(profile.site.encode()).hexdigest()[:16]}-"
    about_owner = _known(
        name=owner.name or owner.legal_name,
        legalName=owner.legal_name,
        telephone=owner.phones,
        email=owner.emails,
        taxID=next((each.value for each in owner.identifiers if scheme_named(each.scheme).is_tax), None),
        vatID=next((each.value for each in owner.identifiers if scheme_named(each.scheme).is_vat), None),
        identifier=[_node("PropertyValue", name=each.label, value=each.value) for each in owner.identifiers],
        sameAs=[_as_uri(each.url) for each in owner.social],
        address=[_postal_address(address, language) for address in profile.addresses],
        location=[_premises(each, language) for each in profile.addresses if each.precision == "house"],
        areaServed=[_place(place, language) for place in profile.area_served],
    )
    organisation = _node(owner_type, f"{base}organization", url=url, **about_owner)
    site = _node(
        "WebSite",
        f"{base}website",
        url=url,
        name=profile.title,
        description=profile.description,
        inLanguage=language,
        keywords=top_keywords(profile),
        spatialCoverage=[_place(place, language) for place in profile.places],
        publisher={"@id": organisation["@id"]} if about_owner else None,
    )
    return [site, organisation] if about_owner else [site]


def home_url(profile: Profile) -> str | None:
    """None for saved files with no host: their paths are not for publishing."""
    url = profile.url or f"https://{profile.site}/"
    if not url.startswith(("http://", "https://")):
        return None
    # The page that stands for the site may be index.html, or an inner one.
    scheme, _, host, *_ = re.split("[/?#]", url)
    _, slash, account = profile.site.partition("/")
    return _as_uri(f"{scheme}//{host.rpartition('@')[2]}{slash}{account}/")


def top_keywords(profile: Profile) -> list[str]:
    return [keyword.text for keyword in profile.keywords[:_KEYWORDS]]


def place_name(place: SitePlace, language: str | None) -> str:
    return gazetteer.name_in(gazetteer.place(place.geonameid), language or "")


def geonames_uri(place: SitePlace) -> str:
    return f"https://sws.geonames.org/{place.geonameid}/"


def _as_uri(url: str) -> str:
    return "".join(char if char.isalpha() else quote(char, safe="%/:@[]?=&") for char in url)


def _known(**properties: object) -> Node:
    return {name: value for name, value in properties.items() if value not in (None, "", [])}


def _node(kind: str | list[str], uri: str | None = None, /, **properties: object) -> Node:
    return _known(**{"@type": kind, "@id": uri}, **properties)


def _place(place: SitePlace, language: str | None) -> Node:
    # The URI is shared by all sites, so the point is the city's own and not this site's house.
    centre = gazetteer.place(place.geonameid)
    return _node(
        "City" if place.level == "city" else "AdministrativeArea",
        geonames_uri(place),
        name=place_name(place, language),
        geo=_node("GeoCoordinates", f"_:centre{place.geonameid}", latitude=centre.lat, longitude=centre.lon),
    )


def _premises(address: SiteAddress, language: str | None) -> Node:
    point = _node("GeoCoordinates", latitude=address.lat, longitude=address.lon)
    return _node("Place", address=_postal_address(address, language), geo=point)


def _postal_address(address: SiteAddress, language: str | None) -> Node:
    region = gazetteer.region(address.region) if address.region else None
    return _node(
        "PostalAddress",
        streetAddress=_street_line(address),
        addressLocality=address.city,
        addressRegion=gazetteer.name_in(region, language or "") if region else None,
        postalCode=address.postcode,
        addressCountry=address.country,
    )


def _street_line(address: SiteAddress) -> str:
    """From the street to the unit, in the order and with the comma that the page prints."""
    street, house, kind = address.street or "", address.house or "", address.street_type or ""
    # The page may print the type word within the street.
    printed = re.search(r"(?: \S+)? ".join(map(re.escape, street.split())), address.text) if street else None
    before, street, after = address.text.partition(printed[0]) if printed else ("", street, "")
    # Some languages' streets are kept without their type word, which then stands beside them.
    if _abbreviates(before.rstrip(". ").rpartition(",")[2].rpartition(" ")[2], kind):
        street = f"{kind} {street}"
    elif _abbreviates(re.split("[ ,.]", after.lstrip())[0], kind):
        street = f"{street} {kind}"
    if house and not street:  # a village numbers its houses
        line = f"{address.city or ''} {house}".lstrip()
    elif house and before.rstrip(", ").endswith(house):
        line = f"{house} {street}"
    else:
        joint = ", " if house and "," in after.partition(house)[0] else " "
        line = joint.join(filter(None, (street, house)))
    return ", ".join(filter(None, (line, address.building, address.unit)))


def _abbreviates(written: str, word: str) -> bool:
    letters = list(filter(str.isalpha, written.lower()))
    return bool(letters) and re.match(".*".join(letters), word.lower()) is not None
