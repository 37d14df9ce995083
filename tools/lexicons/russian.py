"""Russian readings, from the OpenCorpora dictionary through pymorphy3."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_

import wordfreq

from sitelore.language.lexicon import FULL_NAME, GENITIVE, OF, PLURAL, Kind, Reading, column_cells
from sitelore.language.spelling import fold
from tools.lexicons import Entry, edits
from tools.russian_forms import Parse, analyzer, russian_forms

FORMS = 250_000
GUESSED_FORMS = 60_000  # beyond these, a form that the dictionary lacks is mostly a misprint
CASES = dict(nomn=0, gent=1, gen2=1, datv=2, accs=3, acc2=3, ablt=4, loct=5, loc2=5)  # noqa: C408
GENDERS = {"masc": [0], "femn": [1], "neut": [2]}
COLUMNS = ({"sing", "masc"}, {"sing", "femn"}, {"sing", "neut"}, {"plur"})
NAME_KINDS = {
    "Name": Kind.PERSON,
    "Surn": Kind.PERSON,
    "Patr": Kind.PERSON,
    "Geox": Kind.PLACE,
    "Orgn": Kind.NAME,
    "Trad": Kind.NAME,
    "Abbr": Kind.NAME,
}


def entries() -> Iterator[Entry]:
    for rank, (form, frequency, parses) in enumerate(russian_forms(FORMS)):
        if parses[0].is_known:
            yield fold(form), frequency, read(fold(form), parses)
        elif rank < GUESSED_FORMS and (reading := read_unknown(fold(form), parses)):
            yield fold(form), frequency, reading


def read(form: str, parses: list[Parse]) -> Reading:
    best = max(parses, key=lambda parse: (parse.score, kind_of(parse) <= Kind.NOUN, usage(parse.normal_form)))
    same = [p for p in parses if (p.normal_form, p.tag.POS) == (best.normal_form, best.tag.POS)]
    if best.tag.POS == "NOUN":
        adjectives = [p for p in parses if p.tag.POS == "ADJF" and "Poss" not in p.tag]
        return noun(form, same, adjectives if kind_of(best) == Kind.NOUN else [])
    if best.tag.POS in ("ADJF", "PRTF") and "Apro" not in best.tag:
        agreement = cells(same)
        return Reading(kind_of(best), 0, agreement, takes(agreement), nominatives(form, best))
    return Reading()


def read_unknown(form: str, parses: list[Parse]) -> Reading | None:
    """Mostly names and loan words, for which pymorphy3's guess at a verb or a plural is seldom right."""
    endings = (("", "а", "у", "ом", "е"), ("а", "ы", "е", "у", "ой"))
    for paradigm in endings:
        for case, ending in zip((0, 1, 2, 4 if paradigm[0] == "" else 3, 5), paradigm, strict=True):
            root = form.removesuffix(ending)
            if form.endswith(ending) and all(usage(root + other) for other in paradigm):
                agreement = 1 << 4 * case + endings.index(paradigm)
                changes = edits(form, [root + paradigm[0]] * 4)
                return Reading(Kind.NOUN, agreement, OF, takes(agreement), changes)
    return read(form, parses) if parses[0].tag.POS == "ADJF" else None


def noun(form: str, parses: list[Parse], adjectives: list[Parse]) -> Reading:
    """A noun such as "столовая" is an adjective too, and changes like one."""
    best, heads, modifies = parses[0], cells(parses), cells(adjectives)
    kind = kind_of(best)
    if heads & ~column_cells(PLURAL) and (kind > Kind.NOUN or not has_usual_plural(best.normal_form)):
        heads &= ~column_cells(PLURAL)
    forms = () if "Fixd" in best.tag else nominatives(form, adjectives[0] if adjectives else best)
    if "Name" in best.tag or "Patr" in best.tag:
        return Reading(kind, heads, FULL_NAME, 0, forms)
    gives = modifies | (OF if kind in (Kind.NOUN, Kind.NAME) else 0)
    return Reading(kind, heads, gives, takes(cells(parses) | modifies), forms)


def kind_of(parse: Parse) -> Kind:
    if parse.tag.POS != "NOUN":
        return Kind.PARTICIPLE if parse.tag.POS == "PRTF" else Kind.ADJECTIVE
    return next((kind for mark, kind in NAME_KINDS.items() if mark in parse.tag), Kind.NOUN)


def cells(parses: list[Parse]) -> int:
    bits = (
        1 << 4 * CASES[parse.tag.case] + column
        for parse in parses
        if parse.tag.case in CASES
        for column in ([PLURAL] if parse.tag.number == "plur" else GENDERS.get(parse.tag.gender, [0, 1]))
    )
    return reduce(or_, bits, 0)


def takes(agreement: int) -> int:
    return agreement | (OF if agreement & GENITIVE else 0)


def nominatives(form: str, parse: Parse) -> tuple[tuple[int, str], ...]:
    """A participle keeps its tense and voice, and a superlative its degree."""
    marks = {"past", "pres", "actv", "pssv", "Supr"}
    forms = [
        other
        for other in parse.lexeme
        if {"nomn", parse.tag.POS} in other.tag and other.tag.grammemes & marks == parse.tag.grammemes & marks
    ]
    forms.sort(
        key=lambda other: other.word[0] != parse.word[0] or bool({"Infr", "Arch"} & other.tag.grammemes)
    )
    first = forms[0].word if forms else form
    return edits(form, [fold(next((f.word for f in forms if column in f.tag), first)) for column in COLUMNS])


@cache
def has_usual_plural(lemma: str) -> bool:
    """Judged by the instrumental, the one case in which the numbers never look alike."""
    forms = [form for parse in analyzer().parse(lemma)[:1] for form in parse.lexeme if "ablt" in form.tag]
    plural = sum(usage(form.word) for form in forms if "plur" in form.tag)
    return plural > 0.2 * sum(usage(form.word) for form in forms)


def usage(word: str) -> float:
    frequencies = wordfreq.get_frequency_dict("ru")
    return frequencies.get(word) or frequencies.get(fold(word), 0.0)
