"""Turns every clue but the owner's addresses into a weighted vote for a place or a region."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from sitelore.location.ownership import Premises
from sitelore.location.roles import OWNER_ROLES, PageRole
from sitelore.location.site import Site, Source
from sitelore.model.clues import CodeClue, Cue, NameClue, Usage
from sitelore.model.document import Zone
from sitelore.model.facts import PageFacts
from sitelore.model.place import Form
from sitelore.places import gazetteer
from sitelore.places.hosts import host_hints
from sitelore.places.phones import phone_area
from sitelore.places.postcodes import postcode_area

# The most that all votes of one kind can give a place: a clue that is repeated is still one clue.
CEILINGS = {
    "title": 3.1,
    "description": 1.0,
    "heading": 1.5,
    "own words": 3.3,
    "mentions": 2.5,
    "lone address": 2.0,
    "landmark": 2.5,
    "area served": 2.0,
    "phone": 3.5,
    "postcode": 2.0,
    "tax number": 1.0,
    "map": 2.5,
    "geo tag": 1.5,
    "host": 1.5,
}
_NOT_THE_OWNERS = int(Cue.THIRD_PARTY | Cue.LISTING | Cue.FORMER)
_OFFICES = int(Cue.OFFICE | Cue.HEAD_OFFICE | Cue.BRANCH)
_COMMON_WORD = 0.3
_NATIONWIDE = 0.4
_MENTIONS_A_PAGE = 4  # one long article is not the site
_MAP_KM = 25
_ABOUT_THE_SITE = (PageRole.HOME, PageRole.ABOUT, *OWNER_ROLES)
_CAPITALISED = re.compile(r"[A-ZА-Я]\w{3,}")

OwnCode = tuple[CodeClue, PageFacts, float]  # with how likely it is the owner's, about 0 to 1


class Vote(Struct, gc=False):
    source: Source
    weight: float
    places: tuple[int, ...] = ()  # namesakes, of which one gets the vote
    regions: tuple[str, ...] = ()  # when it tells no more than the region
    country: str | None = None
    usage: Usage = Usage.POSTAL
    names_an_office: bool = False


def collect_votes(site: Site, premises: list[Premises], codes: list[OwnCode]) -> list[Vote]:
    votes = [*_names(site), *_codes(codes), *_maps(site), *_addresses(premises)]
    if hints := host_hints(site.name):
        votes.append(Vote(Source("host", site.name, site.home), 1.5, hints, usage=Usage.BARE))
    return votes


def own_codes(site: Site) -> list[OwnCode]:
    """Each distinct phone, e-mail and tax number, with how likely it is the owner's; the likeliest first."""
    best: dict[str, OwnCode] = {}
    for page, role in site.pages:
        phones = sum(code.kind == "phone" for code in page.clues.codes)
        for code in page.clues.codes:
            if site.speaks_of_itself(page, role, code.block):
                # A number to call is a shop's or an office's; one in the footer may be a publisher's.
                weight = 1.0 if code.block >= 0 and page.blocks[code.block].zone == Zone.FOOTER else 1.1
            else:
                weight = 0.75 if role in (PageRole.HOME, PageRole.ABOUT) and phones <= 5 else 0.15
            weight *= 0.3 if code.cues & _NOT_THE_OWNERS else 1
            if code.value not in best or weight > best[code.value][2]:
                best[code.value] = code, page, weight
    return sorted(best.values(), key=lambda each: -each[2])


def _codes(codes: list[OwnCode]) -> Iterator[Vote]:
    for code, page, ownership in codes:
        if code.kind == "phone":
            if area := phone_area(code.value):
                places = (area.city,) if area.city else ()
                yield Vote(
                    Source("phone", code.quote, page), 3 * ownership, places, area.regions, area.country
                )
        elif code.region:
            yield Vote(
                Source("tax number", code.quote, page), ownership, regions=(code.region,), country="RU"
            )


def _names(site: Site) -> Iterator[Vote]:
    seen: set[tuple[object, tuple[int, ...]]] = set()
    for page, role in site.pages:
        mentions: Counter[tuple[int, ...]] = Counter()
        for name in page.clues.names:
            spot = (page.blocks[name.block].hash if name.block >= 0 else name.quote), name.places
            if name.cues & Cue.PICKER or spot in seen:
                continue
            seen.add(spot)
            kind: str
            if name.block < 0:
                kind, weight = name.spot, _weigh_in_tag(page, role, name)
            else:
                kind, weight = _weigh_in_text(site, page, role, name)
            mentions[name.places] += kind == "mentions"
            if kind == "mentions" and mentions[name.places] > _MENTIONS_A_PAGE * (
                1 + 2 * (page is site.home)
            ):
                continue
            if name.usage == Usage.DOUBTFUL:
                weight *= _COMMON_WORD
            is_office = kind == "own words" and bool(name.cues & _OFFICES)
            yield Vote(
                Source(kind, name.quote, page),
                weight,
                name.places,
                usage=_usage(name),
                names_an_office=is_office,
            )


def _usage(name: NameClue) -> Usage:
    """No brand or person has a town's case endings."""
    return Usage.LOCATIVE if name.usage == Usage.BARE and name.form != Form.NAME else name.usage


def _weigh_in_tag(page: PageFacts, role: PageRole, name: NameClue) -> float:
    if name.spot == "description":
        return 1.0 if role == PageRole.HOME else 0.3
    if role != PageRole.HOME:  # one article's title, even when that page is all we have
        weight = 1.0 if role in _ABOUT_THE_SITE else 0.5
    else:
        weight = 3.0 if _usage(name) >= Usage.LOCATIVE else 2.5
    names_a_country = any(map(gazetteer.lookup_country, _CAPITALISED.findall(page.declared.title)))
    return weight * _NATIONWIDE if names_a_country and name.usage < Usage.LOCATIVE else weight


def _weigh_in_text(site: Site, page: PageFacts, role: PageRole, name: NameClue) -> tuple[str, float]:
    block = page.blocks[name.block]
    if name.spot == "landmark":
        return "landmark", 2.0 if site.speaks_of_itself(page, role, name.block) else 0.5
    if name.spot == "list" or name.cues & _NOT_THE_OWNERS:
        return "mentions", 0.3
    if name.cues & Cue.SERVED:
        return (
            ("area served", 1.5)
            if role in _ABOUT_THE_SITE or role == PageRole.DELIVERY
            else ("mentions", 1.0)
        )
    is_stated = name.usage == Usage.POSTAL or name.cues & (Cue.SEAT | _OFFICES)
    if block.zone not in (Zone.MENU, Zone.ASIDE) and site.speaks_of_itself(page, role, name.block):
        if is_stated:
            return "own words", 3.3 if name.spot == "label" else 2.0
        return "own words", 0.6 if name.form == Form.ADJECTIVE else 1.2
    if role in _ABOUT_THE_SITE and is_stated:
        return "own words", 2.5 if name.cues & Cue.SEAT else 1.5
    if role in _ABOUT_THE_SITE and 0 < block.heading <= 2:
        return "heading", 1.2 if block.heading == 1 else 0.6
    return "mentions", 1.0


def _maps(site: Site) -> Iterator[Vote]:
    seen = set()
    for page, role in site.pages:
        declared = page.declared
        weight = 2.5 if role in _ABOUT_THE_SITE and len(page.clues.map_points) <= 3 else 0.3
        points = [("map", point, weight) for point in page.clues.map_points]
        points += [
            ("map", entity.point, weight) for entity in declared.entities if entity.point and entity.is_owner
        ]
        if declared.geo_point:
            points.append(("geo tag", declared.geo_point, 1.0))
        for kind, point, weight in points:
            if (kind, point, weight) not in seen and (place := gazetteer.nearest(*point, _MAP_KM)):
                seen.add((kind, point, weight))
                yield Vote(Source(kind, "{:.5f}, {:.5f}".format(*point), page), weight, (place.geonameid,))
    name = site.home.declared.geo_placename
    if name and (places := gazetteer.lookup(name.partition(",")[0])):
        yield Vote(Source("geo tag", name, site.home), 1.0, tuple(place.geonameid for place in places))


def _addresses(premises: list[Premises]) -> Iterator[Vote]:
    unclaimed = [each for each in premises if each.places and each.is_unclaimed]
    for each in premises:
        source, address = each.sightings[0].source, each.address
        if not each.is_own:
            # Other people's addresses name places too: a town's portal is full of them.
            if address.places and not each.sightings[0].cues & Cue.THIRD_PARTY:
                yield Vote(Source("mentions", source.quote, source.page), 1.0, address.places)
            if unclaimed == [each]:  # such as the hall where a club meets
                yield Vote(Source("lone address", source.quote, source.page), 2.0, each.places)
        elif not address.places:
            area = (
                postcode_area(address.postcode, address.country)
                if address.postcode and address.country
                else None
            )
            regions = (address.region_code,) if address.region_code else area.regions if area else ()
            if regions:
                places = (area.city,) if area and area.city else ()
                yield Vote(
                    Source("postcode", source.quote, source.page), 2.0, places, regions, address.country
                )
