"""Compares the profiles that a site had at successive looks."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from sitelore.document.urls import page_key
from sitelore.language.spelling import fold
from sitelore.model.dates import date_of
from sitelore.model.history import Change, ChangeKind, Period
from sitelore.model.message import Message
from sitelore.model.outcome import Cause
from sitelore.model.profile import Profile, SiteAddress
from sitelore.pipeline.choosing import may_be_home
from sitelore.places import gazetteer

_Difference = tuple[ChangeKind, str, str]
_SAME_TOWN_KM = 10


class Seen(NamedTuple):
    """A site at the end of one look."""

    start: int
    end: int
    profile: Profile
    is_dead: bool = False  # its domain or its home page is gone


def periods(looks: Iterable[Seen]) -> list[Profile]:
    """A profile for each run of looks, oldest first, in which nothing changed: that of its last look."""
    history: list[Profile] = []
    for seen, changes in changes_by_look(looks):
        period = Period(since=date_of(seen.start), until=date_of(seen.end), changes=changes)
        if history and not changes and _answer(history[-1]) == _answer(seen.profile):
            earlier = history.pop().period or period
            period = replace(earlier, until=period.until, looks=earlier.looks + 1)
        history.append(replace(seen.profile, period=period))
    return history


def changes_by_look(looks: Iterable[Seen]) -> Iterator[tuple[Seen, list[Change]]]:
    """Each answer is compared with the last one that there was: a look that gives none changes nothing."""
    placed = named = phoned = None
    is_alive = False
    for seen in looks:
        now, found = seen.profile, list[_Difference | None]()
        if end := _end(seen):
            found, is_alive = [end if is_alive else None], False
        elif now.pages:
            found, is_alive = [None if is_alive else ("new", "", _where(now))], True
            if placed and _is_part_of(placed, now):
                now = replace(now, places=[])
            found += [_move(placed, now), _renaming(named, now), _new_phone(phoned, now)]
            placed = now if now.places else placed
            named = now if _sure_name(now) else named
            phoned = now if now.organisation.phones else phoned
        yield seen, [Change(now.site, date_of(seen.start), *each) for each in found if each]


def _answer(profile: Profile) -> tuple[object, ...]:
    return profile.scope, *(place.geonameid for place in profile.places[:1])


def _end(seen: Seen) -> _Difference | None:
    profile = seen.profile
    if profile.outcome and profile.outcome.cause == Cause.REDIRECTED:
        return "redirected", "", profile.outcome.detail
    if profile.reason_code == Message("parked"):
        return "died", "", "parked domain"
    return ("died", "", str(profile.outcome or "")) if seen.is_dead else None


def _where(profile: Profile, *, with_street: bool = False) -> str:
    if with_street:
        return profile.addresses[0].text
    return profile.places[0].name if profile.places else ""


def _is_part_of(old: Profile, new: Profile) -> bool:
    """A crawl that missed the home page may have seen only a branch's pages."""
    known = {place.geonameid for place in old.places[1:]}
    return _has_home(old) and not _has_home(new) and all(place.geonameid in known for place in new.places)


def _move(old: Profile | None, new: Profile) -> _Difference | None:
    """Its main seat is none of today's. A branch that opens or closes is no move."""
    if not (old and new.places):
        return None
    left = gazetteer.place(old.places[0].geonameid)
    if not any(
        place.region == left.region
        if "region" in (place.level, left.level)
        else gazetteer.distance_km(left, gazetteer.place(place.geonameid)) <= _SAME_TOWN_KM
        for place in new.places
    ):
        return "moved", _where(old), _where(new)
    if not all(
        each.addresses and each.addresses[0].street and each.addresses[0].house for each in (old, new)
    ):
        return None
    if any(_is_same_house(old.addresses[0], each) for each in new.addresses):
        return None
    return "moved", _where(old, with_street=True), _where(new, with_street=True)


def _is_same_house(a: SiteAddress, b: SiteAddress) -> bool:
    """However it is written: "К. Маркса, 7" is "Карла Маркса, д. 7-9"."""
    words = [{word[:5] for word in fold(each.street or "").replace(".", " ").split()} for each in (a, b)]
    is_within = any(
        _letters(one.house) in map(_letters, (other.house, *re.split("[-–]", other.house or "")))
        for one, other in ((a, b), (b, a))
    )
    return is_within and not words[0].isdisjoint(words[1])


def _renaming(old: Profile | None, new: Profile) -> _Difference | None:
    before, after = old and _sure_name(old), _sure_name(new)
    return ("renamed", before, after) if before and after and are_unrelated(before, after) else None


def _sure_name(profile: Profile) -> str | None:
    """Not the title of an inner page, or of a notice that stands in place of the site."""
    is_whole = _has_home(profile) and "places" not in profile.dated
    return profile.organisation.name if is_whole or not is_named_by_a_title(profile) else None


def _has_home(profile: Profile) -> bool:
    """Whether its own look saw the home page."""
    return may_be_home(page_key(profile.url or "")) and "title" not in profile.dated


def is_named_by_a_title(profile: Profile) -> bool:
    """And by nothing else than the top of the same page."""
    kinds = {each.kind for each in profile.organisation.name_evidence}
    return "title" in kinds and kinds <= {"title", "heading", "top"}


def are_unrelated(name: str, other: str) -> bool:
    return _letters(name) not in _letters(other) and _letters(other) not in _letters(name)


def _new_phone(old: Profile | None, new: Profile) -> _Difference | None:
    before, after = old.organisation.phones if old else [], new.organisation.phones
    return ("new phone", before[0], after[0]) if before and after and after[0] not in before else None


def _letters(text: str | None) -> str:
    return "".join(filter(str.isalnum, fold(text or "")))
