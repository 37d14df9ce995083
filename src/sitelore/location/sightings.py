"""Scores each sighting of an address, in log-odds that it is the site owner's."""

import math
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from sitelore.addresses import parse_address
from sitelore.document.urls import site_key
from sitelore.location.roles import OWNER_ROLES, PageRole
from sitelore.location.site import Site, Source
from sitelore.model.address import Address
from sitelore.model.clues import AddressClue, Cue
from sitelore.model.document import Entity
from sitelore.model.facts import PageFacts
from sitelore.places import gazetteer

_BY_PAGE = {
    PageRole.CONTACT: 2.5,
    PageRole.IMPRINT: 2.5,
    PageRole.BRANCHES: 1.5,
    PageRole.HOME: 0.4,
    PageRole.ABOUT: 0.4,
    PageRole.DELIVERY: -1.0,
    PageRole.PRIVACY: -1.2,
    PageRole.CONTENT: -1.8,
    PageRole.OTHERS: -3.0,
}
_IN_FRAME = 2.8
_BY_CUE = {
    int(Cue.OFFICE): 1.5,
    int(Cue.HEAD_OFFICE): 2.5,
    int(Cue.LEGAL): 1.0,
    int(Cue.BRANCH): 0.8,
    int(Cue.SEAT): 0.8,
    int(Cue.SERVED): -1.0,
    int(Cue.LISTING): -3.0,
    int(Cue.THIRD_PARTY): -4.5,
    int(Cue.FORMER): -6.0,
}
_CLAIMS = int(Cue.OFFICE | Cue.HEAD_OFFICE | Cue.LEGAL | Cue.BRANCH)
_DISCLAIMS = int(Cue.THIRD_PARTY | Cue.LISTING)
SMALL_PRINT = (PageRole.IMPRINT, PageRole.PRIVACY)
_IN_MARKUP = 2.0
_CROWD = 3  # more addresses than this on a page are a list
DISCLAIMED = _BY_PAGE[PageRole.CONTENT] - 0.5  # under this, the site shows it as someone else's


class Sighting(Struct):
    address: Address
    source: Source
    page_role: PageRole
    score: float
    cues: int = 0
    cities_above: tuple[int, ...] = ()


def find_sightings(site: Site) -> Iterator[Sighting]:
    marked_up: set[Entity] = set()
    for page, role in site.pages:
        if page.clues.addresses:
            yield from _on_page(site, page, role)
        entities = [entity for entity in page.declared.entities if entity.street or entity.locality]
        for entity in entities:
            if entity not in marked_up and (
                sighting := _from_markup(site, entity, page, role, len(entities))
            ):
                marked_up.add(entity)
                yield sighting


def _on_page(site: Site, page: PageFacts, role: PageRole) -> Iterator[Sighting]:
    in_frame: list[AddressClue] = []
    in_body: list[AddressClue] = []
    for clue in page.clues.addresses:
        (in_frame if site.in_frame(page, clue.block) else in_body).append(clue)
    crowd = len({(clue.address.street, clue.address.house) for clue in in_body})
    strangers = len({clue.label for clue in in_body if clue.label and not site.is_named_in(clue.label)})
    is_the_contact_page = role == PageRole.HOME and all(other not in OWNER_ROLES for _, other in site.pages)
    for clue in (*in_frame, *in_body):
        cues = _cues_that_hold(site, clue, in_small_print=role in SMALL_PRINT and clue in in_body)
        # The first address of a footer or a contact page is the owner's, almost whatever stands beside it.
        if clue in in_frame:
            score, leads = _IN_FRAME, clue is in_frame[0]
        else:
            leads = clue is in_body[0] and (
                role in OWNER_ROLES or (role in SMALL_PRINT and bool(cues & _CLAIMS))
            )
            score = _BY_PAGE[role] + 0.6 * leads - _crowding(clue, role, crowd, strangers)
            score += 0.7 * (is_the_contact_page and crowd <= 2 and not clue.in_prose)
            score -= _after_the_first(clue, role, in_body[0])
        by_cues = sum(weight for cue, weight in _BY_CUE.items() if cues & cue)
        score += by_cues / 2 if leads and by_cues < 0 else by_cues
        score += _by_looks(site, clue)
        source = Source("address", clue.quote, page)
        yield Sighting(clue.address, source, role, score, cues, clue.cities_above)


def _cues_that_hold(site: Site, clue: AddressClue, in_small_print: bool) -> int:
    cues = clue.cues | (Cue.THIRD_PARTY if in_small_print and clue.cues & Cue.PROVIDER else 0)
    # On a bank's site "bank" is no one else, nor is "dealer" on a dealer's.
    return int(cues) & ~(_DISCLAIMS if site.is_named_in(clue.label) else site.own_cues & _DISCLAIMS)


def _by_looks(site: Site, clue: AddressClue) -> float:
    address = clue.address
    return (
        0.7 * clue.beside_contact
        + 1.0 * site.is_named_in(clue.label)
        - 0.8 * clue.in_prose
        - 0.5 * (not (address.street and address.house))
        + {True: 0.3, None: 0.0, False: -0.7}[address.phone_agrees]
        - 1.5 * (1 - address.confidence)
    )


def _crowding(clue: AddressClue, role: PageRole, crowd: int, strangers: int) -> float:
    """A page full of addresses is a directory, unless it says that they are the owner's."""
    if strangers > _CROWD and not clue.cues & _CLAIMS:
        return 3.0
    if crowd <= _CROWD or role in OWNER_ROLES or clue.cues & Cue.BRANCH:
        return 0.0
    return math.log2(crowd / 2)


def _after_the_first(clue: AddressClue, role: PageRole, first: AddressClue) -> float:
    """A legal page begins with its owner, and goes on to chambers, courts, hosts and trackers."""
    if role not in SMALL_PRINT or clue is first or clue.cues & _CLAIMS:
        return 0.0
    return 3.0


def _from_markup(site: Site, entity: Entity, page: PageFacts, role: PageRole, count: int) -> Sighting | None:
    written = ", ".join(filter(None, (entity.street, entity.locality, entity.region, entity.postcode)))
    parsed = parse_address(written, page.language or None) or Address()
    country = gazetteer.lookup_country(entity.country) or (
        entity.country.upper() if len(entity.country) == 2 else None
    )
    places = parsed.places or tuple(place.geonameid for place in gazetteer.lookup(entity.locality))
    places = tuple(each for each in places if gazetteer.place(each).country == country) or places
    if not (places or parsed.street):
        return None
    address = replace(parsed, city=parsed.city or entity.locality or None, places=places)
    elsewhere = entity.url.startswith("http") and site_key(entity.url) != site.name
    score = _IN_MARKUP + min(_BY_PAGE[role] + 0.5, 0.5) / 2 - 0.7 * elsewhere - 5 * (not entity.is_owner)
    if _BY_PAGE[role] < 0 and not site.is_named_in(entity.name, wholly=True):  # a directory's entry
        score -= 2
    if count > _CROWD and role not in OWNER_ROLES:
        score -= math.log2(count)
    return Sighting(address, Source("markup", written, page), role, score)
