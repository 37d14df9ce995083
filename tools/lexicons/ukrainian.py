"""Ukrainian readings: each form goes to the paradigm whose other forms are most in use."""

import math
import re
from collections.abc import Iterator
from itertools import islice

import wordfreq

from sitelore.language.lexicon import FEMININE, GENITIVE, MASCULINE, NEUTER, OF, PLURAL, Kind, Reading
from tools.lexicons import Entry, edits

FORMS = 120_000
# The six cases in the singular, then in the plural. "0" is no ending, and "/" parts alternatives.
NOUNS = [
    (MASCULINE, "0 а/у у 0 ом і/у", "и ів ам и ами ах"),
    (MASCULINE, "0 а/у у 0 ем і", "і ів ам і ами ах"),
    (MASCULINE, "ь я/ю ю ь ем і", "і ів ям і ями ях"),
    (MASCULINE, "й я/ю ю й єм ї", "ї їв ям ї ями ях"),
    (MASCULINE, "ок ка/ку ку ок ком ку", "ки ків кам ки ками ках"),
    (MASCULINE, "ець ця цю ець цем ці", "ці ців цям ці цями цях"),
    (MASCULINE, "ень ня ню ень нем ні", "ні нів ням ні нями нях"),
    (MASCULINE, "ір ору/ора ору ір ором орі", "ори орів орам ори орами орах"),
    (MASCULINE, "ів ова ову ів овом ові", "ови овів овам ови овами овах"),
    (MASCULINE, "їв єва єву їв євом єві", "єви євів євам єви євами євах"),
    (MASCULINE, "іб обу обу іб обом обі", "оби обів обам оби обами обах"),
    (FEMININE, "а и і у ою і", "и 0 ам и ами ах"),
    (FEMININE, "ка ки ці ку кою ці", "ки ок/к кам ки ками ках"),
    (FEMININE, "га ги зі гу гою зі", "ги г гам ги гами гах"),
    (FEMININE, "а і і у ею і", "і 0 ам і ами ах"),
    (FEMININE, "я і і ю ею і", "і ь ям і ями ях"),
    (FEMININE, "я ї ї ю єю ї", "ї й ям ї ями ях"),
    (FEMININE, "ість ості ості ість істю ості", "ості остей остям ості остями остях"),
    (FEMININE, "ь і і ь лю/ю і", "і ей ям і ями ях"),
    (NEUTER, "о а у о ом і", "а 0 ам а ами ах"),
    (NEUTER, "но на ну но ном ні", "на он/ен нам на нами нах"),
    (NEUTER, "е я/а ю/у е ем і", "я ь/0 ям/ам я ями/ами ях/ах"),
    (NEUTER, "ння ння нню ння нням нні", "ння нь нням ння ннями ннях"),
    (NEUTER, "тя тя тю тя тям ті", "тя тів тям тя тями тях"),
]
ADJECTIVES = [
    ("ий ого ому ий им ому", "а ої ій у ою ій", "е ого ому е им ому", "і их им і ими их"),
    ("ій ього ьому ій ім ьому", "я ьої ій ю ьою ій", "є ього ьому є ім ьому", "і іх ім і іми іх"),
]
VERB_ENDING = re.compile("(.+?)(ти|в|ла|ло|ли|є|ють|ємо|єте|єш|йте|ть|мо|те|но)$")
NOT_A_NOUN = re.compile("(ся|сь|[аяую]ють|[аяую]є(мо|те)?|[ую]вати|ючи|ить|ять|уть|іть|емо|ете|[аеє]но)$")

Paradigm = tuple[Kind, dict[str, int], list[str]]  # the cells of each ending, and the four nominatives


def paradigm(kind: Kind, columns: dict[int, str]) -> Paradigm:
    cells: dict[str, int] = {}
    for column, row in columns.items():
        for case, endings in enumerate(row.split()):
            for ending in endings.replace("0", "").split("/"):
                cells[ending] = cells.get(ending, 0) | 1 << 4 * case + column
    singular = columns[min(columns)]
    return kind, cells, [columns.get(column, singular).split()[0].strip("0") for column in range(4)]


PARADIGMS = [paradigm(Kind.NOUN, {gender: one, PLURAL: many}) for gender, one, many in NOUNS]
PARADIGMS += [paradigm(Kind.ADJECTIVE, dict(enumerate(rows))) for rows in ADJECTIVES]


def entries() -> Iterator[Entry]:
    for form, frequency in islice(wordfreq.get_frequency_dict("uk").items(), FORMS):
        if re.fullmatch("[а-щьюяіїєґ']+", form):
            yield form, frequency, read(form)


def read(form: str) -> Reading:
    fits = [
        (evidence(root, cells, nominatives), kind, cells[ending], [root + other for other in nominatives])
        for kind, cells, nominatives in PARADIGMS
        for ending in cells
        if form.endswith(ending) and len(root := form.removesuffix(ending)) >= 2
    ]
    if not fits or is_verb_or_adverb(form):
        return Reading()
    _, kind, agreement, nominatives = max(fits, key=lambda fit: fit[0])
    takes = agreement | (OF if agreement & GENITIVE else 0)
    if kind == Kind.ADJECTIVE:
        return Reading(kind, 0, agreement, takes, edits(form, nominatives))
    return Reading(kind, agreement, OF, takes, edits(form, nominatives))


def evidence(root: str, cells: dict[str, int], nominatives: list[str]) -> float:
    """Each form in use speaks for a paradigm, and each missing one a little against it."""
    forms = [root + ending for ending in (*cells, nominatives[0])]
    return sum(math.log10(usage(form)) + 9 if usage(form) else -0.5 for form in forms)


def is_verb_or_adverb(form: str) -> bool:
    if form.endswith("о") and usage(form[:-1] + "ий") and not usage(form[:-1] + "ом"):
        return True
    parts = VERB_ENDING.fullmatch(form)
    return bool(
        NOT_A_NOUN.search(form) or (parts and all(usage(parts[1] + end) for end in ("ти", "в", "ли")))
    )


def usage(word: str) -> float:
    return wordfreq.get_frequency_dict("uk").get(word, 0.0)
