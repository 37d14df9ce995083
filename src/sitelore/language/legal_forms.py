"""Finds the names that come with a legal form, such as ООО «Ромашка» or Holzwerk am Kanal GmbH."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sitelore import packs
from sitelore.language.spelling import fold

_OPENS, _CLOSES = '«"“„', '»"”“'
_INSIDE = rf"[^\n{_OPENS}{_CLOSES}]"
# A name inside another's quotes often shares its closing one: ООО «Завод «Заря».
_INNER = rf"(?<= )[{_OPENS}](?=\w){_INSIDE}{{1,60}}+[{_CLOSES}]{{1,2}}"
QUOTED = rf"[{_OPENS}] ?{_INSIDE}{{2,90}}+(?:{_INNER}|[{_CLOSES}])"
_QUOTED_NAME = re.compile(rf"(?: [^\s{_OPENS}.,:]{{1,25}}){{0,3}}? ?{QUOTED}")
_WORD = re.compile(r" ([\w№&][\w.&'’+-]{0,30})")
_NAME_WORD = re.compile(r"[\w&+][\w&'’.+/!-]*,?")
_SENTENCE_END = re.compile(r"[^\W\d]{5}[.!]$|^(?:\d{4}\W)*\d{4}\W?$|,$")  # or a year, or a list's comma
# What follows a name without quotes: "ИНН/КПП 6316…", "Тел. 8 800…".
_LABELLED_NUMBER = re.compile(r"(?:[A-ZА-ЯЄІЇ]{3,6}(?:/\w+)*[ :№]{0,3}|\w{3,}[.:]{1,2} ?)[\d+(][\d ()-]{7}")
_MAX_WORDS = 6
_LOOK_BACK = 100


class Forms(NamedTuple):
    leading: re.Pattern[str]
    trailing: re.Pattern[str]
    before: tuple[str, ...]  # a firm's forms, the longest first
    after: tuple[str, ...]
    joiners: frozenset[str]
    fillers: frozenset[str]


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of these phrases. Without any, it matches nothing."""
    ordered = sorted(set(phrases), key=lambda phrase: (phrase[0], -len(phrase), phrase))
    # `re` tries every choice in turn, so they are grouped by their first letter.
    groups = (
        f"{re.escape(first)}(?:{'|'.join(re.escape(phrase[1:]) for phrase in group)})"
        for first, group in groupby(ordered, key=itemgetter(0))
    )
    return "|".join(groups) or "(?!)"


@cache
def _forms(language: str | None) -> Forms:
    before, after, institution = (
        packs.labelled("owner/forms", label, language=language)
        for label in ("before", "after", "institution")
    )
    return Forms(
        re.compile(any_of(before | institution)),
        re.compile(rf" (?:{any_of(after)})(?![\w-])"),
        tuple(sorted(before, key=len, reverse=True)),
        tuple(f" {form}" for form in sorted(after, key=len, reverse=True)),
        packs.labelled("owner/words", "joiner", language=language) | {"&", "+"},
        packs.labelled("owner/words", "filler", language=language),
    )


def find_legal_names(text: str, language: str | None) -> list[tuple[int, str]]:
    """Each name, with its form, after its offset."""
    forms = _forms(language)
    return sorted((*_form_first(text, forms), *_form_last(text, forms)))


@lru_cache(maxsize=4096)
def without_form(name: str, language: str | None) -> str:
    """The name without a firm's legal form. An institution's stays, since people say it."""
    forms = _forms(language)
    if name.startswith(forms.before):
        size = next(len(form) for form in forms.before if name.startswith(form))
        name = name if name[size : size + 1].isalnum() else name[size:].lstrip()
    ending = name if name.endswith(forms.after) else name.removesuffix(".")
    if ending.endswith(forms.after):
        return ending.removesuffix(next(filter(ending.endswith, forms.after))).removesuffix(",")
    return name


def mentions(text: str, label: str, language: str | None) -> bool:
    """Whether the text has a stem that owner/words.txt lists under the label."""
    folded = fold(text)
    return any(stem in folded for stem in packs.labelled("owner/words", label, language=language))


def _form_first(text: str, forms: Forms) -> Iterator[tuple[int, str]]:
    end = 0
    for form in forms.leading.finditer(text):
        start = form.start()
        if start < end or text[start - 1 : start].isalnum():
            continue
        quoted = _QUOTED_NAME.match(text, form.end())
        end = quoted.end() if quoted else _end_of_plain_name(text, form.end())
        if end > form.end():
            yield start, text[start:end]


def _end_of_plain_name(text: str, position: int) -> int:
    for count in range(_MAX_WORDS // 2):
        word = _WORD.match(text, position)
        if not word or not (word[1][0].isupper() or word[1][0] == "№"):
            break
        if count and _LABELLED_NUMBER.match(text, word.start(1)):
            break
        if _SENTENCE_END.search(word[1]):
            return word.end() - 1
        position = word.end()
    return position


def _form_last(text: str, forms: Forms) -> Iterator[tuple[int, str]]:
    for form in forms.trailing.finditer(text):
        before = text[max(0, form.start() - _LOOK_BACK) : form.start()].rpartition("\n")[2]
        if words := _name_words(before.split(" "), forms):
            name = " ".join(words)
            yield form.start() - len(name), name + form[0]


def _name_words(words: list[str], forms: Forms) -> list[str]:
    """The words at the end that make a name: those with a capital, and the small ones that join them."""
    start = position = len(words)
    while position > max(0, len(words) - _MAX_WORDS - 1):
        word, is_last = words[position - 1], position == len(words)
        if not _NAME_WORD.fullmatch(word) or word.lower() in forms.fillers:
            break
        is_partner = word.endswith(",") and words[position + 1 : position + 2] == ["&"]  # Ash, Elm & Oak
        if not (is_last or is_partner) and _SENTENCE_END.search(word):
            break
        if word != word.lower() or (word[0].isdigit() and position == start) or len(words) == 1:
            start = position = position - 1
        elif position == start and not is_last and " ".join(words[position - 2 : position]) in forms.joiners:
            position -= 2
        elif position == start and not is_last and word in forms.joiners:
            position -= 1
        else:
            break
    return words[start:]
