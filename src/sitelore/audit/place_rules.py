"""Rules that compare tags, markup, maps and numbers with the address that the site prints."""

import re
from collections.abc import Iterable, Iterator
from math import inf

from sitelore.audit.identity_rules import has_sample_street
from sitelore.audit.site import NOT_OWN, SYNTAXES, Fault, Site, listing
from sitelore.audit.support import THIN_PAGE, absent, is_in_another_script, keyword_words
from sitelore.language.spelling import fold
from sitelore.language.tokens import folded_words
from sitelore.location.roles import PageRole, page_roles
from sitelore.model.address import Address
from sitelore.model.clues import AddressClue, Cue, Usage
from sitelore.model.document import Declared, Entity, Zone
from sitelore.model.facts import PageFacts
from sitelore.model.place import Area, Place
from sitelore.model.profile import SiteAddress
from sitelore.places import gazetteer
from sitelore.places.geometry import great_circle_km
from sitelore.places.mentions import find_mentions
from sitelore.places.phones import dialling, phone_area

_NEAR_KM = 50
_REGION_KM = 100  # a firm may give the main town of its region as its own
_TOWN_KM, _LARGE_TOWN = 25, 500_000  # how far from its centre a smaller town reaches
_CODE_KM = 150  # an area code may reach this far into the next region
_PIN_KM = 2  # from a house whose point is known
_SURE = 0.8
_ANOTHER_OFFICE = Cue.LEGAL | Cue.BRANCH | Cue.HEAD_OFFICE
_NUMBERED_PART = re.compile(r"[^\W\d] \d{1,4}(?:,| -) ")
_NUMBER = re.compile(r"\d+")


def geo_tag_conflict(site: Site) -> Iterator[Fault]:
    for page in site.pages:
        declared = page.declared
        if (
            not (declared.geo_placename or declared.geo_region or declared.geo_point)
            or not site.printed_places
            or site.may_hide_contacts
        ):
            continue
        if wrong := dict(_wrong_geo_tags(declared, page.language, site.possible_places)):
            yield (
                page,
                {"tag": ", ".join(wrong), "declared": "; ".join(wrong.values()), "place": _where(site)},
            )


def markup_conflict(site: Site) -> Iterator[Fault]:
    """Markup may list branches that the text does not, so one entity that agrees is enough."""
    for page in site.pages:
        entities = [
            entity
            for entity in page.declared.entities
            if entity.is_owner
            and (entity.locality or entity.street or entity.point)
            and not has_sample_street(entity, page)
        ]
        if entities and site.is_own(page) and site.printed_places and not site.may_hide_contacts:
            wrong = [_contradiction(entity, page, site) for entity in entities]
            if all(wrong):
                syntax = SYNTAXES[entities[0].syntax]
                yield page, {"syntax": syntax, "declared": wrong[0], "address": _address(site)}


def map_conflict(site: Site) -> Iterator[Fault]:
    """A page may show other places too, so every pin must be far from every address that the site prints."""
    pins = [(page, point) for page in site.pages for point in page.clues.map_points]
    if not (pins and site.printed_places) or site.may_hide_contacts:
        return
    if all(_is_misplaced(point, page, site) for page, point in pins):
        for page in filter(site.is_own, site.pages):
            for point in page.clues.map_points[:1]:
                distance = min(great_circle_km(*point, *each) for each in _doors(site))
                details = {"point": _coordinates(point), "km": f"{distance:.0f}", "address": _address(site)}
                yield page, details


def phone_conflict(site: Site) -> Iterator[Fault]:
    """A number in the capital beside a local one is common, so every landline must disagree."""
    areas = {phone: area for phone in site.profile.organisation.phones if (area := phone_area(phone))}
    homes = {phone: home for phone, area in areas.items() if (home := _home_of(area))}
    if not (homes and _is_surely_placed(site)):
        return
    own = site.possible_places
    regions = (gazetteer.region(code) for area in areas.values() for code in area.regions)
    if _any_agrees(filter(None, regions), own) or _any_agrees(homes.values(), own, _CODE_KM):
        return
    phone, home = next(iter(homes.items()))
    if home.country == own[0].country and not dialling(home.country).kept_on_moving:
        for page in site.pages:
            if any(code.value == phone for code in page.clues.codes):
                yield page, {"phone": phone, "declared": site.name_of(home), "place": _where(site)}


def company_number_region(site: Site) -> Iterator[Fault]:
    """A firm that moves keeps its number but registers anew, so any number that agrees is enough."""
    own = {each.value: each.label for each in site.profile.organisation.identifiers}
    coded = [(page, code) for page in site.pages for code in page.clues.codes if code.region] if own else []
    regions = {code.value: region for _, code in coded if (region := gazetteer.region(code.region or ""))}
    if regions and _is_surely_placed(site) and not _any_agrees(regions.values(), site.possible_places):
        number = next((value for value in own if value in regions), "")
        for page in (page for page, code in coded if code.value == number):
            places = {"declared": site.name_of(regions[number]), "place": _where(site)}
            yield page, {"label": own[number], "number": number} | places


def old_address(site: Site) -> Iterator[Fault]:
    """The site has left an address if it says so, or if a contact page has put another in its place."""
    now = {page.key: page for page in site.pages}
    clues = (clue for page in site.pages for clue in page.clues.addresses if clue.cues & Cue.FORMER)
    left = {door for clue in clues if (door := _door(clue))}
    for old in site.earlier_pages:
        if old.key in now and site.is_contact_page(old.key):
            before, after = _doors_in_body(old), _doors_in_body(now[old.key])
            left |= before - after if after - before else set()
    if not left:
        return
    left -= {door for page in site.pages if site.is_contact_page(page.key) for door in _doors_in_body(page)}
    current = (each for each in site.printed_addresses if _door_of(each) not in left)
    new = next((each.text for each in current if each.house), "")
    for page, role in zip(site.pages, page_roles(site.pages), strict=True):
        for clue in page.clues.addresses if new else ():
            is_record = role == PageRole.OTHERS and page.blocks[clue.block].zone == Zone.MAIN  # old news
            if _door(clue) in left and not (clue.cues & (NOT_OWN | Cue.LEGAL) or is_record):
                yield page, {"quote": clue.quote, "address": new}
                break


def address_conflict(site: Site) -> Iterator[Fault]:
    """The home page and the contact page each give one address, and they are two. A label excuses either."""
    contacts = [page for page in site.pages if site.is_contact_page(page.key)]
    here = _plain_addresses(site.home.clues.addresses)
    in_body = (c for page in contacts for c in page.clues.addresses if page.blocks[c.block].zone == Zone.MAIN)
    there = _plain_addresses(in_body)
    if len(here) == len(there) == 1 and here.keys() != there.keys():
        (first,), (second,) = here.values(), there.values()
        if not (first.cues | second.cues) & _ANOTHER_OFFICE and not any(old_address(site)):
            yield site.home, {"quote": first.quote, "address": second.quote}


def no_address(site: Site) -> Iterator[Fault]:
    """Only a site that takes calls and belongs somewhere needs one: a blog or a program's site does not."""
    profile = site.profile
    if any(address.street or address.house for address in profile.addresses):
        return
    if profile.scope != "local" or not profile.organisation.phones or site.may_hide_contacts:
        return
    # An address that was taken for somebody else's may yet be the owner's.
    clues = (clue.address for page in site.pages for clue in page.clues.addresses)
    has_any = any(address.house or address.street or address.po_box for address in clues)
    # So may a line that ends in a town as on an envelope, in a form that was not understood.
    names = (name for page in site.pages for name in page.clues.names if name.usage == Usage.POSTAL)
    has_any = has_any or any(_NUMBERED_PART.search(name.quote) for name in names)
    if not has_any and any(page.length >= THIN_PAGE or not page.has_scripts for page in site.pages):
        yield site.home, {}


def _is_surely_placed(site: Site) -> bool:
    is_sure = any(place.confidence >= _SURE for place in site.profile.places[:1])
    return is_sure and bool(site.printed_places) and not site.may_hide_contacts


def _home_of(area: Area) -> Place | None:
    if area.city:
        return gazetteer.place(area.city)
    return gazetteer.region(area.regions[0]) if area.regions else None


def _is_misplaced(point: tuple[float, float], page: PageFacts, site: Site) -> bool:
    addresses = site.profile.addresses
    if all(each.precision == "house" for each in addresses) and len(page.clues.addresses) <= len(addresses):
        return all(great_circle_km(*point, *door) > _PIN_KM for door in _doors(site))
    named = [gazetteer.place(each) for clue in page.clues.addresses for each in clue.address.places]
    named += [gazetteer.place(each.places[0]) for each in page.clues.names if each.usage >= Usage.LOCATIVE]
    own = [*site.possible_places, *(place for place in named if place.level == "city")]
    # A village that the gazetteer lacks may be far from the town that stands for it.
    clues = (clue for each in site.pages for clue in each.clues.addresses)
    if any(clue.address.is_nearby for clue in clues) or any(place.level != "city" for place in own):
        return _is_far(point, own)
    return all(
        great_circle_km(*point, place.lat, place.lon)
        > (_TOWN_KM if place.population < _LARGE_TOWN else _NEAR_KM)
        for place in own
    )


def _doors(site: Site) -> list[tuple[float, float]]:
    points = [(a.lat, a.lon) for a in site.profile.addresses if a.lat is not None and a.lon is not None]
    return points or [(place.lat, place.lon) for place in site.printed_places]


def _plain_addresses(clues: Iterable[AddressClue]) -> dict[tuple[str, str], AddressClue]:
    return {door: clue for clue in clues if not clue.cues & NOT_OWN and (door := _door(clue))}


def _doors_in_body(page: PageFacts) -> set[tuple[str, str]]:
    clues = (clue for clue in page.clues.addresses if page.blocks[clue.block].zone == Zone.MAIN)
    return set(_plain_addresses(clues))


def _door(clue: AddressClue) -> tuple[str, str] | None:
    return _door_of(clue.address)


def _door_of(address: Address | SiteAddress) -> tuple[str, str] | None:
    """What the spellings of one address share: "К. Маркса, 7" is "Карла Маркса, д. 7 А"."""
    words, kind = folded_words(address.street or ""), fold(address.street_type or "")
    names = [
        word for word in words if not re.match(".*".join(map(re.escape, word[:12])), kind)
    ] or words  # not "Blvd"
    number = _NUMBER.match(address.house or "")
    return (max(reversed(names), key=len)[:4], number[0]) if names and number else None


def _wrong_geo_tags(declared: Declared, language: str, own: list[Place]) -> Iterator[tuple[str, str]]:
    if _names_another_place(declared.geo_placename, language, own):
        yield "geo.placename", declared.geo_placename[:100]
    code = declared.geo_region.upper()
    region = gazetteer.region(code)
    is_country = len(code) == 2 and not any(place.region == f"{place.country}-{code}" for place in own)
    if (region and not _any_agrees([region], own)) or (is_country and all(p.country != code for p in own)):
        yield "geo.region", declared.geo_region
    if declared.geo_point and _is_far(declared.geo_point, own):
        yield "geo.position", _coordinates(declared.geo_point)


def _contradiction(entity: Entity, page: PageFacts, site: Site) -> str:
    """What the entity says that the printed addresses do not."""
    own = site.possible_places
    is_printed = any(
        fold(entity.locality) in fold(f"{each.city} {each.text}") for each in site.printed_addresses
    )
    is_elsewhere = not is_printed and _names_another_place(entity.locality, page.language, own)
    if is_elsewhere or _names_another_door(entity, page, site):
        return ", ".join(filter(None, (entity.postcode, entity.locality, entity.street)))
    return _coordinates(entity.point) if entity.point and _is_far(entity.point, own) else ""


def _names_another_door(entity: Entity, page: PageFacts, site: Site) -> bool:
    if entity.syntax != "json-ld" or not any(clue.address.house for clue in page.clues.addresses):
        return False  # the other two syntaxes mark up the printed text itself
    clues = [clue for each in site.pages for clue in each.clues.addresses]
    printed = fold(" ".join(clue.quote for clue in clues))
    numbers = _NUMBER.findall(entity.street)
    if numbers and set(numbers).isdisjoint(_NUMBER.findall(printed)):
        return True
    postcodes = {_postal_area(clue.address.postcode) for clue in clues if clue.address.postcode}
    if postcodes and entity.postcode and _postal_area(entity.postcode) not in postcodes:
        return True
    kinds = fold(" ".join(clue.address.street_type or "" for clue in clues)).split()
    words = keyword_words(entity.street, page.language)
    words = {key: word for key, word in words.items() if len(word) > 3 and word not in kinds}
    is_transliterated = any(is_in_another_script(word, page.language) for word in words.values())
    return bool(words) and not is_transliterated and len(absent(words, printed, page.language)) == len(words)


def _postal_area(postcode: str) -> str:
    """Without a country's letter before it, or the digits of a block after it."""
    return "".join(_NUMBER.findall(postcode))[:5]


def _names_another_place(name: str, language: str, own: list[Place]) -> bool:
    """An unknown name contradicts nothing, and any namesake may be the one meant."""
    places = [*gazetteer.lookup(name), *gazetteer.lookup_regions(name)]
    if not places:
        places = [
            gazetteer.place(each) for found in find_mentions(name[:200], language) for each in found.places
        ]
    is_own_country = gazetteer.lookup_country(name) in {place.country for place in own}
    return bool(places) and not is_own_country and not _any_agrees(places, own)


def _any_agrees(places: Iterable[Place], own: list[Place], km: float = _NEAR_KM) -> bool:
    return any(gazetteer.distance_km(a, b) <= _reach(a, b, km) for a in places for b in own)


def _reach(one: Place, other: Place, km: float) -> float:
    """How far apart two places may be and still agree. Some regions are as large as England."""
    if _region(one) != _region(other):
        return km
    return max(km, _REGION_KM) if one.level == other.level == "city" else inf


def _region(place: Place) -> str:
    return gazetteer.wider_region(place.region) if place.region else place.country


def _is_far(point: tuple[float, float], own: list[Place]) -> bool:
    if any(great_circle_km(*point, place.lat, place.lon) <= _NEAR_KM for place in own):
        return False
    there = gazetteer.nearest(*point)
    return not (there and _any_agrees([there], own))


def _coordinates(point: tuple[float, float]) -> str:
    return f"{point[0]:g}, {point[1]:g}"


def _where(site: Site) -> str:
    return listing([site.name_of(place) for place in site.printed_places])


def _address(site: Site) -> str:
    printed = site.printed_places[0].geonameid
    return next(each.text for each in site.printed_addresses if each.geonameid == printed)
