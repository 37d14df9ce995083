"""Settles namesakes, and adds up the votes for each place."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from sitelore.location.clues import language_countries
from sitelore.location.ownership import Premises
from sitelore.location.site import Site, Source
from sitelore.location.votes import CEILINGS, Vote
from sitelore.model.clues import Usage
from sitelore.model.place import Place
from sitelore.model.profile import SitePlace
from sitelore.places import gazetteer
from sitelore.places.hosts import host_country

SAME_PLACE_KM = 30
_DISTRICT_KM = 20
# Here Cambridge is not Boston, nor Salford Manchester; but Brooklyn is New York, and Croydon London.
_SUBURBS_ARE_TOWNS = ("US", "GB")
_TOWN, _HAS_BOROUGHS = 10_000, 5_000_000  # people
_NEIGHBOUR_KM = 12
_ABROAD = 0.4  # a place in a country that nothing else points to is most likely a subject, not a seat
_BARE_FOR_EACH_LOCATIVE = 5
_OVER_THE_BORDER = 0.8  # the language is at home there, but the domain or the phones are not
_HOME_COUNTRY_LEAD = 3
_MAYBE_NO_PLACE = 0.25  # so that a brand, however often it is named, stays under the score of a place
_WELL_KNOWN = 100_000  # people
_MENTIONS_FOR_HALF = 4


def wider_region(place: Place | SitePlace) -> str:
    return gazetteer.wider_region(place.region) if place.region else place.country


def is_near(a: Place, b: Place) -> bool:
    return a.country == b.country and gazetteer.distance_km(a, b) <= SAME_PLACE_KM


@lru_cache(maxsize=4096)
def _city_of(place: Place) -> Place:
    parent = gazetteer.parent_city(place)
    if not parent or gazetteer.distance_km(place, parent) > _DISTRICT_KM:
        return place
    is_a_town = place.country in _SUBURBS_ARE_TOWNS and place.population >= _TOWN
    return place if is_a_town and parent.population < _HAS_BOROUGHS else parent


class Tally:
    def __init__(self, site: Site, premises: list[Premises], votes: list[Vote]) -> None:
        self._countries = _country_support(site, premises, votes)
        self._regions = _region_support(premises, votes)
        self._settled: dict[tuple[int, ...], Place] = {}
        self._votes: defaultdict[Place, list[Vote]] = defaultdict(list)
        self._region_votes: defaultdict[str, list[Vote]] = defaultdict(list)
        self._mentions = sum(vote.weight for vote in votes if vote.source.kind == "mentions")
        self._stated_regions: set[str] = set()
        for vote in votes:
            place = self.settle(vote.places) if vote.places else None
            if place:
                self._votes[place].append(vote)
                if vote.source.kind == "own words" and vote.usage == Usage.POSTAL:
                    self._stated_regions.add(wider_region(place))
            regions = [wider_region(place)] if place and place.level == "region" else []
            for region in {*regions, *map(gazetteer.wider_region, vote.regions)}:
                self._region_votes[region].append(vote)

        self._towns: defaultdict[str, list[Place]] = defaultdict(list)
        for place in self._votes:
            if place.level == "city":
                self._towns[wider_region(place)].append(place)

    def settle(self, namesakes: tuple[int, ...]) -> Place:
        """The namesake that the rest of the site points to; population comes last."""
        if namesakes not in self._settled:
            ranked = enumerate(map(gazetteer.place, namesakes))
            self._settled[namesakes] = _city_of(max(ranked, key=lambda each: self._fit(*each))[1])
        return self._settled[namesakes]

    def _fit(self, rank: int, place: Place) -> float:
        size = math.log10(place.population + 100) if place.level == "city" else 4.5
        by_region = 1.2 * min(self._regions[wider_region(place)], 3)
        return size + min(self._countries[place.country], 4) + by_region + 0.7 * (rank == 0)

    def ranking(self) -> list[tuple[Place, float]]:
        """The cities and regions that got a vote, with their scores, the highest first."""
        regions = filter(None, map(gazetteer.region, self._region_votes))
        places = dict.fromkeys([*self._votes, *regions])
        return sorted(
            ((place, self.score(place)) for place in places), key=lambda each: (-each[1], -each[0].population)
        )

    def score(self, place: Place) -> float:
        by_kind: defaultdict[str, float] = defaultdict(float)
        for vote, weight in self._support(place):
            by_kind[vote.source.kind] += weight
        if mentions := by_kind.pop("mentions", 0):
            # What counts is that the site keeps naming this place, and not many others as well.
            by_kind["mentions"] = 4 * (mentions / self._mentions) * mentions / (mentions + _MENTIONS_FOR_HALF)
        by_phone = min(by_kind.pop("phone", 0), CEILINGS["phone"])
        # On a site that says as much of many regions, such as a directory, words prove little.
        rivals = len(self._stated_regions - {wider_region(place)})
        by_rest = sum(min(weight, CEILINGS[kind]) for kind, weight in by_kind.items())
        total = by_phone + by_rest / math.sqrt(max(1, rivals - 1))
        if not self.is_at_home(place):
            total *= _OVER_THE_BORDER if self._countries[place.country] else _ABROAD
        return total if self._is_surely_meant(place) else total * _MAYBE_NO_PLACE

    def is_at_home(self, place: Place) -> bool:
        """Whether the site's language, domain, phones and addresses allow for the place's country."""
        if self._has_a_code(place):
            return True
        return self._countries[place.country] * _HOME_COUNTRY_LEAD >= max(self._countries.values(), default=0)

    def _is_surely_meant(self, place: Place) -> bool:
        """Whether the site uses the name as a place's: towns share theirs with brands and people."""
        usages = Counter(vote.usage for vote in self._votes.get(place, ()))
        is_often_locative = usages[Usage.LOCATIVE] * _BARE_FOR_EACH_LOCATIVE > usages.total()
        if place.level == "region" or usages[Usage.POSTAL] or is_often_locative:
            return True
        is_well_known = place.population >= _WELL_KNOWN and (
            usages[Usage.LOCATIVE] or not usages[Usage.DOUBTFUL]
        )
        return bool(is_well_known) or self._has_a_code(place)

    def _has_a_code(self, place: Place) -> bool:
        """Whether a phone, a postcode or a tax number points to the place's region."""
        return any(vote.regions for vote in self._region_votes.get(wider_region(place), ()))

    def is_pinned(self, place: Place) -> bool:
        """Whether a map or a phone code, and not only words, points to the place."""
        return any(v.source.kind in ("map", "phone") and v.weight >= 2 for v in self._votes.get(place, ()))

    def has_a_branch(self, place: Place) -> bool:
        """Whether the site names an office there, and gives a phone of that area for want of an address."""
        is_claimed = any(vote.names_an_office for vote in self._votes.get(place, ()))
        phones = (v for v in self._region_votes.get(wider_region(place), ()) if v.source.kind == "phone")
        return is_claimed and any(phone.weight >= 2 for phone in phones)

    def sources(self, place: Place) -> list[Source]:
        """The strongest clue of each kind for the place, the strongest kind first."""
        best: dict[str, Source] = {}
        for vote, _ in sorted(self._support(place), key=lambda each: -each[1]):
            best.setdefault(vote.source.kind, vote.source)
        return list(best.values())

    def _support(self, place: Place) -> Iterable[tuple[Vote, float]]:
        """The votes for the place itself, and at a discount those for its neighbours and its region."""
        own = self._votes.get(place, [])
        for vote in own:
            yield vote, vote.weight
        if len(own) > 1 and place.level == "city":
            for other in self._towns[wider_region(place)]:
                if other != place and gazetteer.distance_km(place, other) <= _NEIGHBOUR_KM:
                    yield from ((vote, vote.weight / 2) for vote in self._votes[other] if not vote.regions)
        for vote in self._region_votes.get(wider_region(place), ()):
            voted_for = self.settle(vote.places) if vote.places else None
            if voted_for != place:
                is_for_a_neighbour = voted_for and voted_for.level == "city"
                yield (
                    vote,
                    vote.weight * (1.0 if place.level == "region" else 0.4 if is_for_a_neighbour else 0.7),
                )


def _country_support(site: Site, premises: list[Premises], votes: list[Vote]) -> Counter[str]:
    support: Counter[str] = Counter()
    for rank, country in enumerate(language_countries(site.language)):
        support[country] += 2 if rank == 0 else 1
    declared = site.home.declared.language.replace("_", "-").partition("-")[2].upper()
    for hint, weight in ((host_country(site.name), 3), (declared if declared != "US" else None, 1)):
        if hint:
            support[hint] += weight
    for country in {vote.country for vote in votes if vote.country and vote.weight >= 1}:
        support[country] += 3
    for country in {each.address.country for each in premises if each.address.country and each.is_own}:
        support[country] += 3
    return support


def _region_support(premises: list[Premises], votes: list[Vote]) -> defaultdict[str, float]:
    """What the clues that have no namesakes say of each region."""
    support: defaultdict[str, float] = defaultdict(float)
    clear = [
        (vote.places, vote.regions, vote.weight / (4 if vote.source.kind == "mentions" else 1))
        for vote in votes
    ]
    clear += [(each.places, (), 2.0) for each in premises if each.is_own]
    for places, regions, weight in clear:
        if len(places) == 1:
            support[wider_region(gazetteer.place(places[0]))] += weight
        else:
            for region in set(map(gazetteer.wider_region, regions)):
                support[region] += weight
    return support
