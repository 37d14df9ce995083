"""Tells the owner's addresses from other people's, and gives each a role.

Every sighting of an address gets the features of `[address]` in weights.toml, and the address is as
much the owner's as its best sighting.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from sitelore.addresses import parse_address
from sitelore.language.spelling import fold
from sitelore.location.roles import ABOUT_THE_OWNER, OWNER_ROLES, SMALL_PRINT, PageRole
from sitelore.location.site import Site, Source
from sitelore.location.surroundings import HOST, sample_signs
from sitelore.model.address import Address
from sitelore.model.clues import AddressClue, Cue
from sitelore.model.document import Entity, Zone
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Role
from sitelore.places import gazetteer
from sitelore.scoring import Scorer

_OFFICES = int(Cue.OFFICE | Cue.HEAD_OFFICE)
_CLAIMS = _OFFICES | int(Cue.LEGAL | Cue.BRANCH)
_DISCLAIMS = int(Cue.THIRD_PARTY | Cue.LISTING)
_AGAINST = _DISCLAIMS | int(Cue.SERVED | Cue.FORMER)
_LABELS = {int(cue): f"{cue.name}_label".lower() for cue in Cue(_CLAIMS | _AGAINST)}
_CROWD = 3  # more addresses than this on a page are a list
_FULL = 6  # addresses on a site
_SURE, _SURELY_READ = 2.5, 0.7
_WORD = re.compile(r"[^\W\d_]{3,}|\d+")


class Sighting(Struct):
    address: Address
    source: Source
    page_role: PageRole
    features: dict[str, float]
    cues: int = 0
    cities_above: tuple[int, ...] = ()
    score: float = 0.0

    @property
    def is_up_front(self) -> bool:
        return "in_frame" in self.features or (self.page_role == PageRole.HOME and bool(self.cues & _OFFICES))


class Premises(Struct, eq=False):
    """One address, however often and however it is written."""

    sightings: list[Sighting]  # the best first
    source: Source  # of the best
    address: Address  # the fullest spelling
    features: dict[str, float]
    score: float
    cues: int

    @property
    def is_own(self) -> bool:
        return self.score >= 0

    @property
    def role(self) -> Role:
        if self.cues & _OFFICES:
            return "office"
        if self.cues & Cue.BRANCH:
            return "branch"
        own = (sighting for sighting in self.sightings if sighting.score >= 0)
        return "legal" if self.cues & Cue.LEGAL and all(each.cues & Cue.LEGAL for each in own) else "office"

    @property
    def is_in_frame(self) -> bool:
        return any("in_frame" in each.features for each in self.sightings if each.score >= 0)

    @property
    def is_formal(self) -> bool:
        """Whether it may be no more than where the owner is registered."""
        return self.role == "legal" or all(each.page_role in SMALL_PRINT for each in self.sightings)

    @property
    def places(self) -> tuple[int, ...]:
        if self.address.city or self.address.places:
            return self.address.places
        return next(filter(None, (sighting.cities_above for sighting in self.sightings)), ())


def find_premises(site: Site, scorer: Scorer) -> list[Premises]:
    """Every distinct address on the site, the likeliest to be the owner's first."""
    sightings = list(_sightings(site))
    for sighting in sightings:
        sighting.score = scorer.score(sighting.features)
    shown = [each for each in sightings if not each.features.get("in_script")]
    if any(each.score >= 0 for each in shown):  # a site builder's settings often keep a stale address
        sightings = shown
    by_house: defaultdict[str, list[list[Sighting]]] = defaultdict(list)
    for sighting in sorted(sightings, key=lambda each: (not each.address.places, -each.score)):
        groups = by_house[_house(sighting.address)]
        if group := next((group for group in groups if _is_same(group[0].address, sighting.address)), None):
            group.append(sighting)
        else:
            groups.append([sighting])
    distinct = [group for groups in by_house.values() for group in groups]
    # One that is only in the small print may be a registered seat, and the shop another.
    has_sure = any(s.score >= _SURE and s.address.house and s.page_role not in SMALL_PRINT for s in sightings)
    premises = (_premises(group, has_sure or len(distinct) > _FULL, scorer) for group in distinct)
    return sorted(premises, key=lambda each: -each.score)


def _premises(sightings: list[Sighting], has_better: bool, scorer: Scorer) -> Premises:
    sightings.sort(key=lambda each: -each.score)
    best, own = sightings[0], [each for each in sightings if each.score >= 0]
    holds_its_own = best.features.get("opens_page") or (best.is_up_front and best.address.phone_agrees)
    features = best.features | {
        "spellings": min(len({each.source.quote for each in own} - {best.source.quote}), 2),
        "outshone": has_better and best.score < _SURE and not holds_its_own,
    }
    fullest = max(
        (each.address for each in sightings),
        key=lambda a: (a.confidence > _SURELY_READ, bool(a.places), -len(a.places), bool(a.postcode)),
    )
    cues = sum(cue for cue in _LABELS if any(each.cues & cue for each in own))
    return Premises(sightings, best.source, fullest, features, scorer.score(features), cues)


def _sightings(site: Site) -> Iterator[Sighting]:
    marked_up: set[Entity] = set()
    for page, role in site.pages:
        yield from _on_page(site, page, role)
        entities = [entity for entity in page.declared.entities if entity.street or entity.locality]
        for entity in entities:
            if entity not in marked_up and (found := _in_markup(site, entity, page, role, len(entities))):
                marked_up.add(entity)
                yield found


def _on_page(site: Site, page: PageFacts, role: PageRole) -> Iterator[Sighting]:
    in_frame: list[AddressClue] = []
    in_body: list[AddressClue] = []
    for clue in page.clues.addresses:
        block = page.blocks[clue.block]  # an article's teaser and a script are on every page too
        is_teaser = clue.in_prose and not clue.beside_contact and block.zone != Zone.FOOTER
        is_framed = not (is_teaser or block.source) and site.in_frame(page, clue.block)
        (in_frame if is_framed else in_body).append(clue)
    for clue in in_frame:
        is_credit = clue.cues & Cue.PROVIDER and clue.label and clue is not in_frame[0]  # the site's maker
        cues = clue.cues | (Cue.THIRD_PARTY if is_credit else 0)
        features = {"in_frame": 1} | _of_itself(site, clue, cues, leads=clue is in_frame[0])
        yield _sighting(clue, page, role, features)
    crowd = len({(clue.address.street, clue.address.house) for clue in in_body})
    firms = {clue.label for clue in in_body if clue.label and not site.is_named_in(clue.label)}
    towns = in_body[0].address.places or in_body[0].cities_above if in_body else ()
    # A list of firms may come before the office, which then opens the page in the first address's stead.
    offices = (clue.address.places for clue in in_body if clue.cues & _OFFICES and not clue.label)
    is_list = len(firms) > 1 and in_body[0].label in firms and not in_body[0].cues & _CLAIMS
    opening = towns and ((is_list and next(offices, ())) or site.opening(page))
    is_opened = not (opening and set(opening).isdisjoint(towns))
    others = firms and firms - site.firms_in_frame - {clue.label for clue in in_body[:is_opened]}
    gives_contacts = (
        role == PageRole.HOME and crowd < _CROWD and not any(r in OWNER_ROLES for _, r in site.pages)
    )
    for clue in in_body:
        cues = clue.cues | (Cue.THIRD_PARTY if role in SMALL_PRINT and clue.cues & Cue.PROVIDER else 0)
        is_first, in_script = clue is in_body[0], bool(page.blocks[clue.block].source)
        if is_first and cues & Cue.SEAT:  # "run by X, with its seat in"
            cues |= Cue.OFFICE
        if role in SMALL_PRINT and (cues & Cue.THIRD_PARTY or not is_first):
            cues &= ~int(Cue.HEAD_OFFICE)  # the host has a head office too
        is_claimed = bool(cues & _CLAIMS)
        opens = is_first and is_opened and (role in OWNER_ROLES or (role in SMALL_PRINT and is_claimed))
        is_listed = crowd > _CROWD and role not in OWNER_ROLES and not cues & Cue.BRANCH
        # In a directory, even the entries whose names were not read are other people's.
        is_entry = len(others) >= _CROWD and not opens and not site.is_named_in(clue.label)
        is_other = is_entry or clue.label in others
        leads = opens and not in_frame and clue.cues & HOST != HOST  # an owner may name only its host
        features = _of_itself(site, clue, cues, leads=leads) | {
            f"{role}_page": 1,
            "opens_page": opens,
            "home_gives_contacts": gives_contacts and not clue.in_prose,
            "in_script": in_script,
            "script_gives_contacts": gives_contacts and in_script,
            "later_in_small_print": role in SMALL_PRINT and not is_first and not is_claimed,
            "crowd": math.log2(crowd / 2) if is_listed else 0,
            "other_firm": is_other / (2 if is_claimed and len(others) == 1 else 1),
        }
        yield _sighting(clue, page, role, features)


def _sighting(clue: AddressClue, page: PageFacts, role: PageRole, features: dict[str, float]) -> Sighting:
    cues = sum(cue for cue, name in _LABELS.items() if name in features)
    source = Source("address", clue.quote, page, clue.block)
    return Sighting(clue.address, source, role, features, cues, clue.cities_above)


def _of_itself(site: Site, clue: AddressClue, cues: int, *, leads: bool) -> dict[str, float]:
    """The features that do not depend on where it stands."""
    address, is_named = clue.address, site.is_named_in(clue.label)
    # On a bank's site "bank" is no one else, nor is "dealer" on a dealer's.
    cues = int(cues) & ~(_DISCLAIMS if is_named else site.own_cues & _DISCLAIMS)
    # The first address of a footer or a contact page is the owner's, almost whatever stands beside it.
    return {name: 0.5 if leads and cue & _AGAINST else 1 for cue, name in _LABELS.items() if cues & cue} | {
        "own_name": is_named,
        "beside_contact": clue.beside_contact,
        "phone_agrees": bool(address.phone_agrees) and clue.sample_signs < 1,
        "in_prose": clue.in_prose,
        "incomplete": not (address.street and address.house),
        "unlike_an_address": 1 - address.confidence,
        "sample_signs": clue.sample_signs,
    }


def _in_markup(site: Site, entity: Entity, page: PageFacts, role: PageRole, count: int) -> Sighting | None:
    written = ", ".join(filter(None, (entity.street, entity.locality, entity.region, entity.postcode)))
    parsed = parse_address(written, page.language or None) or Address()
    country = gazetteer.lookup_country(entity.country) or entity.country.upper()
    places = parsed.places or tuple(place.geonameid for place in gazetteer.lookup(entity.locality))
    places = tuple(each for each in places if gazetteer.place(each).country == country) or places
    if not (places or parsed.street):
        return None
    features: dict[str, float] = {
        "markup": 1,
        "markup_of_a_subject": not entity.is_owner,
        "markup_of_an_entry": role not in ABOUT_THE_OWNER and not site.is_named_in(entity.name, wholly=True),
        "crowd": math.log2(count) if count > _CROWD and role not in OWNER_ROLES else 0,
        "sample_signs": sample_signs(parsed.house, written, entity.phone, page.language),
    }
    address = replace(parsed, city=parsed.city or entity.locality or None, places=places)
    return Sighting(address, Source("markup", written, page), role, features)


def _house(address: Address) -> str:
    return "".join(filter(str.isalnum, fold(address.house or ("" if address.street else address.city or ""))))


def _is_same(first: Address, other: Address) -> bool:
    """Of two addresses with one house: "К. Маркса, 7" is "Самара, Карла Маркса, д.7"."""
    is_apart = first.places and other.places and set(first.places).isdisjoint(other.places)
    if is_apart and first.city != other.city:
        return False
    if not (first.street and other.street):
        return first.street == other.street
    return first.street == other.street or not _stems(first.street).isdisjoint(_stems(other.street))


@lru_cache(maxsize=1024)
def _stems(street: str) -> frozenset[str]:
    return frozenset(word[:5] for word in _WORD.findall(fold(street)))
