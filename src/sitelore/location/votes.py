"""Turns every clue but the owner's addresses into a vote for a place or a region.

A vote names the feature of `[seat]` in weights.toml that it raises.
"""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from sitelore.document.urls import host_of
from sitelore.location.ownership import Premises
from sitelore.location.roles import ABOUT_THE_OWNER, PageRole, linked_from
from sitelore.location.site import Site, Source
from sitelore.location.surroundings import has_dummy_phone
from sitelore.model.clues import CodeClue, Cue, NameClue, Usage
from sitelore.model.document import Zone
from sitelore.model.facts import PageFacts
from sitelore.model.place import Form
from sitelore.places import gazetteer
from sitelore.places.hosts import host_hints
from sitelore.places.phones import phone_area
from sitelore.places.postcodes import postcode_area

_NOT_THE_OWNERS = int(Cue.THIRD_PARTY | Cue.LISTING | Cue.FORMER)
_OFFICES = int(Cue.OFFICE | Cue.HEAD_OFFICE | Cue.BRANCH)
_WEAK = 0.3  # the strength of a name that is also a word, stands in a list, or is said of someone else
_LESSER = 0.75  # of a bare name in a title, or of "based in" outside the frame
_MENTIONS_A_PAGE = 4  # one long article is not the site
_FEW = 5  # more phones or map points than this on a page are a directory's
_MAP_KM = 25
_WORD = re.compile(r"[^\W\d_]{4,}")
_QUOTED = re.compile(r"[«\"“„]([^»\"”“]{2,50})[»\"”“]")
_KINDS = {  # of evidence, where that is not the feature's name
    "inner_titles": "title",
    **dict.fromkeys(("stated", "stated_in_passing", "named", "brand"), "own words"),
}


class Vote(Struct, gc=False):
    feature: str
    quote: str
    page: PageFacts
    places: tuple[int, ...] = ()  # namesakes, of which one gets the vote
    strength: float = 1.0
    usage: Usage | None = None  # None unless it is a word
    cues: int = 0
    block: int = -1
    regions: tuple[str, ...] = ()  # what a code tells, with or without a place
    country: str | None = None

    @property
    def source(self) -> Source:
        kind = _KINDS.get(self.feature) or self.feature.replace("_", " ")
        return Source(kind, self.quote, self.page, self.block)

    @property
    def names_an_office(self) -> bool:
        return self.feature in ("stated", "stated_in_passing") and bool(self.cues & _OFFICES)


def collect_votes(site: Site, premises: list[Premises]) -> list[Vote]:
    return [*_names(site), *_inside_names(site), *_codes(site), *_points(site), *_addresses(site, premises)]


def _names(site: Site) -> Iterator[Vote]:
    seen: set[tuple[object, tuple[int, ...]]] = set()
    for page, role in site.pages:
        mentions: Counter[tuple[int, ...]] = Counter()
        for name in page.clues.names:
            spot = (page.blocks[name.block].hash if name.block >= 0 else name.quote), name.places
            if name.cues & Cue.PICKER or spot in seen:
                continue
            seen.add(spot)
            # No brand or person has a town's case endings.
            usage = Usage.LOCATIVE if name.usage == Usage.BARE and name.form != Form.NAME else name.usage
            feature, strength = (_in_tag if name.block < 0 else _in_text)(site, page, role, name)
            mentions[name.places] += feature == "mentions" and page is not site.home
            if feature != "mentions" or mentions[name.places] <= _MENTIONS_A_PAGE:
                in_script = name.block >= 0 and page.blocks[name.block].source
                strength *= _WEAK if usage == Usage.DOUBTFUL or (in_script and usage == Usage.BARE) else 1
                yield Vote(feature, name.quote, page, name.places, strength, usage, name.cues, name.block)


def _in_tag(site: Site, page: PageFacts, role: PageRole, name: NameClue) -> tuple[str, float]:
    if role != PageRole.HOME:  # one article's title is little, even when that page is all we have
        return (
            ("inner_titles", min(2 / len(site.pages), 0.5)) if name.spot == "title" else ("mentions", _WEAK)
        )
    if name.spot == "description" or name.usage >= Usage.LOCATIVE:
        return name.spot, 1
    words = (word for word in _WORD.findall(page.declared.title) if word[0].isupper())
    return "title", _WEAK if any(map(gazetteer.lookup_country, words)) else _LESSER


def _in_text(site: Site, page: PageFacts, role: PageRole, name: NameClue) -> tuple[str, float]:
    block, is_about_owner = page.blocks[name.block], role in ABOUT_THE_OWNER
    is_stated = name.usage == Usage.POSTAL or name.cues & (Cue.SEAT | _OFFICES)
    if name.spot == "landmark":
        return "landmark", 1 if site.speaks_of_itself(page, role, name.block) else _WEAK
    if name.spot == "list" or name.cues & _NOT_THE_OWNERS:
        return "mentions", _WEAK
    if name.cues & Cue.SERVED:
        return "area_served" if is_about_owner or role == PageRole.DELIVERY else "mentions", 1
    if block.zone not in (Zone.MENU, Zone.ASIDE) and site.speaks_of_itself(page, role, name.block):
        return ("stated" if name.spot == "label" else "stated_in_passing", 1) if is_stated else ("named", 0.5)
    if is_about_owner and is_stated:
        return ("stated", _LESSER) if name.cues & Cue.SEAT else ("stated_in_passing", 1)
    return ("heading", 1 / block.heading) if is_about_owner and 0 < block.heading <= 2 else ("mentions", 1)


def _inside_names(site: Site) -> Iterator[Vote]:
    """A town inside the host name or the owner's: oknakazan.ru, ООО «КазаньСтрой»."""
    if hints := host_hints(site.name):
        yield Vote("host", site.name, site.home, hints, usage=Usage.BARE)
    declared, domain = site.home.declared, host_of(site.name).rpartition(".")[2]
    joined = (word for word in _WORD.findall(declared.title) if not (word.isupper() or word[1:].islower()))
    for brand in sorted(
        {declared.site_name, *_QUOTED.findall(declared.title), *joined, *site.firms_in_frame}
    ):
        if hints := host_hints(f"{'-'.join(_WORD.findall(brand))}.{domain}".lower()):
            yield Vote("brand", brand, site.home, hints, usage=Usage.BARE)


def _codes(site: Site) -> Iterator[Vote]:
    seen = set()
    for page, role in site.pages:
        has_few = role in ABOUT_THE_OWNER and sum(code.kind == "phone" for code in page.clues.codes) <= _FEW
        for code in page.clues.codes:
            if code.value in seen or code.cues & _NOT_THE_OWNERS:
                continue
            if has_few or site.speaks_of_itself(page, role, code.block):
                seen.add(code.value)
                yield from _code(code, page)


def _code(code: CodeClue, page: PageFacts) -> Iterator[Vote]:
    quote, block = code.quote, code.block
    if code.region and code.is_valid:
        yield Vote("tax_number", quote, page, block=block, regions=(code.region,), country=code.region[:2])
    elif code.kind == "phone" and not has_dummy_phone(code.value) and (area := phone_area(code.value)):
        places = (area.city,) if area.city else ()
        yield Vote("phone", quote, page, places, block=block, regions=area.regions, country=area.country)


def _points(site: Site) -> Iterator[Vote]:
    points: dict[tuple[str, tuple[float, float]], PageFacts] = {}
    for page, role in site.pages:
        marked_up = [entity.point for entity in page.declared.entities if entity.point and entity.is_owner]
        if role in ABOUT_THE_OWNER and len(shown := page.clues.map_points + marked_up) <= _FEW:
            points = {("map", point): page for point in shown} | points
        if page.declared.geo_point:
            points.setdefault(("geo_tag", page.declared.geo_point), page)
    for (feature, point), page in points.items():
        if place := gazetteer.nearest(*point, _MAP_KM):
            yield Vote(feature, "{:.5f}, {:.5f}".format(*point), page, (place.geonameid,))
    name = site.home.declared.geo_placename
    if name and (places := gazetteer.lookup(name.partition(",")[0])):
        yield Vote("geo_tag", name, site.home, tuple(place.geonameid for place in places))


def _addresses(site: Site, premises: list[Premises]) -> Iterator[Vote]:
    unclaimed = []
    for each in premises:
        address, best, quote, page = each.address, each.sightings[0], each.source.quote, each.source.page
        if each.is_own:
            area = postcode_area(address.postcode or "", address.country) if address.country else None
            regions = (address.region_code,) if address.region_code else area.regions if area else ()
            if regions and not address.places:
                places = (area.city,) if area and area.city else ()
                yield Vote("postcode", quote, page, places, regions=regions, country=address.country)
        elif each.places and not (best.cues & Cue.THIRD_PARTY or best.features["sample_signs"] >= 1):
            # Other people's addresses name places too: a town's portal is full of them.
            yield Vote("mentions", quote, page, each.places, usage=Usage.POSTAL)
            is_disclaimed = best.cues & _NOT_THE_OWNERS or best.features.get("markup_of_a_subject")
            if not is_disclaimed and best.page_role not in (PageRole.OTHERS, PageRole.PRIVACY):
                unclaimed.append(Vote("lone_address", quote, page, each.places))
    if len({vote.places for vote in unclaimed}) == 1 and unclaimed[0].page.key in linked_from(site.home):
        yield unclaimed[0]
