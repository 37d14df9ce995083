"""Orders the owner's phones, the main one first, and gives each office its own."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sitelore.location.roles import OWNER_ROLES, PageRole
from sitelore.location.site import Site
from sitelore.model.clues import AddressClue, CodeClue, Cue
from sitelore.model.document import Zone
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Profile
from sitelore.owner.names import WEIGHTS
from sitelore.places.phones import find_phones, phone_area
from sitelore.scoring import Scorer, read_scorers

_MAX_PHONES = 10
_OFFICE_LINES = 5  # between an address and its phone
_CROWD = 5  # more phones than this on a page are a list
_NOT_THE_OWNERS = int(Cue.THIRD_PARTY | Cue.LISTING | Cue.FORMER)
_HEAD_OFFICE, _BRANCH = int(Cue.HEAD_OFFICE), int(Cue.BRANCH)
_PLACEHOLDER = re.compile(r"(\d)\1{6}$|1234567|2345678|9876543|7654321|5551234$")
_FICTION = re.compile(r"\+1\d{3}55501\d\d")  # kept for examples, so an invented site has no other

Candidates = dict[str, dict[str, float]]  # each phone's features


class Phones:
    """A site's phones, seen with its places and addresses."""

    def __init__(self, site: Site, profile: Profile) -> None:
        self._site, self._addresses = site, profile.addresses
        self._seat = profile.places[0] if profile.places else None
        numbers = {(each.street, each.house): number for number, each in enumerate(profile.addresses)}
        pages = sorted(site.pages, key=lambda each: each[1] not in OWNER_ROLES) if numbers else []
        # Each phone that stands beside one of the owner's addresses, after that address's number.
        self._at_offices = [
            (numbers[door], code)
            for page, _ in pages
            for clue, code in _pairs(page)
            if (door := (clue.address.street, clue.address.house)) in numbers
        ]
        self._office_of = {
            code.value: number for number, code in sorted(self._at_offices, key=lambda each: -each[0])
        }
        self._countries: list[str | None] = [place.country for place in profile.places]

    def ranked(self) -> list[str]:
        return rank(self.candidates(), read_scorers(WEIGHTS)["phone"])

    def give_to_offices(self, main_phone: str | None) -> None:
        """Sets each address's phone. A sole office with none beside it gets the main one."""
        for number, code in reversed(self._at_offices):
            if not _PLACEHOLDER.search(code.value):
                self._addresses[number].phone = self._dialled(code)
        offices = [each for each in self._addresses if each.role != "legal"] or self._addresses
        if len(offices) == 1:
            offices[0].phone = offices[0].phone or main_phone

    def candidates(self) -> Candidates:
        """The phones that the site gives as its own, each with what speaks for its being the main one."""
        found: Candidates = {}
        own, faxes = set(), set()
        for page, role in self._site.pages:
            codes = [code for code in page.clues.codes if code.kind == "phone"]
            faxes |= {self._dialled(code) for code in codes if code.is_fax}
            voice = [code for code in codes if not (code.is_fax or _PLACEHOLDER.search(code.value))]
            is_about_owner = role in (PageRole.HOME, PageRole.ABOUT)
            for position, code in enumerate(voice):
                phone, seen = self._dialled(code), self._seen(page, role, code, is_first=not position)
                features = found.setdefault(phone, {"share_of_pages": 0.0})
                features["share_of_pages"] += 1 / len(self._site.pages)
                features.update({feature: 1 for feature, holds in seen.items() if holds})
                is_claimed = (
                    seen["in_frame"] or role in OWNER_ROLES or (is_about_owner and len(voice) <= _CROWD)
                )
                leads = not position and (seen["in_frame"] or role == PageRole.HOME)
                if leads or (is_claimed and not seen["third_party"]):
                    own.add(phone)
        own = {phone for phone in own if not _FICTION.fullmatch(phone)} or own
        candidates = {phone: features for phone, features in found.items() if phone in own}
        for order, (phone, features) in enumerate(candidates.items()):
            features.update(
                self._whereabouts(phone), later=min(order, _CROWD) / _CROWD, also_fax=phone in faxes
            )
        return candidates

    def _seen(self, page: PageFacts, role: PageRole, code: CodeClue, is_first: bool) -> dict[str, bool]:
        blocks = _blocks(code)
        marked_up = (each.phone for each in page.declared.entities if each.phone and each.is_owner)
        return {
            "in_frame": any(self._site.in_frame(page, block) for block in blocks),
            "in_header": any(page.blocks[block].zone == Zone.HEADER for block in blocks),
            "first_on_home_page": is_first and page is self._site.home,
            "first_on_contact_page": is_first and role == PageRole.CONTACT,
            "first_in_imprint": is_first and role == PageRole.IMPRINT,
            "on_contact_page": role in OWNER_ROLES,
            "at_main_address": self._office_of.get(code.value) == 0,
            "head_office": bool(code.cues & _HEAD_OFFICE),
            "branch": bool(code.cues & _BRANCH),
            "third_party": bool(code.cues & _NOT_THE_OWNERS & ~self._site.own_cues),
            "in_markup": any(code.value[-7:] in re.sub(r"\D", "", each) for each in marked_up),
            "only_in_link": not blocks,
        }

    def _whereabouts(self, phone: str) -> dict[str, bool]:
        area, seat = phone_area(phone), self._seat
        if not area:
            return {}
        return {
            "mobile": not area.regions,
            "abroad": seat is not None and area.country != seat.country,
            "in_main_region": seat is not None and seat.region in area.regions,
            "in_other_region": seat is not None and bool(area.regions) and seat.region not in area.regions,
        }

    def _dialled(self, code: CodeClue) -> str:
        """A page can only guess the country of a number without a code. The owner's places tell."""
        office = self._office_of.get(code.value)
        countries = self._countries if office is None else [self._addresses[office].country]
        area = phone_area(code.value)
        if not countries or not area or area.country in countries:
            return code.value
        again = (phone.e164 for phone in find_phones(code.quote, countries[0], self._site.language))
        return next((phone for phone in again if phone[-7:] == code.value[-7:]), code.value)


def rank(candidates: Candidates, scorer: Scorer) -> list[str]:
    return sorted(candidates, key=lambda phone: -scorer.score(candidates[phone]))[:_MAX_PHONES]


def _blocks(code: CodeClue) -> list[int]:
    return [block for block in (code.block, *code.also_in) if block >= 0]


def _pairs(page: PageFacts) -> Iterator[tuple[AddressClue, CodeClue]]:
    """Each address with its phone. A list puts all its phones after their addresses, or all before."""
    if not page.clues.addresses:
        return
    phones = (code for code in page.clues.codes if code.kind == "phone" and not code.is_fax)
    items: list[tuple[int, AddressClue | CodeClue]] = [(clue.block, clue) for clue in page.clues.addresses]
    items += [(block, code) for code in phones for block in _blocks(code)]
    items.sort(key=lambda item: item[0])
    after: list[tuple[AddressClue, CodeClue]] = []
    before: list[tuple[AddressClue, CodeClue]] = []
    for (upper, first), (lower, second) in pairwise(items):
        zones = {page.blocks[upper].zone, page.blocks[lower].zone} - {Zone.MENU}
        if lower - upper > _OFFICE_LINES or len(zones) > 1:
            yield from max(after, before, key=len)
            after, before = [], []
        elif isinstance(first, AddressClue) and isinstance(second, CodeClue):
            after.append((first, second))
        elif isinstance(first, CodeClue) and isinstance(second, AddressClue):
            before.append((second, first))
    yield from max(after, before, key=len)
