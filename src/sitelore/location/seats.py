"""Chooses the places where a site's owner sits: by its addresses, or else by all the other clues."""

from collections import defaultdict

from msgspec import Struct

from sitelore.location.ownership import Premises
from sitelore.location.site import Source
from sitelore.location.tally import Tally, is_near, wider_region
from sitelore.model.clues import Cue
from sitelore.model.place import Place
from sitelore.model.profile import Scope, SitePlace
from sitelore.places import gazetteer

_IMPLIED = 3.2  # the least score that places a site with no address
_IMPLIED_WITH_A_STREET = 2.0  # when the owner prints a street and house, it does sit somewhere
_TOWNS_OF_A_REGION = 4
_TOWN = 10_000  # people
_LEAD = 1.4  # over the best place elsewhere
_FIRM_ADDRESS = 2.0  # a weaker address needs other clues, unless no other town has one
_ONLY_ADDRESS = 1.4
_SUPPORT_FOR_WEAK = 1.5
_OVERRULES = 6.0  # the score of an implied place that outweighs a legal or weak address elsewhere


class Seat(Struct):
    place: Place
    premises: list[Premises]
    support: float  # the score of the other clues for it
    rival: float = 0.0  # that of the best place elsewhere
    sources: list[Source] = []
    is_office: bool = True  # False where the owner is only registered, or a region stands for it
    is_main: bool = False
    towns: list["Seat"] = []  # of a region, the seats that it stands for

    @property
    def ownership(self) -> float:
        return max((each.score for each in self.premises), default=0.0)

    @property
    def is_only_legal(self) -> bool:
        return bool(self.premises) and all(each.role == "legal" for each in self.premises)

    @property
    def is_formal(self) -> bool:
        """Whether it may be no more than where the owner is registered."""
        in_small_print = bool(self.premises) and all(each.is_only_in_small_print for each in self.premises)
        return self.is_only_legal or in_small_print

    @property
    def is_addressed(self) -> bool:
        return any(each.places for each in self.premises)

    @property
    def standing(self) -> float:
        """Which of several seats is the main one."""
        is_head = any(each.cues & Cue.HEAD_OFFICE for each in self.premises)
        is_branch = all(each.role == "branch" for each in self.premises)
        return self.ownership + 3 * is_head - is_branch - 4 * self.is_only_legal + 0.4 * min(self.support, 8)


def find_seats(own: list[Premises], tally: Tally) -> list[Seat]:
    """The main seat first."""
    ranking = tally.ranking()
    homeless = [each for each in own if not _tells_its_town(each, tally)]
    seats = _by_addresses([each for each in own if _tells_its_town(each, tally)], tally)
    has_street = any(each.address.house and each.score >= _FIRM_ADDRESS for each in homeless)
    implied = _implied(ranking, _IMPLIED_WITH_A_STREET if has_street else _IMPLIED)
    if implied and (not seats or _overrules(implied, seats, has_street, tally)):
        seats = [implied, *(seat for seat in seats if seat.is_formal)]
    for place, score in ranking:
        is_new = all(wider_region(seat.place) != wider_region(place) for seat in seats)
        if is_new and place.level == "city" and tally.has_a_branch(place):
            seats.append(Seat(place, [], score))
    if not seats:
        return []
    main = seats[0]
    main.is_main = True
    main.premises += [each for each in homeless if _may_be_in(each, main.place)]
    for seat in seats:
        seat.is_office = seat is main or not (
            seat.is_only_legal or (seat.is_formal and not main.is_addressed)
        )
        seat.rival = _best_elsewhere(ranking, seat.place)
        seat.sources = [each.sightings[0].source for each in seat.premises[:3]] + tally.sources(seat.place)
    return _with_crowded_regions_whole(seats, tally)


def _with_crowded_regions_whole(seats: list[Seat], tally: Tally) -> list[Seat]:
    """Branches in many towns of one region are told as that region. Their addresses all stay."""
    by_region: defaultdict[str | None, list[Seat]] = defaultdict(list)
    for seat in seats[1:]:
        if seat.is_office:
            by_region[seat.place.region].append(seat)
    for code, towns in by_region.items():
        if len(towns) > _TOWNS_OF_A_REGION and code and (region := gazetteer.region(code)):
            sources = [town.sources[0] for town in towns]
            seats.append(Seat(region, [], tally.score(region), sources=sources, towns=towns))
            for town in towns:
                town.is_office = False
    return seats


def scope_of(places: list[SitePlace]) -> Scope:
    regions = set(map(wider_region, places))
    return "multi" if len(regions) > 1 else "local" if regions else "none"


def _tells_its_town(premises: Premises, tally: Tally) -> bool:
    """A town that the gazetteer lacks must not be taken for its namesake overseas."""
    if not premises.places:
        return False
    place = tally.settle(premises.places)
    return bool(premises.address.country) or place.population >= _TOWN or tally.is_at_home(place)


def _by_addresses(own: list[Premises], tally: Tally) -> list[Seat]:
    by_place: dict[Place, Seat] = {}
    for premises in own:
        place = tally.settle(premises.places)
        by_place.setdefault(place, Seat(place, [], tally.score(place))).premises.append(premises)
    seats = sorted(by_place.values(), key=lambda seat: -seat.standing)
    firm = [seat for seat in seats if seat.ownership >= _FIRM_ADDRESS or seat.support >= _SUPPORT_FOR_WEAK]
    if len(seats) == 1 and seats[0].ownership >= _ONLY_ADDRESS:
        return seats
    return firm[:1] + [
        seat for seat in seats if firm and seat is not firm[0] and _is_another_office(seat, firm[0])
    ]


def _is_another_office(seat: Seat, main: Seat) -> bool:
    has_house = any(each.address.house for each in seat.premises)
    if wider_region(seat.place) == wider_region(main.place):
        return has_house or seat.ownership >= _FIRM_ADDRESS
    return seat.ownership >= _FIRM_ADDRESS + (not has_house)


def _implied(ranking: list[tuple[Place, float]], threshold: float) -> Seat | None:
    """The best city if it is clear of the rest; failing that, the best region."""
    for level in ("city", "region"):
        place, score = next((each for each in ranking if each[0].level == level), (None, 0.0))
        if place and score >= threshold and score >= _LEAD * _best_elsewhere(ranking, place):
            return Seat(place, [], score)
    return None


def _best_elsewhere(ranking: list[tuple[Place, float]], place: Place) -> float:
    elsewhere = (
        score
        for other, score in ranking
        if wider_region(other) != wider_region(place) and not is_near(other, place)
    )
    return next(elsewhere, 0.0)


def _overrules(implied: Seat, seats: list[Seat], has_street: bool, tally: Tally) -> bool:
    """Whether the site lives elsewhere than its only addresses, which are formal or weak."""
    if implied.place.level == "region" or any(is_near(implied.place, seat.place) for seat in seats):
        return False
    is_plain = implied.support >= _OVERRULES
    if all(seat.is_only_legal or seat.ownership < _FIRM_ADDRESS for seat in seats):
        return has_street or is_plain
    return (
        all(seat.is_formal for seat in seats) and is_plain and (has_street or tally.is_pinned(implied.place))
    )


def _may_be_in(premises: Premises, place: Place) -> bool:
    region = premises.address.region_code
    return not region or gazetteer.wider_region(region) == wider_region(place)
