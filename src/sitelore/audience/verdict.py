"""Judges one site's tally: a place, or the reason that there is none."""

from collections import Counter
from heapq import nlargest

from sitelore import packs
from sitelore.audience.baseline import Baseline, excess
from sitelore.audience.prior import area_of, prior
from sitelore.audience.rules import METHODS, share_bounds, stands_out
from sitelore.audience.segments import WEEK, by_segment, capped_total, days_covered, newest_days, total
from sitelore.language.wording import with_reason
from sitelore.model.audience import Audience, Bar
from sitelore.model.message import Message
from sitelore.model.place import Place
from sitelore.model.visits import UNPLACED, Counts, Rule, Shares, Tally, is_period
from sitelore.places import gazetteer

_MIN_VISITORS = 30
_MIN_PEOPLE = 20  # a handful of regulars, such as the site's own staff, is no audience
_MIN_FOR_BASELINE = 200
_CITY_DOMINATES = 0.8
_BARS = 8


def judge_audience(tally: Tally, rule: Rule, measured: Shares) -> Audience:
    method, baseline = METHODS[rule.name], Baseline.choose(rule, measured)
    days = newest_days(tally, rule.period or method.period)
    segments = by_segment(days, rule.segment)
    areas = total(segments.values())
    audience = Audience(rule=rule.name, weak=days_covered(days) < WEEK, visitors=areas.total())
    audience.unplaced = sum(counts.get(UNPLACED, 0) for counts in days.values())
    if not areas:
        return with_reason(audience, Message("no-placed-visits"))

    def winner(counts: Counts) -> int:
        volume = sum(counts.values())
        return max(counts, key=lambda area: (method.score(counts[area] / volume, baseline.share(area)), area))

    winners = {day: winner(counts) for day, counts in segments.items()}
    wins = Counter(winners.values())
    leader = max(wins, key=lambda area: (wins[area], areas[area], area))
    audience.vote = round(wins[leader] / len(winners), 3)
    audience.winners = {day: _label(area) for day, area in winners.items() if not is_period(day)}
    audience.baseline = baseline.name_for(leader)
    audience.histogram = _histogram(areas, leader, baseline)

    floor = method.floor if rule.floor is None else rule.floor
    lead = _Lead(leader, capped_total(segments), baseline)
    if audience.visitors < floor * days_covered(days):
        return with_reason(audience, Message.of("few-visits-a-day", floor=floor))
    if rule.name == "estimate" and (doubt := _doubt(lead, areas, tally.people)):
        return with_reason(audience, doubt)
    if wins[leader] / len(winners) < rule.threshold:
        share = f"{rule.threshold:.0%}"
        return with_reason(audience, Message.of("no-steady-region", breadth=_breadth(areas), share=share))
    audience.place = _narrowest(leader, areas[leader], days)
    audience.confidence = _confidence(lead, audience)
    return audience


def overall_shares(tally: Tally) -> Shares:
    """What a site adds to the measured baseline: nothing, if it is too small to tell."""
    capped = capped_total(by_segment(newest_days(tally, METHODS["estimate"].period), 1))
    volume = sum(capped.values())
    if volume < _MIN_FOR_BASELINE:
        return {}
    return {area: round(count / volume, 5) for area, count in sorted(capped.items())}


class _Lead:
    """How far the leading area is ahead of its baseline."""

    def __init__(self, area: int, visitors: dict[int, float], baseline: Baseline) -> None:
        volume = sum(visitors.values())
        self.share = visitors[area] / volume
        self.low, self.high = share_bounds(self.share, volume)
        self.baseline = baseline.share(area)
        # No share proves a gateway on the prior, nor ever one that a nationwide site is known to reach.
        needed = {"shipped": 1, "measured": prior(area), "own": 0}[baseline.name_for(area)]
        gateways = packs.country(gazetteer.place(area).country).words("mobile_gateways")
        self.is_unprovable = _label(area) in gateways and self.low <= needed


def _doubt(lead: _Lead, areas: Counter[int], people: int | None) -> Message | None:
    """What keeps the estimator from naming the leading area."""
    if areas.total() < _MIN_VISITORS or (people is not None and people < _MIN_PEOPLE):
        return Message("few-visits")
    if stands_out(lead.low, lead.baseline):
        return Message("nationwide-or-moscow") if lead.is_unprovable else None
    if stands_out(lead.share, lead.baseline) or lead.high - lead.low > 0.4:
        return Message("few-visits-to-tell")
    return Message.of("no-leading-region", breadth=_breadth(areas))


def _breadth(areas: Counter[int]) -> str:
    countries = total({gazetteer.place(area).country: count} for area, count in areas.items())
    return "nationwide" if max(countries.values()) >= countries.total() / 2 else "worldwide"


def _narrowest(area: int, visitors: int, days: dict[str, Counts]) -> Place:
    """The area, or the one city that has nearly all of its visitors."""
    places = total(days.values())
    del places[UNPLACED]
    cities = total(
        {gazetteer.parent_city(place) or place: count}
        for geonameid, count in places.items()
        if area_of(geonameid) == area and (place := gazetteer.place(geonameid)).level == "city"
    )
    dominant = (city for city, count in cities.items() if count >= _CITY_DOMINATES * visitors)
    return next(dominant, gazetteer.place(area))


def _confidence(lead: _Lead, audience: Audience) -> float:
    """Always under 0.9: readers in a place do not prove that the owner is there."""
    strength = min(max(excess(lead.low, lead.baseline), 0) / 0.6, 1) * audience.vote
    return round((0.55 + 0.3 * strength) * (0.75 if audience.weak else 1), 2)


def _histogram(areas: Counter[int], leader: int, baseline: Baseline) -> list[Bar]:
    """The leading area, then the largest of the others."""
    volume = areas.total()

    def bar(area: int) -> Bar:
        share, expected = areas[area] / volume, baseline.share(area)
        figures = round(share, 4), round(expected, 4), round(share / expected, 2)
        return Bar(_label(area), gazetteer.place(area).name, areas[area], *figures)

    return [bar(area) for area in nlargest(_BARS, areas, key=lambda a: (a == leader, areas[a], a))]


def _label(area: int) -> str:
    place = gazetteer.place(area)
    return place.region if place.level == "region" and place.region else place.name
