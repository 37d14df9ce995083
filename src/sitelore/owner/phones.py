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
_NOT_THE_OWNERS = Cue.THIRD_PARTY | Cue.LISTING | Cue.FORMER
# Repeated or counted digits, and the numbers that North America keeps for fiction.
_PLACEHOLDER = re.compile(r"(\d)\1{6}$|1234567|2345678|9876543|7654321|^\+1\d{3}55501\d\d$|^\+1555")


def own_phones(site: Site, profile: Profile) -> list[str]:
    return rank(phone_candidates(site, profile), read_scorers(WEIGHTS)["phone"])


def rank(candidates: dict[str, dict[str, float]], scorer: Scorer) -> list[str]:
    return sorted(candidates, key=lambda phone: -scorer.score(candidates[phone]))[:_MAX_PHONES]


def phone_candidates(site: Site, profile: Profile) -> dict[str, dict[str, float]]:
    """The phones that the site gives as its own, each with what speaks for its being the main one."""
    seat = profile.places[0] if profile.places else None
    country = seat.country if seat else None
    main = profile.addresses[0] if profile.addresses else None
    found: dict[str, dict[str, float]] = {}
    own, faxes = set(), set()
    for page, role in site.pages:
        codes = [code for code in page.clues.codes if code.kind == "phone"]
        marked_up = "".join(re.sub(r"\D", "", each.phone) for each in page.declared.entities if each.is_owner)
        at_main = {
            code.value
            for clue, code in _pairs(page)
            if main and (clue.address.street, clue.address.house) == (main.street, main.house)
        }
        position = 0
        for code in codes:
            phone = _dialled_in(country, code)
            if code.is_fax:
                faxes.add(phone)
                continue
            blocks = [block for block in (code.block, *code.also_in) if block >= 0]
            in_frame = any(site.in_frame(page, block) for block in blocks)
            is_others = bool(code.cues & _NOT_THE_OWNERS & ~site.own_cues)
            on_own_page = role in OWNER_ROLES or (
                role in (PageRole.HOME, PageRole.ABOUT) and len(codes) <= _CROWD
            )
            is_first = role in (PageRole.HOME, *OWNER_ROLES) and not position
            if (in_frame or on_own_page or is_first) and (not is_others or (in_frame and not position)):
                own.add(phone)
            features = found.setdefault(phone, {"share_of_pages": 0.0})
            features["share_of_pages"] += 1 / len(site.pages)
            seen = {
                "in_frame": in_frame,
                "in_header": any(page.blocks[block].zone == Zone.HEADER for block in blocks),
                "first_on_home_page": page is site.home and not position,
                "first_on_contact_page": role == PageRole.CONTACT and not position,
                "first_in_imprint": role == PageRole.IMPRINT and not position,
                "on_contact_page": role in OWNER_ROLES,
                "at_main_address": code.value in at_main,
                "head_office": bool(code.cues & Cue.HEAD_OFFICE),
                "branch": bool(code.cues & Cue.BRANCH),
                "third_party": is_others,
                "in_markup": phone[-7:] in marked_up,
                "only_in_link": not blocks,
            }
            features.update({feature: 1 for feature, holds in seen.items() if holds})
            position += 1
    own = own or {phone for phone, features in found.items() if "first_on_home_page" in features}
    candidates = {phone: found[phone] for phone in found if phone in own and not _PLACEHOLDER.search(phone)}
    for order, (phone, features) in enumerate(candidates.items()):
        area = phone_area(phone)
        features["later"] = min(order, 5) / 5
        features["also_fax"] = phone in faxes
        features["mobile"] = area is not None and not area.regions
        if seat and area:
            features["abroad"] = area.country != seat.country
            features["in_main_region"] = seat.region in area.regions
            features["in_other_region"] = bool(area.regions) and seat.region not in area.regions
    return candidates


def _dialled_in(country: str | None, code: CodeClue) -> str:
    """One page can only guess whose plan a number without a country code follows. The site's place tells."""
    area = phone_area(code.value)
    if not country or not area or area.country == country:
        return code.value
    again = (phone.e164 for phone in find_phones(code.quote, country))
    return next((phone for phone in again if phone[-7:] == code.value[-7:]), code.value)


def give_offices_phones(site: Site, profile: Profile, phones: list[str]) -> None:
    if not profile.addresses:
        return
    beside: dict[tuple[str | None, str | None], CodeClue] = {}
    for page, _ in sorted(site.pages, key=lambda each: each[1] not in OWNER_ROLES):
        for clue, code in _pairs(page):
            beside.setdefault((clue.address.street, clue.address.house), code)
    for address in profile.addresses:
        if (near := beside.get((address.street, address.house))) and not _PLACEHOLDER.search(near.value):
            address.phone = _dialled_in(address.country, near)
    offices = [address for address in profile.addresses if address.role != "legal"] or profile.addresses
    if len(offices) == 1 and phones:
        offices[0].phone = offices[0].phone or phones[0]


def _pairs(page: PageFacts) -> Iterator[tuple[AddressClue, CodeClue]]:
    """Each address with its phone. A list puts all its phones after their addresses, or all before."""
    if not page.clues.addresses:
        return
    phones = (code for code in page.clues.codes if code.kind == "phone" and not code.is_fax)
    items: list[tuple[int, AddressClue | CodeClue]] = [(clue.block, clue) for clue in page.clues.addresses]
    items += [(block, code) for code in phones for block in (code.block, *code.also_in) if block >= 0]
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
