"""Case forms, adjectives and other spellings of a name."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from wordfreq import zipf_frequency

from sitelore import packs
from sitelore.language.spelling import fold
from tools.gazetteer import sources
from tools.gazetteer.naming import morphology

_COMPASS = ("North", "South", "East", "West")


def case_forms(name: str, language: str) -> set[str]:
    """The oblique forms. A few too many do no harm, since no text holds them."""
    parts = re.findall(r"([\w'’ʼ]+)(\W*)", fold(name))
    cases = range(len(next(iter(_endings(language).values()), ())))
    return {" ".join(words) for case in cases for words in product(*_choices(parts, case, language))}


def _choices(parts: list[tuple[str, str]], case: int, language: str) -> Iterator[list[str]]:
    pack, is_fixed, may_stay = packs.language(language), False, False
    for word, gap in parts:
        is_fixed = is_fixed or word in pack.words("places/links")  # Ростове-на-Дону
        forms = [word] if is_fixed or len(word) < 3 or "." in gap else _decline(word, case, language)
        yield [*forms, word] if may_stay or gap == "-" else forms  # Санкт-Петербурге, Республике Коми
        may_stay = may_stay or any(
            kind.split()[-1] == word for kind, *_ in pack.entries("places/region_types")
        )


def _decline(word: str, case: int, language: str) -> list[str]:
    endings = _endings(language)
    for cut in range(len(word)):
        if word[cut:] in endings:
            return [word[:cut] + ending for ending in endings[word[cut:]][case]]
    after = next(
        (cases for letters, cases in endings.items() if letters[0] == "+" and word[-1] in letters), None
    )
    return [word + ending for ending in after[case]] if after else [word]


@cache
def _endings(language: str) -> dict[str, list[list[str]]]:
    rows = packs.language(language).entries("places/endings")
    return {ending: [case.split("/") for case in cases] for ending, *cases in rows}


@cache
def _entries(name: str, country: str) -> list[packs.Entry]:
    """A list in English and in the country's languages."""
    languages = {packs.language(packs.COMMON_LANGUAGE), *sources.languages_of(country)}
    return sorted(entry for language in languages for entry in language.entries(name))


@cache
def _qualified(country: str) -> re.Pattern[str]:
    """A name, the link such as "am" or "sur" if it has one, and what sets it apart from its namesakes."""
    links = sorted(
        {link for entry in _entries("places/links", country) for link in entry}, key=len, reverse=True
    )
    linked = "|".join(link.replace(" ", "[ -]") for link in links)
    return re.compile(rf"(.{{3,}}?)(?:[ -]({linked})[ -]| ?[(/] ?)([^)]+)\)?")


def adjectives(name: str, language: str) -> list[str]:
    """The dictionary forms that a rule gives and that are in use."""
    word = fold(name)
    if language == "de":
        base = _qualified("DE").sub(r"\1", word)
        return [re.sub("(?<=ing)en$|(?<=haus)en$|(?<=kirch)en$|e$", "", base) + "er"]
    if " " in word or word.endswith(("ий", "ый", "ое", "ая")):
        return []
    if word.endswith(("ск", "цк", "ськ", "цьк")):
        return [word + "ий"]
    if len(stem := word.rstrip("аяоеыиіь")) < 2:
        return []
    suffixes = (
        ("ский", "ской", "ьский", "инский", "енский", "кий")
        if language == "ru"
        else ("ський", "ьський", "ький")
    )
    guesses = [
        stem + suffix
        for suffix in suffixes
        if not suffix.startswith(("к", "ьк")) or stem.endswith(("ц", "с"))
    ]
    return [guess for guess in guesses if _is_adjective_of(guess, word, language)]


def _is_adjective_of(adjective: str, name: str, language: str) -> bool:
    usage = zipf_frequency(adjective, language)
    is_known = usage > 0 or language == "uk" or morphology().word_is_known(adjective)
    return is_known and usage < max(zipf_frequency(name, language), 2) + 0.6


def adjective_forms(adjective: str, language: str) -> list[str]:
    if language == "de":
        return [adjective]
    return [
        adjective[:-2] + ending for ending in packs.language(language).entries("places/adjective_endings")[0]
    ]


def spellings(name: str, country: str = "") -> set[str]:
    """The name with and without apostrophes, umlauts, and abbreviations such as St and Mt."""
    found = {name}
    spaced = name.replace("-", " ").replace(". ", " ")
    for words in _entries("places/first_words", country):
        if first := next((word for word in words if spaced.startswith(f"{word} ")), None):
            found.update(word + spaced.removeprefix(first) for word in words)
    found |= {each.translate(_respelled()) for each in found}
    return found | {re.sub("['’ʼ]", "", each) for each in found}


@cache
def _respelled() -> dict[int, str]:
    return str.maketrans(dict(map(str.split, packs.words("places/respelled", language=None))))


def shortenings(name: str, country: str) -> set[str]:
    """Frankfurt, Frankfurt/Main, Frankfurt a. M. and the like for Frankfurt am Main."""
    if not (match := _qualified(country).fullmatch(name)):
        first, _, rest = name.partition(" ")
        return {f"{first[0]} {rest}"} if first in _COMPASS and len(rest) > 5 else set()
    base, link, qualifier = match.groups()
    link = (link or "").replace("-", " ")
    alike = next((entry for entry in _entries("places/links", country) if link in entry and entry[1:]), None)
    links = (
        set(alike or {"", link, " ".join(word[0] for word in link.split())})
        if link
        else {"", "an der", "a d"}
    )
    tails = {f"{each} {qualifier}" for each in links} | {f"{each} {qualifier[0]}" for each in links if each}
    return {base} | {f"{base} {tail}" for tail in tails}


def is_qualified(name: str, base: str, country: str) -> bool:
    match = _qualified(country).fullmatch(name)
    return bool(match and match[1] == base and match[2])


def region_spellings(name: str, language: str) -> set[str]:
    """Самарская обл. and обл. Самарская for Самарская область."""
    found = {name}
    for kind, *abbreviations in packs.language(language).entries("places/region_types"):
        proper = re.sub(rf"\b{kind}\b", "", name, flags=re.IGNORECASE).strip()
        if proper != name:
            found.update(re.sub(rf"\b{kind}\b", each, name, flags=re.IGNORECASE) for each in abbreviations)
            found.update(f"{each} {proper}" for each in (kind, *abbreviations))
            found.update(f"{proper} {each}" for each in (kind, *abbreviations))
    return found


def bare_region_name(name: str, language: str) -> str:
    kinds = sorted((kind for kind, *_ in packs.language(language).entries("places/region_types")), key=len)
    return re.sub(rf"\b({'|'.join(reversed(kinds))})\b", "", name, flags=re.IGNORECASE) if kinds else name
