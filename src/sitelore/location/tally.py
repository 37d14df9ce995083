"""Settles namesakes, and adds up the votes for each place into its features."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from sitelore import packs
from sitelore.location.ownership import Premises
from sitelore.location.site import Site
from sitelore.location.votes import Vote
from sitelore.model.clues import Usage
from sitelore.model.place import Place
from sitelore.model.profile import SitePlace
from sitelore.places import gazetteer
from sitelore.places.hosts import host_country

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


def wider_region(place: Place | SitePlace) -> str:
    return gazetteer.wider_region(place.region) if place.region else place.country


def is_near(a: Place, b: Place) -> bool:
    return a.country == b.country and gazetteer.distance_km(a, b) <= SAME_PLACE_KM


class Tally:
    def __init__(self, site: Site, premises: list[Premises], votes: list[Vote]) -> None:
        own = [each for each in premises if each.is_own]
        self._home_countries = _country_support(site, votes)
        self._countries = self._home_countries + Counter({each.address.country or "": 3 for each in own})
        self._regions = _region_support(own, votes)
        self._phone_countries = {vote.country for vote in votes if vote.feature == "phone"}
        self._mentions_for_half = max(_MENTIONS_FOR_HALF, len(site.pages) / 2)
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
        meant = (vote for place in self.places() for vote in self._votes.get(place, ()))
        self._mentions = sum(vote.strength for vote in meant if vote.feature == "mentions")
        towns = chain.from_iterable(self._towns.values())
        self._towns_with = Counter(name for town in towns for name in {v.feature for v in self._votes[town]})

    def places(self) -> list[Place]:
        """The cities and regions that got a vote."""
        regions = filter(None, map(gazetteer.region, sorted(self._region_votes)))
        return [*chain.from_iterable(self._towns.values()), *regions]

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
            sums["mentions"] = (
                mentions / max(self._mentions, mentions) * mentions / (mentions + self._mentions_for_half)
            )
        features = {name: min(total, most[name]) for name, total in sums.items()}
        for name in features.keys() & _OF_FEW_TOWNS:  # a site that says as much of many towns proves little
            features[name] /= math.sqrt(max(self._towns_with[name] - 1, 1))
        features["phone_in_country"] = place.country in self._phone_countries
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
