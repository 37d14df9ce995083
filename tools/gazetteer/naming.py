"""Chooses each place's name in each language. GeoNames' alternate names carry no language.

The Russian or Ukrainian name is chosen by closeness of transliteration, the dictionary's place-name tag,
word frequency and the names of post offices. A pack's list overrules the choice.
"""

import re
from functools import cache

from pymorphy3 import MorphAnalyzer
from rapidfuzz.fuzz import ratio
from wordfreq import zipf_frequency

from sitelore import packs
from sitelore.language.spelling import fold, script_of
from sitelore.places.names import name_key
from sitelore.places.translit import skeleton
from tools.gazetteer import sources
from tools.gazetteer.regions import CITY_REGIONS, members
from tools.gazetteer.sources import CYRILLIC, FORMER_USSR, Record
from tools.lexicons.frequent import frequencies

ALPHABETS = {
    "ru": re.compile(r"[А-ЯЁ][-а-яёА-ЯЁ0-9 ]+"),
    "uk": re.compile(r"(?!.*[ыэъЫЭ])[А-ЯІЇЄҐ][-а-яіїєґА-ЯІЇЄҐ0-9 '’ʼ]+"),
}
_UKRAINIAN_LOOK = re.compile("[іїєІЇЄ]|[сцз]ьк")
_RUSSIAN_LOOK = re.compile("[сц]к(ий|ая|ое)?$|(ое|ая|ово|ево|[ое]вка)$")
_NOT_RUSSIAN_LOOK = re.compile("[сцз]ьк|шч|чы|жы|дз[ея]|ць$")
_KNOWN_ABROAD = 300_000  # a city of this size is named in Russian and Ukrainian texts
_NOT_TRANSLITERATED = re.compile("[’ʼ”]")

morphology = cache(MorphAnalyzer)


@cache
def is_toponym(name: str) -> bool:
    """Whether the Russian dictionary knows the name's last word as a place's."""
    word = name.lower().split()[-1]
    return any(p.is_known and {"Geox", "nomn"} in p.tag for p in morphology().parse(word))


def similarity(a: str, b: str) -> float:
    return ratio(skeleton(name_key(a)).replace("h", "g"), skeleton(name_key(b)).replace("h", "g")) / 100


def _russian_name(place: Record) -> str | None:
    def score(name: str) -> float:
        plain = fold(name)
        usage = 0.25 * is_toponym(plain) + 0.06 * zipf_frequency(plain, "ru") / len(name.split())
        usage += 0.03 * ("ё" in name)
        if place.country == "RU":
            return (
                2 * similarity(name, place.source_name) + usage + 0.2 * sources.has_post_office(place, name)
            )
        # The source's name is Ukrainian or Belarusian, so the closest spelling is seldom the Russian one.
        is_native = name == place.names.get("uk") or bool(_NOT_RUSSIAN_LOOK.search(name))
        looks = 0.15 * bool(_RUSSIAN_LOOK.search(name)) - 0.3 * is_native
        return similarity(name, place.source_name) + usage + looks

    name = max(_candidates(place, "ru"), key=score, default=None)
    return name if name and (place.country in FORMER_USSR or is_toponym(name)) else None


def _ukrainian_name(place: Record) -> str | None:
    def score(name: str) -> float:
        looks = 0.2 * bool(_UKRAINIAN_LOOK.search(name)) - 0.2 * bool(_RUSSIAN_LOOK.search(name))
        usage = 0.3 * sources.has_post_office(place, name) + 0.08 * zipf_frequency(name, "uk")
        return 2 * similarity(name, place.source_name) + looks + usage

    if place.country == "UA":
        return max(_candidates(place, "uk"), key=score, default=None)
    in_use = (name for name in _candidates(place, "uk") if zipf_frequency(name, "uk") > 2)
    close = (name for name in in_use if similarity(name, place.names["ru"]) > 0.7)
    return max(close, key=lambda name: zipf_frequency(name, "uk"), default=None)


def _name_in_script(place: Record, language: packs.Language) -> str | None:
    """Of the alternate names that the source's may be a transliteration of, the most used."""
    written = (name for name in place.alternates if "Latin" != language.script == script_of(name[:1]))
    close = {name: fit for name in written if (fit := similarity(name, place.source_name)) > 0.75}
    usage = frequencies(language) if close else {}
    return max(close, key=lambda name: (usage.get(name.casefold(), 0), close[name]), default=None)


def _candidates(place: Record, language: str) -> list[str]:
    names = [
        re.sub("[’ʼ]", "'", name.replace("\u0301", "")).removesuffix(" район") for name in place.alternates
    ]
    return [name for name in names if ALPHABETS[language].fullmatch(name)]


def name_settlements() -> None:
    for place in sources.settlements():
        is_soviet = place.country in FORMER_USSR
        place.names["en"] = _plain_name(place)
        if place.country == "UA" and (name := _ukrainian_name(place)):
            place.names["uk"] = name
        if (is_soviet or place.population >= _KNOWN_ABROAD) and (name := _russian_name(place)):
            place.names["ru"] = name
            if place.country != "UA" and place.population >= _KNOWN_ABROAD:
                place.names["uk"] = _ukrainian_name(place) or name
        for language in sources.languages_of(place.country)[:1]:
            if language.code not in ALPHABETS and (name := _name_in_script(place, language)):
                place.names[language.code] = name
    for language, (reference, name, *_) in sources.listed("places/cities"):
        sources.settlement(reference).names[language] = name
    for place in sources.settlements():
        _settle(place)
    for country in packs.countries("local_names"):
        for source_name, name in country.entries("local_names"):
            sources.settlement(f"{country.code} {source_name}").name = name


def name_regions(regions: dict[str, Record]) -> None:
    for region in regions.values():
        region.names["en"] = (
            _english_region_name(region) if region.country in CYRILLIC else region.source_name
        )
    for language, (code, name, *_) in sources.listed("places/regions"):
        regions[code].names[language] = name
    for code, region in regions.items():
        _settle(region)
        if code in CITY_REGIONS and code != "US-DC":
            region.name, region.names = members()[code][0].name, members()[code][0].names


def _english_region_name(region: Record) -> str:
    english = re.compile(r"[A-Za-z -]+ (Oblast|Region|Krai|Republic|Okrug)|Republic of [A-Za-z -]+")
    return next(filter(english.fullmatch, region.alternates), region.source_name)


def _plain_name(place: Record) -> str:
    return (
        _NOT_TRANSLITERATED.sub("", place.source_name) if place.country in FORMER_USSR else place.source_name
    )


def _settle(place: Record) -> None:
    """Pick the name at home."""
    spoken = [language.code for language in sources.languages_of(place.country)]
    if place.country in CYRILLIC:
        place.name = next(filter(None, map(place.names.get, (*spoken, "en"))))
    elif spoken and packs.language(spoken[0]).script == "Latin":
        place.name = place.names.get(spoken[0]) or _plain_name(place)
    else:
        place.name = place.names["en"]
