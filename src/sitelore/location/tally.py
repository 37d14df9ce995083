"""Turns every clue but the owner's addresses into a vote, and adds up each place's votes into its features.

A vote names the feature of `[seat]` in weights.toml that it raises.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct

from sitelore import packs
from sitelore.document.urls import host_of
from sitelore.location.ownership import Premises
from sitelore.location.roles import ABOUT_THE_OWNER, SMALL_PRINT, PageRole, linked_from
from sitelore.location.site import Site, Source
from sitelore.location.surroundings import HOST, has_dummy_phone
from sitelore.model.clues import CodeClue, Cue, NameClue, Usage
from sitelore.model.document import Zone
from sitelore.model.facts import PageFacts
from sitelore.model.place import Form, Place
from sitelore.model.profile import SitePlace
from sitelore.places import gazetteer
from sitelore.places.hosts import host_country, host_hints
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
SAME_PLACE_KM = 30
TOWN = 10_000  # people
_NEIGHBOUR_KM = 12
# What a city gets of a vote for its region, and of one for a neighbour.
_OF_ITS_REGION, _OF_A_NEIGHBOUR = 0.7, 0.4
_BARE_FOR_EACH_LOCATIVE = 5
_CLEAR_FIT = 2  # a lead as great as that of a town a hundred times the size
_HOME_COUNTRY_LEAD = 3
WELL_KNOWN = 100_000  # people
_MENTIONS_FOR_HALF = 4
_OF_FEW_TOWNS = {"stated", "stated_in_passing", "named", "area_served"}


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
        share = min(2 / len(site.pages), 0.5)
        return ("inner_titles", share) if name.spot == "title" else ("mentions", _WEAK)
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
    brands = {declared.site_name, *_QUOTED.findall(declared.title), *joined, *site.firms_in_frame}
    for brand in sorted(brands):
        if hints := host_hints(f"{'-'.join(_WORD.findall(brand))}.{domain}".lower()):
            yield Vote("brand", brand, site.home, hints, usage=Usage.BARE)


def _codes(site: Site) -> Iterator[Vote]:
    seen = set()
    for page, role in site.pages:
        has_few = role in ABOUT_THE_OWNER and sum(code.kind == "phone" for code in page.clues.codes) <= _FEW
        hosts = [a.block for a in page.clues.addresses if role in SMALL_PRINT and a.cues & HOST == HOST]
        for code in page.clues.codes:
            is_the_hosts = any(0 <= code.block - block < _FEW for block in hosts)
            if code.value in seen or code.cues & _NOT_THE_OWNERS or is_the_hosts:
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


def wider_region(place: Place | SitePlace) -> str:
    return gazetteer.wider_region(place.region) if place.region else place.country


def is_near(a: Place, b: Place) -> bool:
    return a.country == b.country and gazetteer.distance_km(a, b) <= SAME_PLACE_KM


class Tally:
    def __init__(self, site: Site, premises: list[Premises]) -> None:
        votes = [*_names(site), *_inside_names(site), *_codes(site), *_points(site)]
        votes += _addresses(site, premises)
        own = [each for each in premises if each.is_own]
        self._home_countries = _country_support(site, votes)
        self._countries = self._home_countries + Counter({each.address.country or "": 3 for each in own})
        self._regions = _region_support(own, votes)
        self._phone_countries = {vote.country for vote in votes if vote.feature == "phone"}
        self._for_half = max(_MENTIONS_FOR_HALF, len(site.pages) / 2)
        self._settled: dict[tuple[int, ...], tuple[Place, float]] = {}
        self._votes: defaultdict[Place, list[Vote]] = defaultdict(list)
        self._region_votes: defaultdict[str, list[Vote]] = defaultdict(list)
        for vote in votes:
            place = self.settle(vote.places) if vote.places else None
            if place:
                self._votes[place].append(vote)
            regions = [wider_region(place)] if place and place.level == "region" else []
            for region in {*regions, *map(gazetteer.wider_region, vote.regions)}:
                self._region_votes[region].append(vote)
        self._towns: defaultdict[str, list[Place]] = defaultdict(list)
        for place in self._votes:
            if place.level == "city" and self._is_surely_meant(place):
                self._towns[wider_region(place)].append(place)
        self._all_towns = [town for towns in self._towns.values() for town in towns]
        meant = (vote for place in self.places() for vote in self._votes.get(place, ()))
        self._mentions = sum(vote.strength for vote in meant if vote.feature == "mentions")
        self._towns_with = Counter(f for t in self._all_towns for f in {v.feature for v in self._votes[t]})

    def places(self) -> list[Place]:
        """The cities and regions that got a vote."""
        return [*self._all_towns, *filter(None, map(gazetteer.region, sorted(self._region_votes)))]

    def settle(self, namesakes: tuple[int, ...]) -> Place:
        """The namesake that the rest of the site points to; population comes last."""
        return self._settle(namesakes)[0]

    def doubt(self, namesakes: tuple[int, ...]) -> float:
        """From 0 to 1, when a namesake in another region fits as well."""
        return self._settle(namesakes)[1]

    def _settle(self, namesakes: tuple[int, ...]) -> tuple[Place, float]:
        if namesakes not in self._settled:
            fits = [(self._fit(*each), each[1]) for each in enumerate(map(gazetteer.place, namesakes))]
            fit, best = max(fits, key=lambda each: each[0])
            second = max((fit for fit, place in fits if wider_region(place) != wider_region(best)), default=0)
            self._settled[namesakes] = gazetteer.city_of(best), max(1 - (fit - second) / _CLEAR_FIT, 0)
        return self._settled[namesakes]

    def _fit(self, rank: int, place: Place) -> float:
        size = math.log10(place.population + 100) if place.level == "city" else 4.5
        by_region = 1.2 * min(self._regions[wider_region(place)], 3)
        return size + min(self._countries[place.country], 4) + by_region + 0.7 * (rank == 0)

    def features(self, place: Place, support: list[tuple[Vote, float]]) -> dict[str, float]:
        sums: defaultdict[str, float] = defaultdict(float)
        most: defaultdict[str, float] = defaultdict(float)  # a clue that is repeated is still one clue
        for vote, share in support:
            sums[vote.feature] += vote.strength * share
            most[vote.feature] = max(most[vote.feature], share)
        if mentions := sums.get("mentions"):
            # What counts is that the site keeps naming this place, and not many others as well.
            sums["mentions"] *= mentions / max(self._mentions, mentions) / (mentions + self._for_half)
        features = {name: min(total, most[name]) for name, total in sums.items()}
        for name in features.keys() & _OF_FEW_TOWNS:  # a site that says as much of many towns proves little
            features[name] /= math.sqrt(max(self._towns_with[name] - 1, 1))
        features["phone_in_country"] = place.country in self._phone_countries
        is_spoken_of = any(vote.usage == Usage.LOCATIVE and not vote.page.key for vote, _ in support)
        features["only_town"] = features["phone_in_country"] and is_spoken_of and self._all_towns == [place]
        features["abroad"] = 0 if self.is_at_home(place) else 0.25 if self._countries[place.country] else 1
        return features

    def support(self, place: Place) -> Iterator[tuple[Vote, float]]:
        """The votes for the place, its neighbours and its region, each with the share that it gets."""
        own = self._votes.get(place, [])
        yield from ((vote, 1.0) for vote in own)
        if len(own) > 1 and place.level == "city":
            for other in self._towns.get(wider_region(place), ()):
                if other != place and gazetteer.distance_km(place, other) <= _NEIGHBOUR_KM:
                    yield from ((vote, _OF_A_NEIGHBOUR) for vote in self._votes[other] if not vote.regions)
        for vote in self._region_votes.get(wider_region(place), ()):
            voted_for = self.settle(vote.places) if vote.places else None
            if voted_for != place:
                share = _OF_A_NEIGHBOUR if voted_for and voted_for.level == "city" else _OF_ITS_REGION
                yield vote, 1.0 if place.level == "region" else share

    def is_at_home(self, place: Place) -> bool:
        """Whether the site's language, domain and phones allow for the place's country."""
        lead = max(self._home_countries.values(), default=0)
        return self._has_a_code(place) or self._home_countries[place.country] * _HOME_COUNTRY_LEAD >= lead

    def _has_a_code(self, place: Place) -> bool:
        """Whether a phone, a postcode or a tax number points to the place's region."""
        return any(vote.regions for vote in self._region_votes.get(wider_region(place), ()))

    def _is_surely_meant(self, place: Place) -> bool:
        """Whether the site uses the name as a place's: towns share theirs with brands and people."""
        usages = Counter(vote.usage for vote in self._votes[place])
        if usages[None] or usages[Usage.POSTAL]:
            return True
        if usages[Usage.LOCATIVE] * _BARE_FOR_EACH_LOCATIVE > usages.total():
            return True
        if place.population >= WELL_KNOWN and (usages[Usage.LOCATIVE] or not usages[Usage.DOUBTFUL]):
            return True
        return self._has_a_code(place) and (place.population >= TOWN or not usages[Usage.DOUBTFUL])


def _country_support(site: Site, votes: list[Vote]) -> Counter[str]:
    support: Counter[str] = Counter()
    countries = packs.language(site.language).countries
    for rank, country in enumerate(countries):
        support[country] += 2 if rank == 0 else 1
    declared = site.home.declared.language.replace("_", "-").partition("-")[2].upper()
    if declared and declared not in countries[:1]:  # "en-US" is what every template says
        support[declared] += 1
    for hint in filter(None, (host_country(site.name), *{vote.country for vote in votes})):
        support[hint] += 3
    return support


def _region_support(own: list[Premises], votes: list[Vote]) -> defaultdict[str, float]:
    """What the clues that have no namesakes say of each region."""
    support: defaultdict[str, float] = defaultdict(float)
    clear = [(v.places, v.regions, v.strength * (0.25 if v.feature == "mentions" else 2)) for v in votes]
    for places, regions, weight in (*clear, *((each.places, (), 2) for each in own)):
        if len(places) == 1:
            support[wider_region(gazetteer.place(places[0]))] += weight
        else:
            for region in set(map(gazetteer.wider_region, regions)):
                support[region] += weight
    return support
