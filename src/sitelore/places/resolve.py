"""Turns what a user types, or a table holds, into a place."""

import re
from difflib import get_close_matches
from functools import cache, lru_cache

from sitelore import packs
from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.model.place import Place
from sitelore.places import gazetteer, tables
from sitelore.places.names import Kind, entry, name_key
from sitelore.places.translit import skeleton

_LONGEST_NAME = 200
_SUGGESTIONS = 3


class UnknownPlaceError(SiteloreError):
    def __init__(self, message: str, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.suggestions = suggestions


def resolve_place(text: str, *, country: str | None = None, region: str | None = None) -> Place:
    """Like `find_place`, but raises UnknownPlaceError, with near spellings, where that gives None."""
    if found := find_place(text, country=country, region=region):
        return found
    shown = " ".join(text[:_LONGEST_NAME].split())
    if gazetteer.lookup_country(shown):
        raise worded_error(UnknownPlaceError, "is-a-country", name=repr(shown))
    suggestions = _near_spellings(shown)
    where = f" in {region or country}" if region or country else ""
    advice = f"; did you mean {' or '.join(map(repr, suggestions))}?" if suggestions else ""
    raise UnknownPlaceError(f"unknown place {shown!r}{where}{advice}", suggestions)


@lru_cache(maxsize=1 << 14)
def find_place(text: str, *, country: str | None = None, region: str | None = None) -> Place | None:
    """The place with this name, ISO 3166-2 code or GeoNames id; of namesakes, the largest.

    A region or country may follow or precede the name. The arguments `country` and `region`,
    each a code or a name, rule out places elsewhere.
    """
    if len(text) > _LONGEST_NAME:
        return None
    limits = [limit for limit in (country, region) if limit]
    if found := _first_within(_meanings(text), limits):
        return found
    parts = [part for part in map(_without_postcode, _parts().split(text)) if part]
    if len(parts) == 1:
        return _first_within(_meanings(parts[0]), limits) or _split_at_blank(parts[0].split(), limits)
    return _from_parts(parts, limits)


def _from_parts(parts: list[str], limits: list[str]) -> Place | None:
    """The settlement that one part names, lying in the regions and countries that the others name."""
    found = []
    for part in parts:
        areas = [other for other in parts if other != part and _is_area(other)]
        if place := _first_within(_meanings(part), [*limits, *areas]):
            found.append(place)
    cities = [place for place in found if place.level == "city"]
    # An unknown settlement is not to be passed off as its region.
    is_all_known = all(_is_area(part) or _meanings(part) for part in parts)
    has_city = any(not _is_area(part) for part in parts)
    return cities[0] if cities else found[0] if found and is_all_known and not has_city else None


def _split_at_blank(words: list[str], limits: list[str]) -> Place | None:
    """For "Springfield IL" and "Самарская обл. Тольятти"."""
    for cut in range(1, len(words)):
        halves = [" ".join(words[:cut]), " ".join(words[cut:])]
        if any(map(_is_area, halves)) and (found := _from_parts(halves, limits)):
            return found
    return None


def _meanings(text: str) -> list[Place]:
    name = text.strip()
    if name.isascii() and name.isdigit():
        try:
            return [gazetteer.place(int(name))]
        except KeyError:
            return []
    if region := gazetteer.region(name):
        return [region]
    key = name_key(name)
    places = _by_key(key) or _by_key(_settlement_type().sub("", key))
    if gazetteer.lookup_country(name):  # not Russia, Ohio
        return [place for place in places if place.population > 500_000 or place.level == "region"]
    return places or [gazetteer.place(int(each)) for each in tables.fields("hosts", skeleton(key))]


def _by_key(key: str) -> list[Place]:
    found = entry(key)
    meanings = found.meanings if found else ()
    return [gazetteer.place(each) for each, kind in meanings if kind not in (Kind.INFLECTED, Kind.ADJECTIVE)]


def _first_within(places: list[Place], areas: list[str]) -> Place | None:
    return next((place for place in places if all(_lies_in(place, area) for area in areas)), None)


def _lies_in(place: Place, area: str) -> bool:
    if place.country in (area.strip().upper(), gazetteer.lookup_country(area)):
        return True
    codes = {gazetteer.wider_region(each.region or "") for each in _regions(area)}
    return gazetteer.wider_region(place.region or "") in codes


def _regions(name: str) -> tuple[Place, ...]:
    region = gazetteer.region(name.strip())
    return (region,) if region else gazetteer.lookup_regions(name)


def _is_area(name: str) -> bool:
    is_country_code = len(name) == 2 and bool(tables.fields("hosts", f".{name.lower()}"))
    return bool(is_country_code or gazetteer.lookup_country(name) or _regions(name))


def _without_postcode(part: str) -> str:
    return re.sub(r"\b\d{4,6}\b", "", part).strip()


@cache
def _parts() -> re.Pattern[str]:
    return re.compile(f"[,;()/]| (?:{'|'.join(packs.words('places/and', language=None))}|&|\\+) ")


@cache
def _settlement_type() -> re.Pattern[str]:
    types = "|".join(sorted(map(name_key, packs.words("places/settlement_types", language=None))))
    return re.compile(f"^(?:{types}) | (?:{types})$")


def _near_spellings(text: str) -> tuple[str, ...]:
    key = _settlement_type().sub("", name_key(_parts().split(text)[0]))
    keys = (
        (each for each in tables.trie("names").iterkeys(key[:1]) if abs(len(each) - len(key)) < 3)
        if key
        else ()
    )
    close = get_close_matches(key, keys, n=60, cutoff=0.75)
    ranked = [
        (places[0].population / (1 + rank) ** 2, places[0])
        for rank, places in enumerate(filter(None, map(_by_key, close)))
    ]
    ranked.sort(key=lambda pair: -pair[0])
    names = (gazetteer.name_in(place, packs.COMMON_LANGUAGE if text.isascii() else "") for _, place in ranked)
    return tuple(dict.fromkeys(names))[:_SUGGESTIONS]
