"""Chooses the places where a site's owner sits.

Every place that a clue points to gets the features of `[seat]` in weights.toml. The best is the main
seat if it holds out against its rivals, and each further office is scored beside that one.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct

from sitelore.location.ownership import Premises
from sitelore.location.roles import PageRole
from sitelore.location.site import Site, Source
from sitelore.location.tally import TOWN, WELL_KNOWN, Tally, Vote, is_near, wider_region
from sitelore.model.clues import Cue, Usage
from sitelore.model.place import Place
from sitelore.model.profile import Scope, SitePlace
from sitelore.places import gazetteer
from sitelore.scoring import Scorer

_MOST_OWNERSHIP = 5
_OF_A_FURTHER_OFFICE = ("address", "ownership", "head_office", "title", "namesake_guessed", "abroad")
_LONG_PAGE = 10_000  # characters
_FIRM = 1.5  # the score of an address that speaks against other places


class Seat(Struct, eq=False):
    """A place where the owner may sit."""

    place: Place
    premises: list[Premises]  # the owner's, the surest first
    support: list[tuple[Vote, float]]
    features: dict[str, float]
    score: float = 0.0
    is_weighed: bool = False  # as the main seat or a further office; the rest are only rivals
    is_office: bool = False

    @property
    def is_only_legal(self) -> bool:
        return bool(self.premises) and all(each.role == "legal" for each in self.premises)

    @property
    def is_formal(self) -> bool:
        return bool(self.premises) and all(each.is_formal for each in self.premises)

    @property
    def own_votes(self) -> list[Vote]:
        return [vote for vote, share in self.support if share == 1]

    @property
    def has_own_block(self) -> bool:
        """Whether the site names an office there, and gives a phone of that area for want of an address."""
        if self.place.level == "region" or "phone" not in self.features:
            return False
        return bool(self.features["opens_contacts"]) or any(vote.names_an_office for vote in self.own_votes)

    def weigh(self, scorer: Scorer, **features: float) -> None:
        self.features |= features
        self.score = scorer.score(self.features)

    def sources(self, scorer: Scorer) -> list[Source]:
        """Its addresses, then the strongest clue of each kind, the strongest kind first."""
        best: dict[str, Source] = {}
        parts = {part.feature: part.share for part in scorer.parts(self.features)}
        ranked = sorted(self.support, key=lambda s: (-parts.get(s[0].feature, 0), -s[0].strength * s[1]))
        for vote, _ in ranked:
            best.setdefault(vote.source.kind, vote.source)
        return [*(each.source for each in self.premises[:3]), *best.values()]


def find_seats(site: Site, premises: list[Premises], tally: Tally, scorer: Scorer) -> list[Seat]:
    """Every place that was considered, the best first."""
    own = [each for each in premises if each.is_own]
    homeless = [each for each in own if not _tells_its_town(each, tally)]
    seats = list(_candidates(site, [each for each in own if each not in homeless], homeless, tally, scorer))
    if not seats:
        return []
    seats.sort(key=lambda seat: (-seat.score, -seat.place.population))
    main = _main(seats, scorer)
    seats.remove(main)
    if main.is_office:
        for seat in seats:
            if _may_be_an_office(seat, main):
                _weigh_further(seat, main, own, scorer)
        main.premises += [each for each in homeless if _may_be_in(each, main.place)]
    return [main, *seats]


def scope_of(places: list[SitePlace]) -> Scope:
    regions = set(map(wider_region, places))
    return "multi" if len(regions) > 1 else "local" if regions else "none"


def _candidates(
    site: Site, placed: list[Premises], homeless: list[Premises], tally: Tally, scorer: Scorer
) -> Iterator[Seat]:
    by_place: defaultdict[Place, list[Premises]] = defaultdict(list)
    for each in placed:
        by_place[tally.settle(each.places)].append(each)
    firm = (each for each in placed if each.score >= _FIRM and tally.is_at_home(tally.settle(each.places)))
    firmest = max((0.5 if each.is_formal else 1 for each in firm), default=0)
    has_office = any(each.role != "legal" for each in placed)
    openings = (site.opening(page) for page, role in site.pages if role == PageRole.CONTACT)
    opening = next((tally.settle(namesakes) for namesakes in openings if namesakes), None)
    for place in dict.fromkeys([*by_place, *tally.places()]):
        support = list(tally.support(place))
        seat = Seat(place, by_place.get(place, []), support, tally.features(place, support))
        labels = [each.cues for each in seat.premises] + [v.cues for v in seat.own_votes if v.names_an_office]
        namesakes = [each.places for each in seat.premises] or [v.places for v in seat.own_votes if v.places]
        seat.features["opens_contacts"] = place == opening
        seat.features["head_office"] = any(cues & Cue.HEAD_OFFICE for cues in labels)
        seat.features["namesake_guessed"] = min(map(tally.doubt, namesakes), default=0)
        if seat.premises:
            seat.weigh(scorer, **_of_addresses(seat), legal_beside_office=seat.is_only_legal and has_office)
        else:
            is_pinned = seat.has_own_block or (firmest < 1 and "map" in seat.features)
            seat.features["address_elsewhere"] = firmest * (not is_pinned)
            seat.weigh(scorer, **_of_no_address(site, seat, homeless))
        yield seat


def _of_addresses(seat: Seat) -> dict[str, float]:
    return {
        "address": 1,
        "ownership": min(seat.premises[0].score / _MOST_OWNERSHIP, 1),
        "address_in_frame": any(each.is_in_frame for each in seat.premises),
        "only_branch": all(each.role == "branch" for each in seat.premises),
        "only_nearby": all(each.address.is_nearby for each in seat.premises),
        "only_registered": seat.is_formal,
    }


def _of_no_address(site: Site, seat: Seat, homeless: list[Premises]) -> dict[str, float]:
    here = [each for each in homeless if each.score >= _FIRM and _may_be_in(each, seat.place)]
    # In a city, an unknown name is likelier to be a district's.
    is_town, votes = seat.place.level == "city" and seat.place.population < WELL_KNOWN, seat.own_votes
    is_named = any(vote.feature not in ("mentions", "map", "geo_tag") for vote in votes)
    is_bare = all(vote.usage in (Usage.DOUBTFUL, Usage.BARE) for vote in votes)
    has_contacts = bool(here or seat.features["phone_in_country"])
    return {
        "street_without_town": any(each.address.house for each in here),
        "unknown_town": is_town and not is_named and bool(here) and all(each.address.city for each in here),
        "long_home": min(math.log2(max(site.home.length / _LONG_PAGE, 1)), 2),
        "may_be_a_name": len({vote.feature for vote in votes}) * (is_bare and not has_contacts),
    }


def _main(seats: list[Seat], scorer: Scorer) -> Seat:
    """The best city if it holds out against its rivals; failing that, the best region."""
    bests = {seat.place.level: seat for seat in reversed(seats)}
    contest = [(best, _rivals(best, seats)) for _, best in sorted(bests.items())]
    for best, rivals in contest:
        best.weigh(scorer, rivals=rivals)
        best.is_weighed, best.is_office = True, best.score >= 0
        if best.is_office:
            return best
    return contest[0][0]


def _rivals(best: Seat, seats: list[Seat]) -> float:
    """The owner's other offices are no rivals. A region counts once, by its best place."""
    offices = [seat for seat in seats if seat.premises or seat.has_own_block]
    allies = offices if best in offices else [best]
    regions, scores = {wider_region(seat.place) for seat in allies}, dict[str, float]()
    for seat in seats:
        # Inside one region, only a town with an address contends with one that has none.
        contends = seat.place.level == best.place.level and bool(seat.premises) != bool(best.premises)
        is_other = wider_region(seat.place) not in regions or (contends and seat not in allies)
        if is_other and not is_near(seat.place, best.place):
            scores.setdefault(wider_region(seat.place), seat.score)
    return math.log1p(sum(map(math.exp, scores.values())))


def _may_be_an_office(seat: Seat, main: Seat) -> bool:
    if seat.premises:
        return not (seat.is_only_legal or (seat.is_formal and not main.premises))
    return seat.has_own_block and wider_region(seat.place) != wider_region(main.place)


def _stands_apart(seat: Seat, main: Seat, own: list[Premises]) -> bool:
    """Whether it is alone on a page that neither lists branches nor is named for it, as a leftover is."""
    sightings = [sighting for each in seat.premises for sighting in each.sightings if sighting.score >= 0]
    pages_of_main = {sighting.source.page.key for each in main.premises for sighting in each.sightings}
    if not sightings or len(pages_of_main) < 2 or "inner_titles" in seat.features:
        return False
    if any(each.page_role == PageRole.BRANCHES or each.is_up_front for each in sightings):
        return False
    others = Counter(s.source.page.key for each in own if each not in seat.premises for s in each.sightings)
    in_frame = others[""] if any(each.is_in_frame for each in main.premises) else 0  # as on the home page
    return all(others[each.source.page.key] <= in_frame for each in sightings)


def _weigh_further(seat: Seat, main: Seat, own: list[Premises], scorer: Scorer) -> None:
    """A dealer's address has a local phone and a map as well, so of the other clues only a title counts."""
    seat.features = {name: value for name, value in seat.features.items() if name in _OF_A_FURTHER_OFFICE}
    seat.features["further_without_house"] = not any(each.address.house for each in seat.premises)
    seat.features["further_abroad"] = bool(seat.features["abroad"]) and not any(p.cues for p in seat.premises)
    here, there = ({s.source.kind for p in each.premises for s in p.sightings} for each in (seat, main))
    seat.features["further_in_markup"] = here == {"markup"} and there == {"address"}
    seat.weigh(scorer, further_by_phone=not seat.premises, further_apart=_stands_apart(seat, main, own))
    seat.is_weighed, seat.is_office = True, seat.score >= 0


def _tells_its_town(premises: Premises, tally: Tally) -> bool:
    """A town that the gazetteer lacks must not be taken for its namesake overseas."""
    if not premises.places:
        return False
    place = tally.settle(premises.places)
    is_large = place.population >= TOWN and place.geonameid in premises.places  # and not by its suburb's name
    return bool(premises.address.country) or is_large or tally.is_at_home(place)


def _may_be_in(premises: Premises, place: Place) -> bool:
    region = premises.address.region_code
    return not region or gazetteer.wider_region(region) == wider_region(place)
