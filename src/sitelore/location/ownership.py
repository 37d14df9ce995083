"""Tells the owner's addresses from other people's, and gives each a role.

Each sighting of an address gets a score, in log-odds that it is the owner's. An address is as
much the owner's as its best sighting.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from sitelore.addresses import parse_address
from sitelore.document.urls import site_key
from sitelore.language.spelling import fold
from sitelore.location.roles import OWNER_ROLES, PageRole
from sitelore.location.site import Site, Source
from sitelore.model.address import Address
from sitelore.model.document import Entity
from sitelore.model.facts import AddressClue, Cue, PageFacts
from sitelore.model.profile import Role
from sitelore.places import gazetteer

_OWN = 0.5  # the least score of an owner's address
_OWN_AMONG_OTHERS = 1.5  # on a site that has a surer one, or is full of addresses
_SURE = 3.0
_FULL = 6

_BY_PAGE = {
    PageRole.CONTACT: 2.5,
    PageRole.IMPRINT: 2.5,
    PageRole.BRANCHES: 1.5,
    PageRole.HOME: 0.4,
    PageRole.ABOUT: 0.4,
    PageRole.DELIVERY: -1.0,
    PageRole.PRIVACY: -1.8,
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
_IN_MARKUP = 2.0
_CROWD = 3  # more addresses than this on a page are a list
_WORD = re.compile(r"[^\W\d_]{3,}|\d+")


class Sighting(Struct):
    address: Address
    source: Source
    page_role: PageRole
    score: float
    cues: int = 0
    cities_above: tuple[int, ...] = ()


class Premises(Struct):
    """One address, however often and however it is written."""

    sightings: list[Sighting]  # the best first
    address: Address  # the fullest spelling
    score: float
    cues: int
    is_own: bool = False

    @property
    def role(self) -> Role:
        if self.cues & (Cue.OFFICE | Cue.HEAD_OFFICE):
            return "office"
        if self.cues & Cue.BRANCH:
            return "branch"
        own = (sighting for sighting in self.sightings if sighting.score >= _OWN)
        return "legal" if self.cues & Cue.LEGAL and all(each.cues & Cue.LEGAL for each in own) else "office"

    @property
    def is_only_in_small_print(self) -> bool:
        return all(each.page_role in (PageRole.IMPRINT, PageRole.PRIVACY) for each in self.sightings)

    @property
    def places(self) -> tuple[int, ...]:
        if self.address.city or self.address.places:
            return self.address.places
        return next(filter(None, (sighting.cities_above for sighting in self.sightings)), ())


def find_premises(site: Site) -> list[Premises]:
    """Every distinct address on the site, the likeliest to be the owner's first."""
    groups: dict[tuple[str, str], list[list[Sighting]]] = {}
    for sighting in sorted(_sightings(site), key=lambda each: (not each.address.places, -each.score)):
        namesakes = groups.setdefault(_identity(sighting.address), [])
        group = next((group for group in namesakes if _same_town(group[0].address, sighting.address)), None)
        if group is None:
            namesakes.append(group := [])
        group.append(sighting)
    premises = [_premises(group) for namesakes in groups.values() for group in namesakes]
    has_better = len(premises) > _FULL or any(each.score >= _SURE and each.address.house for each in premises)
    for each in premises:
        each.is_own = each.score >= (_OWN_AMONG_OTHERS if has_better else _OWN)
    return sorted(premises, key=lambda each: -each.score)


def _sightings(site: Site) -> Iterator[Sighting]:
    own_words = own_words_of(site)
    marked_up: set[Entity] = set()
    for page, role in site.pages:
        in_body = [clue for clue in page.clues.addresses if not site.in_frame(page, clue.block)]
        crowd = len({_identity(clue.address) for clue in in_body})
        strangers = len(
            {clue.label for clue in in_body if clue.label and not name_words(clue.label) & own_words}
        )
        for clue in page.clues.addresses:
            score = _by_surroundings(clue, own_words)
            if clue in in_body:
                score += _BY_PAGE[role] - _crowding(clue, role, crowd, strangers)
                score -= _after_the_first(clue, role, in_body[0])
            else:
                score += _IN_FRAME
            yield Sighting(
                clue.address, Source("address", clue.quote, page), role, score, clue.cues, clue.cities_above
            )
        entities = [entity for entity in page.declared.entities if entity.street or entity.locality]
        for entity in entities:
            if entity not in marked_up and (
                sighting := _from_markup(site, entity, page, role, len(entities))
            ):
                marked_up.add(entity)
                yield sighting


def _by_surroundings(clue: AddressClue, own_words: set[str]) -> float:
    address = clue.address
    names_the_owner = bool(name_words(clue.label) & own_words)
    cues = clue.cues & ~_DISCLAIMS if names_the_owner else clue.cues
    return (
        sum(weight for cue, weight in _BY_CUE.items() if cues & cue)
        + 0.7 * clue.beside_contact
        + 1.0 * names_the_owner
        - 0.8 * clue.in_prose
        - 0.5 * (not (address.street and address.house))
        - 0.7 * (address.phone_agrees is False)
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
    if role not in (PageRole.IMPRINT, PageRole.PRIVACY) or clue is first or clue.cues & _CLAIMS:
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
    if _BY_PAGE[role] < 0 and not name_words(entity.name) <= own_words_of(site):  # a directory's entry
        score -= 2
    if count > _CROWD and role not in OWNER_ROLES:
        score -= math.log2(count)
    return Sighting(address, Source("markup", written, page), role, score)


def _premises(sightings: list[Sighting]) -> Premises:
    sightings.sort(key=lambda each: -each.score)
    best = sightings[0]
    spellings = len({each.source.quote for each in sightings if each.score >= _OWN})
    fullest = max(
        (each.address for each in sightings),
        key=lambda address: (bool(address.places), -len(address.places), bool(address.postcode)),
    )
    cues = 0
    for sighting in sightings:
        cues |= sighting.cues if sighting.score >= _OWN else 0
    return Premises(sightings, fullest, best.score + 0.4 * min(max(spellings - 1, 0), 2), cues)


def own_words_of(site: Site) -> set[str]:
    """The words of the owner's name, as far as titles and the host tell it."""
    titles = Counter(word for page, _ in site.pages for word in name_words(page.declared.title))
    everywhere = {word for word, count in titles.items() if count * 2 > len(site.pages)}
    declared = site.home.declared
    return everywhere | name_words(f"{declared.title} {declared.site_name} {site.name.rpartition('.')[0]}")


def name_words(name: str) -> set[str]:
    """Those long enough to tell one name from another, which legal forms are not."""
    return {word for word in _WORD.findall(fold(name)) if len(word) > 4}


def _identity(address: Address) -> tuple[str, str]:
    """Equal for two spellings of one street and house: "К. Маркса, 7" and "Карла Маркса, д.7"."""
    if not address.street:
        return "", fold(address.city or address.postcode or "")
    words = _WORD.findall(fold(address.street)) or [""]
    return max(reversed(words), key=len)[:5], "".join(fold(address.house or "").split()).replace("-", "")


def _same_town(first: Address, other: Address) -> bool:
    if first.places and other.places and first.city != other.city:
        return not set(first.places).isdisjoint(other.places)
    return True
