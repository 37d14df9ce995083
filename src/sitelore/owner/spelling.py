"""Cuts possible names out of a title, a copyright line or a logo's text, and compares their spellings."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from sitelore import packs
from sitelore.language.legal_forms import QUOTED, any_of, without_form
from sitelore.language.spelling import fold, unaccented
from sitelore.places import gazetteer
from sitelore.places.mentions import mention_at, nominative
from sitelore.places.translit import skeleton

_WORD = re.compile(r"[^\W_]+")
_SEPARATOR = re.compile(
    r" [-–—−·•/\\:>~*+l]+ |[|•©®™]|(?<!\w)·|·(?!\w)|\([cCсС]\)|[:!?;] |\s»\s|\s«\s|(?<=[\w»\"”]{5})\. |[–—] "
)
_YEARS = re.compile(r"(?<!\w)(?:19|20)\d\d(?:\s?[-–—−,/]\s?(?:19|20)?\d\d)?(?!\d)(?: ?гг?\b\.?)?")
_ASIDE = re.compile(r", | ?[()]")
_QUOTED = re.compile(QUOTED)
_QUOTES = '«»"“”„'
_QUOTE = re.compile(f"[{_QUOTES}]")
_EDGES = " ,;:-–—−_/\\'‘’!*#&<>[]"
_MAX_NAME = 100
_TOWN = 10_000  # people; almost any word is some village's name


class Vocabulary(NamedTuple):
    """A language's owner/words.txt."""

    filler: re.Pattern[str]
    credit: re.Pattern[str]
    kind: re.Pattern[str]
    near: re.Pattern[str]
    no_names: frozenset[str]


@cache
def vocabulary(language: str) -> Vocabulary:
    def listed(label: str) -> frozenset[str]:
        return packs.labelled("owner/words", label, language=language)

    return Vocabulary(
        re.compile(rf"\b(?:{any_of(listed('filler'))})(?![\w-])"),
        re.compile(rf"\b(?:{any_of(listed('credit'))})(?!\w)"),
        re.compile(rf"(?:{any_of(listed('kind'))}) "),
        re.compile(rf" (?:{any_of(listed('near'))})\.? "),
        frozenset(map(words_of, listed("page") | listed("sample") | listed("kind"))),
    )


@lru_cache(maxsize=4096)
def words_of(text: str) -> str:
    """The words, folded and with a space on each side of each, so that `in` finds whole ones."""
    return f" {' '.join(_WORD.findall(unaccented(fold(text))))} "


def name_key(name: str, language: str | None = None) -> str:
    """What the spellings of a name share: no legal form, case, accents, spaces or punctuation."""
    return words_of(without_form(name, language)).replace(" ", "")


@lru_cache(maxsize=4096)
def sound_of(name: str) -> str:
    """What a name shares with a host name that spells it in Latin letters."""
    return skeleton(unaccented(fold(name))).replace("c", "k").replace("e", "")


def is_stock(words: str, language: str) -> bool:
    """Whether these words name a page or fill a template: "Home", "Your Company", "Untitled 2"."""
    return words.rstrip(" 0123456789") + " " in vocabulary(language).no_names


def mail_domain(email: str) -> str:
    return email.partition("@")[2].partition(".")[0]


@lru_cache(maxsize=4096)
def parts_of(text: str, language: str, is_notice: bool = False) -> tuple[str, ...]:
    """The stretches between separators and stock phrases. A notice also loses its years and its credits."""
    words = vocabulary(language)
    if is_notice:
        credit = words.credit.search(fold(text))
        text = _YEARS.sub("|", text[: credit.start()] if credit else text)
    for filler in reversed(list(words.filler.finditer(fold(text)))):
        text = f"{text[: filler.start()]}|{text[filler.end() :]}"
    parts = (tidy_name(part, language) for part in _SEPARATOR.split(text) if len(part) > 2 or part.isalnum())
    return tuple(part for part in parts if 1 < len(part) <= _MAX_NAME and any(map(str.isalpha, part)))


@lru_cache(maxsize=4096)
def tidy_name(text: str, language: str) -> str:
    """Without stray signs, a firm's legal form and the quotes around the whole."""
    name = without_form(
        text.lstrip(_EDGES + ".").rstrip(_EDGES).removeprefix("by ").removeprefix("www."), language
    )
    name = name.rstrip(".") if name.count(".") == 1 or name[-3:-1].isalpha() else name
    if name[:1] in _QUOTES and (whole := _QUOTED.match(name)) and whole.end() == len(name):
        name = name[1:-1]
    return closed(name.strip(_EDGES))


def closed(name: str) -> str:
    """With its quotes in pairs: a lone one at an end is dropped, and an open one is closed."""
    quotes = _QUOTE.findall(name)
    if len(quotes) % 2 == 0:
        return name
    if len(quotes) == 1 and name != (bare := name.strip(_QUOTES)):
        return bare
    return name + {"«": "»", "“": "”", "„": "“", '"': '"'}.get(quotes[0], "")


@lru_cache(maxsize=4096)
def is_town(name: str) -> bool:
    return any(place.population > _TOWN for place in gazetteer.lookup(name))


@lru_cache(maxsize=4096)
def names_town(name: str, language: str) -> bool:
    """Like `is_town`, in any case form."""
    mention = mention_at(name, 0, language)
    is_whole = mention is not None and mention.end == len(name)
    return is_town(nominative(name, mention, language) if mention and is_whole else name)


def ends_in_place(name: str) -> bool:
    """Whether a town or a region follows its last comma: "Golden Wok Dover, Delaware"."""
    _, comma, last = name.rpartition(", ")
    return bool(comma) and (is_town(last) or bool(gazetteer.lookup_regions(last)))


def quoted_in(part: str, language: str) -> list[str]:
    return [tidy_name(quoted, language) for quoted in _QUOTED.findall(part)]


def pieces_of(part: str, language: str) -> Iterator[str]:
    """What is left without an aside, a place or a word for the kind of firm; and a brand in capitals."""
    part, *asides = _ASIDE.split(part)
    if asides:
        yield from (tidy_name(each, language) for each in (part, asides[0]))
    words, folded = vocabulary(language), fold(part)
    if near := words.near.search(folded):
        yield tidy_name(part[: near.start()], language)
    head, _, last = part.rpartition(" ")
    if " " in head and last[:1].isupper() and is_town(last):
        yield tidy_name(head, language)
    elif " " in head and last.isupper() and not head.isupper():
        yield last
    if kind := words.kind.match(folded):
        yield tidy_name(part[kind.end() :], language)
