"""Gathers every key under which a place can be found.

Case forms, adjectives and other spellings are generated here, so that no morphology runs on a page. The
source's alternate names include airport codes and foreign transliterations, so only these are kept: former
and native names in the former USSR, names in the country's own script, the post's names, and long forms
such as Mülheim an der Ruhr.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from sitelore import packs
from sitelore.places.names import ACROSS_SCRIPTS, Entry, Kind, name_key, pack
from sitelore.places.rules import country_rules
from tools.gazetteer import common_words, countries, forms, naming, sources
from tools.gazetteer.regions import CITY_REGIONS, provinces, regions
from tools.gazetteer.sources import CYRILLIC, ENGLISH_SPEAKING, FORMER_USSR, GERMAN_SPEAKING, Record

_CYRILLIC_LETTER = re.compile("[а-яі]")
_NATIVE_LETTERS = {"UA": "іїєґ", "BY": "іў", "KZ": "әғқңөұүі"}
# Where one key is two things to a place: "омском" is more often the adjective than the noun.
_PRECEDENCE = (Kind.NAME, Kind.OTHER_NAME, Kind.FAMILIAR, Kind.ADJECTIVE, Kind.INFLECTED, Kind.CODE)
_FORMER_NAME_WEIGHT = 0.02  # Куйбышев is the small town of today before it is Samara
_TOWN = 2000  # people; a smaller place in Latin letters gets no case forms and no short name
_POST_OFFICE_KM = 8
_KNOWN_ABROAD = 500_000
_EVERY_LANGUAGE = 0xFFFFFFFF & ~ACROSS_SCRIPTS


Key = tuple[str, Kind, float]  # a spelling, what it is to the place, and the place's weight under it


def table() -> dict[str, bytes]:
    index: dict[str, dict[Record, tuple[Kind, float]]] = defaultdict(dict)
    for place, keys in _all_keys():
        for spelling, kind, weight in keys:
            for key in map(name_key, forms.spellings(spelling, place.country)):
                if not key or key.isdigit():
                    continue
                is_initials = len(key) < 3 and key.isascii() and kind != Kind.FAMILIAR
                sense = (
                    Kind.CODE if is_initials or (place.is_hamlet and common_words.is_a_word(key)) else kind
                )
                known_sense, known_weight = index[key].get(place, (sense, weight))
                index[key][place] = min(sense, known_sense, key=_PRECEDENCE.index), max(weight, known_weight)
    return {key: pack(_entry(key, meanings)) for key, meanings in index.items()}


def _all_keys() -> Iterator[tuple[Record, Iterator[Key]]]:
    for place in sources.settlements():
        yield place, _settlement_keys(place)
    for region in regions().values():
        yield region, _region_keys(region)
    for region, code, name in provinces():
        yield region, _province_keys(region, code, name)
    for language, (reference, *names) in sources.listed("places/cities"):
        yield sources.settlement(reference), _listed_city_keys(names, language)
    for language, (reference, *adjectives) in sources.listed("places/adjectives"):
        yield sources.settlement(reference), _adjective_keys(adjectives, language)
    for language, (code, *names) in sources.listed("places/regions"):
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
        if kind == Kind.CODE and not place.is_hamlet:  # "PA" is Pennsylvania before it is Pará or Palermo
            return place.country not in ENGLISH_SPEAKING | GERMAN_SPEAKING, place.geonameid
        return -size - 1, place.geonameid

    places = sorted(meanings, key=rank)
    first = places[0]
    # A village that once bore a city's name, or shares its adjective, is not what a text means.
    places = [p for p in places if meanings[p][1] == 1 or p.population * 10 >= first.population]
    traits = _traits(key, [(place, *meanings[place]) for place in places])
    return Entry(traits, tuple((place.geonameid, meanings[place][0]) for place in places))


def _traits(key: str, meanings: list[tuple[Record, Kind, float]]) -> int:
    first, kind, weight = meanings[0]
    if _CYRILLIC_LETTER.search(key):
        is_common = (
            common_words.is_common_cyrillic(key, _size(first, weight), kind == Kind.ADJECTIVE)
            or first.is_hamlet
        )
        return ACROSS_SCRIPTS | _EVERY_LANGUAGE * (is_common or key in _doubtful_names())
    is_famous = _size(first, weight) >= (100_000 if first.country in FORMER_USSR else 3_000_000)
    traits = ACROSS_SCRIPTS * (is_famous and kind in (Kind.NAME, Kind.OTHER_NAME))
    for bit, language in enumerate(common_words.marked_languages(), 1):
        traits |= _is_common(key, meanings, packs.language(language)) << bit
    return traits


def _is_common(key: str, meanings: list[tuple[Record, Kind, float]], language: packs.Language) -> bool:
    """By the likeliest place that a text in this language can mean."""
    meant = (each for each in meanings if each[1] <= Kind.OTHER_NAME or each[0].country in language.countries)
    place, _, weight = next((each for each in meant if each[1] != Kind.CODE), meanings[0])
    size = _size(place, weight)
    if place.is_hamlet or key in _doubtful_names():
        return True
    if language.code in ("en", "de"):  # they are read the world over, and name small places abroad too
        fame = size if place.country in ENGLISH_SPEAKING | GERMAN_SPEAKING or size >= 100_000 else size // 10
        return any(common_words.is_common_latin(key, fame, each) for each in ("en", language.code))
    is_at_home = place.country in language.countries
    if (place.is_region or not is_at_home) and common_words.is_frequent(key, language.code):
        return True
    if is_at_home:
        return common_words.is_common_at_home(key, size, language.code)
    return size < _KNOWN_ABROAD or common_words.is_common_latin(key, size, language.code)


def _size(place: Record, weight: float) -> int:
    return int((place.population or 500_000 * place.is_region) * weight)


@cache
def _doubtful_names() -> set[str]:
    listed = sources.listed("places/cities")
    names = ((name[1:], language) for language, entry in listed for name in entry if name[0] == "?")
    return {name_key(form) for name, language in names for form in (name, *forms.case_forms(name, language))}


@cache
def _by_name() -> dict[str, list[Record]]:
    found = defaultdict(list)
    for place in sources.settlements():
        found[name_key(place.name)].append(place)
    return dict(found)


def _namesakes(place: Record, name: str) -> list[Record]:
    """The settlements of the same country whose own name this is."""
    return [each for each in _by_name().get(name_key(name), []) if each.country == place.country]


def _declined(name: str, language: str, kind: Kind, weight: float = 1) -> Iterator[Key]:
    yield name, kind, weight
    if not name.isupper():
        yield from ((form, Kind.INFLECTED, weight) for form in forms.case_forms(name, language))


def _settlement_keys(place: Record) -> Iterator[Key]:
    names = {place.source_name, place.name, *place.names.values()}
    latin = {name for name in names if not _CYRILLIC_LETTER.search(name)}
    if place.country in GERMAN_SPEAKING | {"GB"}:
        latin.update(
            each for each in place.alternates if forms.is_qualified(each, place.source_name, place.country)
        )
    for name in latin:
        yield name, Kind.OTHER_NAME if name not in (place.name, *place.names.values()) else Kind.NAME, 1
        if place.country in GERMAN_SPEAKING | ENGLISH_SPEAKING:
            for short in forms.shortenings(name, place.country):
                yield short, Kind.OTHER_NAME if name.startswith(short + " ") else Kind.NAME, 1
    scripts = {language.script for language in sources.languages_of(place.country)}
    if "Latin" in scripts:
        yield from _postal_keys(place)
    if scripts and place.country not in CYRILLIC | GERMAN_SPEAKING | ENGLISH_SPEAKING:
        yield from _home_keys(place)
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


def _postal_keys(place: Record) -> Iterator[Key]:
    """What the post calls a place that the source has under an English or an official name: Mantova."""
    for name in place.alternates:
        key = name_key(name)
        if key in countries.table() or (place.parent and key.startswith(name_key(place.parent.name))):
            continue  # Hamburg-Wandsbek is Hamburg
        bearers = _by_name().get(key, [])
        if sources.has_post_office(place, name, _POST_OFFICE_KM) and all(
            place.km_to(each) > 60 for each in bearers
        ):
            yield name, Kind.OTHER_NAME, _FORMER_NAME_WEIGHT if bearers else 1


def _home_keys(place: Record) -> Iterator[Key]:
    """The names by which the place's own country knows it, with their short and case forms."""
    language = sources.languages_of(place.country)[0].code
    if language not in naming.ALPHABETS and language in place.names:
        yield place.names[language], Kind.FAMILIAR, 1
    if place.population >= _TOWN:
        yield from _declined(place.name, language, Kind.NAME)
    for short in forms.shortenings(place.name, place.country):
        if not re.match(rf"{re.escape(short)}\W", place.name):
            yield short, Kind.NAME, 1
        elif place.population >= _TOWN and short.isalpha() and not _namesakes(place, short):
            yield from _declined(short, language, Kind.FAMILIAR, 0.5)


def _province_keys(region: Record, code: str, name: str) -> Iterator[Key]:
    """A province or a department stands for its region, unless it is named for a town."""
    if packs.country(region.country).name and region.country not in ENGLISH_SPEAKING:
        yield (
            name,
            Kind.CODE if _namesakes(region, name) else Kind.FAMILIAR,
            0.1,
        )
        if country_rules(region.country).writes_region_codes:
            yield code, Kind.CODE, 1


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
        kind = {"~": Kind.OTHER_NAME, "?": Kind.FAMILIAR, "^": Kind.FAMILIAR}.get(name[0], Kind.NAME)
        yield from _declined(name.lstrip("~?^"), language, kind)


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
    if country_rules(region.country).writes_region_codes and region.region:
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
