"""Finds the searcher's place, in the query or typed by itself. The stored sites settle what is in doubt."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from tantivy import Query, Searcher

from sitelore import packs
from sitelore.language.detect import detect_language
from sitelore.model.place import Form, Mention, Place
from sitelore.places import gazetteer
from sitelore.places.mentions import mention_at
from sitelore.places.postcodes import postcode_area
from sitelore.places.resolve import find_place, resolve_place
from sitelore.search.areas import countries, has_sites, has_sites_in_its_region, region_of, terms_in
from sitelore.search.matching import Matcher, count, outside, within
from sitelore.search.schema import any_term
from sitelore.search.slips import in_other_layouts
from sitelore.search.spelling import WELL_KNOWN, mistyped_places
from sitelore.search.words import MAX_WORDS, WORD, words_of

_NAMESAKES, _WEIGHED = 3, 40
_TOWN = 10_000  # inhabitants; no smaller namesake is offered unless it has sites
_NEAR_BONUS, _SITES_BONUS, _MATCH_BONUS = 30, 100, 10  # times a namesake's population
_AREA_WORDS = 3
_LONGEST_NAME = 200
_CODE = r"\d{2,6}(?:[- ]\d{2,4})?(?: ?[A-Z]{2})?|[A-Z]{1,2}\d[A-Z\d]?(?: ?\d[A-Z][A-Z\d])?"
_CODE_BEFORE, _CODE_AFTER = re.compile(rf"\b({_CODE})[, ]+$"), re.compile(rf"[, ]+({_CODE})\b")
_LONE_CODE = re.compile(r"\b\d{4,6}\b")


class Located(NamedTuple):
    place: Place
    namesakes: list[Place]
    is_corrected: bool = False


class Phrase(NamedTuple):
    """The words of a query that name a place, such as "in Madison, WI"."""

    start: int
    end: int
    name: str
    places: list[Place]
    is_certain: bool  # a preposition, a postcode or a region shows that it is a place
    is_common_word: bool = False


def locate(searcher: Searcher, text: str, query: str = "") -> Located:
    """The place that was typed by itself. Raises UnknownPlaceError, with near spellings."""
    text = " ".join(text[: _LONGEST_NAME + 1].split())
    for spelling in (text, *in_other_layouts(text)):
        places = _meanings(searcher, spelling)
        if places and (spelling == text or len(text) > 2):
            chosen = _choose(searcher, places, query, detect_language(query), None)
            return chosen._replace(is_corrected=spelling != text)
    name = " ".join(word for word in text.split() if word.lower().rstrip(".") not in _markers())
    if not gazetteer.lookup_country(text) and (places := mistyped_places(searcher, name)):
        return Located(places[0], places[1 : 1 + _NAMESAKES], is_corrected=True)
    return Located(resolve_place(text), [])


def named_place(
    searcher: Searcher, text: str, language: str, near: Place | None
) -> tuple[Located, Phrase] | None:
    """Of several, a certain one wins, else the last."""
    phrases = [*_phrases(text, language)]
    phrases += [] if any(each.is_certain for each in phrases) else _lone_postcodes(searcher, text)
    for phrase in sorted(phrases, key=lambda each: (each.is_certain, each.end), reverse=True):
        rest = f"{text[: phrase.start]} {text[phrase.end :]}"
        located = _choose(searcher, phrase.places, rest, language, near)
        if _is_meant(searcher, located.place, phrase, text, language):
            return located, phrase
    return None


def _meanings(searcher: Searcher, text: str) -> list[Place]:
    found = find_place(text)
    if text.isdigit() and found and _is_notable(searcher, found):  # a GeoNames id
        return [found]
    if re.fullmatch(_CODE, text.upper()) and (coded := _by_postcode(searcher, text)):
        return coded
    if found:
        namesakes = gazetteer.lookup(text) if found.level == "city" else ()
        return list(namesakes) if found in namesakes else [found]
    phrase = next(_phrases(text, detect_language(text)), None)
    is_all = phrase and not WORD.search(text[: phrase.start] + text[phrase.end :])
    return phrase.places if phrase and is_all and not gazetteer.lookup_country(text) else []


def _by_postcode(searcher: Searcher, code: str) -> list[Place]:
    """Many countries have the same codes, so only those with stored sites count."""
    areas = filter(None, (postcode_area(code, country) for country in countries(searcher)))
    places = (
        gazetteer.place(area.city) if area.city else gazetteer.region(area.regions[0]) for area in areas
    )
    found = list(filter(None, places))
    return [place for place in found if place.level == "city"] or found


def _lone_postcodes(searcher: Searcher, text: str) -> Iterator[Phrase]:
    """A number is more often a model or a standard, so it is as doubtful as a common word."""
    for code in islice(_LONE_CODE.finditer(text), MAX_WORDS):
        if cities := [each for each in _by_postcode(searcher, code[0]) if each.level == "city"]:
            start = _marked_from(text, code.start())
            yield Phrase(start, code.end(), code[0], cities, start < code.start(), is_common_word=True)


def _phrases(text: str, language: str) -> Iterator[Phrase]:
    end = 0
    for word in WORD.finditer(text):
        if word.start() < end or word[0].lower() in _markers():
            continue
        name = mention_at(text, word.start(), language)
        if name and name.form != Form.ADJECTIVE:  # "тульский пряник" is sold everywhere
            phrase = _phrase(text, name)
            end = phrase.end
            yield phrase


def _phrase(text: str, name: Mention) -> Phrase:
    """The name with what narrows it down, and with the markers before it."""
    start, end = _marked_from(text, name.start), name.end
    places = [gazetteer.place(each) for each in name.places]
    for _ in ("region", "country"):
        spans = [(end, word.end()) for word in WORD.finditer(text, end)][:_AREA_WORDS][::-1]
        spans += [(word.start(), start) for word in WORD.finditer(text, 0, start)][-_AREA_WORDS:]
        for first, last in spans:
            if inside := _lying_in(places, text[first:last], follows=first == end, is_last=last == len(text)):
                start, end, places = min(start, first), max(end, last), inside
                break
    for code in (_CODE_BEFORE.search(text, 0, start), _CODE_AFTER.match(text, end)):
        if code and (inside := [place for place in places if _has_postcode(place, code[1])]):
            start, end, places = min(start, code.start()), max(end, code.end()), inside
    start = _marked_from(text, start)
    is_certain = (start, end) != (name.start, name.end)
    return Phrase(start, end, text[name.start : name.end], places, is_certain, name.is_common_word)


def _lying_in(places: list[Place], written: str, *, follows: bool, is_last: bool) -> list[Place]:
    """Those in the region or the country that is written. "in", "or" and "me" are not taken for states."""
    area = written.strip(" ,.()")
    if len(area) <= 2 and not (follows and (area.isupper() or "," in written or is_last)):
        return []
    regions = set(map(region_of, gazetteer.lookup_regions(area)))
    country = gazetteer.lookup_country(area) or (area if area.isupper() else None)
    return [p for p in places if p.country == country or (p.level == "city" and region_of(p) in regions)]


def _has_postcode(place: Place, code: str) -> bool:
    area = postcode_area(code, place.country)
    return area is not None and region_of(place) in map(gazetteer.wider_region, area.regions)


def _marked_from(text: str, start: int) -> int:
    for word in reversed(list(WORD.finditer(text, 0, start))):
        if word[0].lower() not in _markers():
            break
        start = word.start()
    return start


@cache
def _markers() -> frozenset[str]:
    return packs.words("search/place_markers", language=None)


def _choose(searcher: Searcher, places: list[Place], rest: str, language: str, near: Place | None) -> Located:
    """Of namesakes: a city before a region, then the largest, favouring those with sites that match."""
    if len(places) == 1:
        return Located(places[0], [])
    peopled = [place for place in places[:_WEIGHED] if has_sites(searcher, place)]
    matcher = Matcher(searcher, words_of(rest, language))

    def likelihood(place: Place) -> tuple[bool, bool, int]:
        weight = (place.population + 1) * (_NEAR_BONUS if near and near.region == place.region else 1)
        if place in peopled:
            pages = within(_sites_in(place), matcher.pages(matcher.required))
            weight *= _SITES_BONUS * (_MATCH_BONUS if matcher.required and count(searcher, pages) else 1)
        return place == near, place.level == "city", weight

    best, *others = sorted(places[:_WEIGHED], key=likelihood, reverse=True)
    least = max(_TOWN, best.population // 10)
    notable = (
        p for p in others if region_of(p) != region_of(best) and (p in peopled or p.population >= least)
    )
    return Located(best, list(notable)[:_NAMESAKES])


def _is_meant(searcher: Searcher, place: Place, phrase: Phrase, text: str, language: str) -> bool:
    is_notable = _is_notable(searcher, place)
    if phrase.is_certain:
        return is_notable or not phrase.is_common_word
    # No site can be near Tyre if the store has none in Lebanon, so "tyre repair" is in doubt too.
    is_common_word = phrase.is_common_word or (
        phrase.name.islower() and place.country not in countries(searcher)
    )
    if not is_common_word and (not is_notable or has_sites_in_its_region(searcher, place)):
        return is_notable
    # "Madison bike repair", but not "химчистка ковров": whose pages put these words together?
    words, name = words_of(text, language), words_of(phrase.name, language)
    rest = [word for word in words if word.text not in {each.text for each in name}]
    here, matcher, others = _sites_in(place), Matcher(searcher, words), Matcher(searcher, rest)
    if name and (elsewhere := count(searcher, outside(here, matcher.beside(name[0].text)))):
        return count(searcher, within(here, matcher.pages(matcher.required))) > elsewhere
    if not is_common_word or (rest and count(searcher, within(here, others.pages(others.required)))):
        return True
    is_last = not WORD.search(text, phrase.end)
    is_written_as_a_name = phrase.name.istitle() and not text.istitle() and (is_last or len(rest) > 1)
    is_placed_as_one = is_last and has_sites(searcher, place) and not phrase.name.isdigit()
    return place.population >= WELL_KNOWN and (is_written_as_a_name or is_placed_as_one)


def _is_notable(searcher: Searcher, place: Place) -> bool:
    return place.population >= WELL_KNOWN or place.level == "region" or has_sites(searcher, place)


def _sites_in(place: Place) -> Query:
    return any_term("area", terms_in(place))
