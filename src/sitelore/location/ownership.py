"""Tells the owner's addresses from other people's, and gives each a role.

An address is as much the owner's as its best sighting.
"""

import re
from collections import defaultdict
from functools import lru_cache

from msgspec import Struct

from sitelore.language.spelling import fold
from sitelore.location.sightings import DISCLAIMED, SMALL_PRINT, Sighting, find_sightings
from sitelore.location.site import Site
from sitelore.model.address import Address
from sitelore.model.clues import Cue
from sitelore.model.profile import Role

_OWN = 0.5  # the least score of an owner's address
_OWN_AMONG_OTHERS = 1.5  # on a site that has a surer one, or is full of addresses
_SURE = 3.0
_FULL = 6

_WORD = re.compile(r"[^\W\d_]{3,}|\d+")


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
    def is_unclaimed(self) -> bool:
        """Whether the site neither claims it nor shows it as someone else's."""
        return not self.is_own and self.score >= DISCLAIMED and not self.is_only_in_small_print

    @property
    def is_only_in_small_print(self) -> bool:
        return all(each.page_role in SMALL_PRINT for each in self.sightings)

    @property
    def places(self) -> tuple[int, ...]:
        if self.address.city or self.address.places:
            return self.address.places
        return next(filter(None, (sighting.cities_above for sighting in self.sightings)), ())


def find_premises(site: Site) -> list[Premises]:
    """Every distinct address on the site, the likeliest to be the owner's first."""
    by_house: defaultdict[str, list[list[Sighting]]] = defaultdict(list)
    for sighting in sorted(find_sightings(site), key=lambda each: (not each.address.places, -each.score)):
        groups = by_house[_house(sighting.address)]
        if group := next((group for group in groups if _is_same(group[0].address, sighting.address)), None):
            group.append(sighting)
        else:
            groups.append([sighting])
    premises = [_premises(group) for groups in by_house.values() for group in groups]
    has_better = len(premises) > _FULL or any(each.score >= _SURE and each.address.house for each in premises)
    for each in premises:
        each.is_own = each.score >= (_OWN_AMONG_OTHERS if has_better else _OWN)
    return sorted(premises, key=lambda each: -each.score)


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


def _house(address: Address) -> str:
    return "".join(filter(str.isalnum, fold(address.house or ("" if address.street else address.city or ""))))


def _is_same(first: Address, other: Address) -> bool:
    """Of two addresses with one house: "К. Маркса, 7" is "Самара, Карла Маркса, д.7"."""
    if (
        first.places
        and other.places
        and first.city != other.city
        and set(first.places).isdisjoint(other.places)
    ):
        return False
    if not (first.street and other.street):
        return first.street == other.street
    return first.street == other.street or not _stems(first.street).isdisjoint(_stems(other.street))


@lru_cache(maxsize=1024)
def _stems(street: str) -> frozenset[str]:
    return frozenset(word[:5] for word in _WORD.findall(fold(street)))
