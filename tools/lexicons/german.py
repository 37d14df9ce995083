"""German readings, inferred from which forms of a word are in use. Capitals tell the nouns later."""

import re
from collections.abc import Iterator
from itertools import islice

import wordfreq

from sitelore.language.lexicon import Kind, Reading
from tools.lexicons import Entry, edits

FORMS = 100_000
MASCULINE, FEMININE, NEUTER, PLURAL = 1, 2, 4, 8
OBLIQUE_MASCULINE, OBLIQUE_FEMININE, OBLIQUE_PLURAL = MASCULINE << 8, FEMININE << 8, PLURAL << 8
# An ending joins only the nouns for which the nominative follows without knowing their gender.
AGREEMENT = {
    "e": FEMININE | PLURAL,
    "er": MASCULINE | OBLIQUE_FEMININE,
    "es": NEUTER,
    "en": OBLIQUE_FEMININE | OBLIQUE_PLURAL,
    "em": 0,
    "": 0,
}


def entries() -> Iterator[Entry]:
    for form, frequency in islice(wordfreq.get_frequency_dict("de").items(), FORMS):
        if form.isalpha():
            yield form, frequency, adjective(form) or noun(form)


def adjective(form: str) -> Reading | None:
    for ending, cells in AGREEMENT.items():
        root = form.removesuffix(ending)
        usages = [usage(root + other) for other in ("e", "en", "er", "es")]
        declined = min(usages) > max(usage(root) / 300, max(usages) / 60) and usage(root + "em") > 0
        if form.endswith(ending) and (
            declined or (re.search("..(lich|isch|ig|bar|sam|haft|los)$", root) and min(usages[:2]))
        ):
            forms = edits(form, [root + other for other in ("er", "e", "es", "e")])
            return Reading(Kind.ADJECTIVE, 0, cells, cells, forms)
    return None


def noun(form: str) -> Reading:
    """A genitive in -s and a dative plural in -n lose the ending where the shorter form is the usual one."""
    shorter = [
        form[:-size]
        for size, end in ((2, "...es$"), (1, "....s$|..e[rl]n$|[äöü][^aeiou]+en$"))
        if re.search(end, form)
    ]
    lemma = next((word for word in shorter if usage(word) > 1.2 * usage(form)), form)
    if lemma != form:
        cells = OBLIQUE_PLURAL if form.endswith("n") else OBLIQUE_MASCULINE
    elif re.search("(ung|heit|keit|schaft|ion|tät|ik|ur|enz|ei|e)$", form):
        cells = FEMININE | OBLIQUE_FEMININE
    elif re.search("(en|ern|eln)$", form) and usage(form + "s") < usage(form) / 300:
        cells = PLURAL | OBLIQUE_PLURAL
    else:
        cells = MASCULINE | NEUTER | (PLURAL if re.search("(er|el)$", form) else 0)
    return Reading(Kind.NOUN, cells, 0, cells, edits(form, [lemma] * 4))


def usage(word: str) -> float:
    return wordfreq.get_frequency_dict("de").get(word, 0.0)
