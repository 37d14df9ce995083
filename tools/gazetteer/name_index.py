"""Gathers every key under which a place can be found."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sitelore.language import wordlists
from sitelore.places.names import Entry, Kind, Trait, name_key, pack
from sitelore.places.tables import LANGUAGES
from tools.gazetteer import forms, naming, sources
from tools.gazetteer.common_words import is_common_cyrillic, is_common_latin
from tools.gazetteer.regions import CITY_REGIONS, regions
from tools.gazetteer.sources import CYRILLIC, ENGLISH_SPEAKING, FORMER_USSR, GERMAN_SPEAKING, Record

_CYRILLIC_LETTER = re.compile("[а-яі]")
_NATIVE_LETTERS = {"UA": "іїєґ", "BY": "іў", "KZ": "әғқңөұүі"}
_POSTAL_ABBREVIATIONS = ("US", "CA", "AU", "CH")
# Where one key is two things to a place: "омском" is more often the adjective than the noun.
_PRECEDENCE = (Kind.NAME, Kind.OTHER_NAME, Kind.ADJECTIVE, Kind.INFLECTED, Kind.CODE)
_FORMER_NAME_WEIGHT = 0.02  # Куйбышев is the small town of today before it is Samara


Key = tuple[str, Kind, float]  # a spelling, what it is to the place, and the place's weight under it


def table() -> dict[str, bytes]:
    index: dict[str, dict[Record, tuple[Kind, float]]] = defaultdict(dict)
    for place, keys in _all_keys():
        for spelling, kind, weight in keys:
            for key in map(name_key, forms.spellings(spelling)):
                if not key or key.isdigit():
                    continue
                sense = Kind.CODE if len(key) < 3 and key.isascii() else kind
                known_sense, known_weight = index[key].get(place, (sense, weight))
                index[key][place] = min(sense, known_sense, key=_PRECEDENCE.index), max(weight, known_weight)
    return {key: pack(_entry(key, meanings)) for key, meanings in index.items()}


def _all_keys() -> Iterator[tuple[Record, Iterator[Key]]]:
    for place in sources.settlements():
        yield place, _settlement_keys(place)
    for region in regions().values():
        yield region, _region_keys(region)
    for language in LANGUAGES:
        for reference, _, *names in wordlists.entries(language, "places/cities"):
            yield sources.settlement(reference), _listed_city_keys(names, language)
        for reference, *adjectives in wordlists.entries(language, "places/adjectives"):
            yield sources.settlement(reference), _adjective_keys(adjectives, language)
        for code, *names in wordlists.entries(language, "places/regions"):
            yield regions()[code], _listed_region_keys(names, language)


def _entry(key: str, meanings: dict[Record, tuple[Kind, float]]) -> Entry:
    def rank(place: Record) -> tuple[float, int]:
        kind, weight = meanings[place]
        size = (place.population or 100_000 * place.is_region) * weight
        if place.is_region:  # Salzburg and New York are cities first
            cities = (each for each in meanings if not each.is_region)
            rivals = (
                each for each in cities if each.population > (5000 if each.region == place.region else 5e5)
            )
            size = min([size, *(each.population * meanings[each][1] - 1 for each in rivals)])
        return (0 if kind == Kind.CODE else -size - 1), place.geonameid

    places = sorted(meanings, key=rank)
    first = places[0]
    # A village that once bore a city's name, or shares its adjective, is not what a text means.
    places = [p for p in places if meanings[p][1] == 1 or p.population * 10 >= first.population]
    size = first.population or 500_000 * first.is_region
    if meanings[first][1] < 1:
        size = int(size * meanings[first][1])
    if _CYRILLIC_LETTER.search(key):
        is_common = is_common_cyrillic(key, size, meanings[first][0] == Kind.ADJECTIVE)
        traits = Trait.IN_CYRILLIC_TEXT | Trait.COMMON * is_common
    else:
        is_at_home = first.country in ENGLISH_SPEAKING | GERMAN_SPEAKING or size >= 100_000
        fame = size if is_at_home else size // 10
        traits = (
            Trait.COMMON * is_common_latin(key, fame, "en")
            | Trait.COMMON_IN_GERMAN * is_common_latin(key, fame, "de")
            | Trait.IN_CYRILLIC_TEXT * (size >= (100_000 if first.country in FORMER_USSR else 3_000_000))
        )
    return Entry(traits, tuple((place.geonameid, meanings[place][0]) for place in places))


def _declined(name: str, language: str, kind: Kind, weight: float = 1) -> Iterator[Key]:
    yield name, kind, weight
    if language in naming.ALPHABETS and not name.isupper():
        yield from ((form, Kind.INFLECTED, weight) for form in forms.case_forms(name, language))


def _settlement_keys(place: Record) -> Iterator[Key]:
    latin = {place.source_name, place.name, place.names["en"], place.names.get("de", place.name)}
    if place.country in GERMAN_SPEAKING | {"GB"}:
        latin.update(name for name in place.alternates if forms.is_qualified(name, place.source_name))
    for name in latin:
        yield name, Kind.OTHER_NAME if name not in (place.name, *place.names.values()) else Kind.NAME, 1
        if place.country in GERMAN_SPEAKING | ENGLISH_SPEAKING:
            for short in forms.shortenings(name):
                yield short, Kind.OTHER_NAME if name.startswith(short + " ") else Kind.NAME, 1
    for language in naming.ALPHABETS:
        if name := place.names.get(language):
            yield from _declined(name, language, Kind.NAME)
    if place.country in FORMER_USSR:
        yield from _other_soviet_names(place)
    if place.population >= 10_000 and not place.parent:
        for language in _languages_of_adjectives(place):
            yield from _adjective_keys(
                forms.adjectives(place.names.get(language, place.name), language), language
            )
    if place.country in GERMAN_SPEAKING and place.population >= 100_000 and not place.parent:
        yield place.name + "s", Kind.INFLECTED, 0.5


def _languages_of_adjectives(place: Record) -> list[str]:
    if place.country in GERMAN_SPEAKING:
        return ["de"]
    spoken = ("ru", "uk") if place.country == "UA" else ("ru",) if place.country in FORMER_USSR else ()
    return [language for language in spoken if language in place.names]


def _other_soviet_names(place: Record) -> Iterator[Key]:
    """Former names, the country's own spellings, and for cities the usual transliterations."""
    own = [place.source_name, *place.names.values()]
    letters = _NATIVE_LETTERS.get(place.country, "")
    for name in place.alternates:
        if naming.ALPHABETS["ru"].fullmatch(name) and naming.is_toponym(name):
            yield from _declined(name, "ru", Kind.OTHER_NAME, _FORMER_NAME_WEIGHT)
        elif letters and re.fullmatch(f"[-а-яё{letters} '’]{{4,}}", name.lower()):
            yield name, Kind.OTHER_NAME, _FORMER_NAME_WEIGHT
        elif place.population >= 100_000 and _is_transliteration(name, own):
            yield name, Kind.OTHER_NAME, 0.5


def _is_transliteration(name: str, own_names: list[str]) -> bool:
    is_latin = re.fullmatch("[A-Z][a-z][-A-Za-z ]{3,}", name) is not None
    return is_latin and any(naming.similarity(name, each) == 1 for each in own_names)


def _adjective_keys(adjectives: list[str], language: str) -> Iterator[Key]:
    for adjective in adjectives:
        yield from ((form, Kind.ADJECTIVE, 0.5) for form in forms.adjective_forms(adjective, language))


def _listed_city_keys(names: list[str], language: str) -> Iterator[Key]:
    for name in names:
        yield from _declined(name.lstrip("~"), language, Kind.OTHER_NAME if name[0] == "~" else Kind.NAME)


def _region_keys(region: Record) -> Iterator[Key]:
    # In a text, Москва is the city: naming its region too would make it ambiguous.
    kind = Kind.CODE if region.region in CITY_REGIONS and region.region != "US-DC" else Kind.NAME
    for name in {region.name, region.source_name, *region.names.values()}:
        yield name, kind, 1
    if region.country in CYRILLIC:
        stem = re.sub(" (Oblast|Region|Krai)$", "", region.names["en"])
        if stem != region.names["en"]:
            yield from ((f"{stem} {word}", Kind.OTHER_NAME, 1) for word in ("Oblast", "Region", "Krai"))
    if region.country == "CH":
        yield f"Kanton {region.name}", Kind.OTHER_NAME, 1
    if region.country in _POSTAL_ABBREVIATIONS and region.region:
        yield region.region[3:], Kind.CODE, 1
    yield from ((name, Kind.CODE, 1) for name in region.alternates if name.isascii() and " " in name)


def _listed_region_keys(names: list[str], language: str) -> Iterator[Key]:
    for name in names:
        if name.startswith("("):
            yield name, Kind.CODE, 1
            continue
        for spelling in forms.region_spellings(name, language):
            # The full stop keeps an abbreviation from being declined.
            dotted = re.sub(r"\b(обл|респ|кр|ао|авт)\b", r"\1.", spelling)
            yield from _declined(dotted, language, Kind.NAME)
        yield forms.bare_region_name(name, language), Kind.CODE, 1
