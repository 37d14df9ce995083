"""What a nationwide audience looks like, which is what a site's audience is compared with."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from sitelore.audience.prior import area_of, hub_factors, prior
from sitelore.model.audience import BaselineName
from sitelore.model.visits import Counts, Rule, Shares
from sitelore.places import gazetteer

MIN_EXCESS = 0.2
_MIN_SITES = 30
_MIN_NATIONWIDE_SITES = 10
_MOST_FROM_ONE_AREA = 1 / 3
_LEANING = 0.1  # an excess that is too small to place a site, but would bend a median


@dataclass(frozen=True)
class Baseline:
    name: BaselineName
    known: Shares

    @classmethod
    def choose(cls, rule: Rule, measured: Shares) -> "Baseline":
        if isinstance(rule.baseline, dict):
            return cls("own", rule.baseline)
        return cls("measured", measured if rule.baseline == "auto" else {})

    def share(self, area: int) -> float:
        return self.known.get(area) or prior(area)

    def name_for(self, area: int) -> BaselineName:
        return self.name if area in self.known else "shipped"


def excess(share: float, baseline: float) -> float:
    """The part of the audience that must be local, if the rest is nationwide."""
    return (share - baseline) / (1 - baseline)


def own_baseline(visitors: Counts) -> Shares:
    """A baseline from the visitors of a nationwide site, or from the Internet users of each place."""
    areas: Counter[int] = Counter()
    for place, count in visitors.items():
        areas[area_of(place)] += count
    total = areas.total()
    return {area: min(count / total, 0.99) for area, count in sorted(areas.items()) if count}


def measure_baseline(sites: Iterable[Shares]) -> Shares:
    """The median share of each area, in the countries that have many sites from all over."""
    by_country = defaultdict(list)
    for shares in filter(None, sites):
        by_country[gazetteer.place(max(shares, key=shares.__getitem__)).country].append(shares)
    return {
        area: share for country, own in by_country.items() for area, share in _measure(country, own).items()
    }


def _measure(country: str, sites: list[Shares]) -> Shares:
    if len(sites) < _MIN_SITES:
        return {}
    hubs = list(hub_factors(country))[:1]
    leanings = [_leaning(shares, hubs) for shares in sites]
    if max(Counter(filter(None, leanings)).values(), default=0) > _MOST_FROM_ONE_AREA * len(sites):
        return {}
    areas = {area for area in set().union(*sites) if gazetteer.place(area).country == country}
    # Most sites have nobody in a small area, which does not make one visitor from there remarkable.
    baseline = {area: max(_median(sites, area), prior(area) / 2) for area in sorted(areas)}
    # Regional sites have few visitors in the capital, so a median over them would make it look local.
    nationwide = [shares for shares, leaning in zip(sites, leanings, strict=True) if not leaning]
    for hub in hubs:
        enough = len(nationwide) >= _MIN_NATIONWIDE_SITES
        baseline[hub] = max(baseline.get(hub, 0), _median(nationwide, hub) if enough else prior(hub))
    return {area: round(min(share, 0.99), 4) for area, share in baseline.items()}


def _leaning(shares: Shares, hubs: list[int]) -> int | None:
    """The area that a site leans to, going by the prior."""
    most, area = max((excess(share, prior(area)), area) for area, share in shares.items())
    return area if most >= (MIN_EXCESS if area in hubs else _LEANING) else None


def _median(sites: list[Shares], area: int) -> float:
    return median(shares.get(area, 0) for shares in sites)
