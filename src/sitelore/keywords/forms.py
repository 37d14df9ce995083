"""Puts a phrase into its dictionary form, with agreement: "пластиковых окон" as "пластиковые окна"."""

from functools import cache

from sitelore import packs
from sitelore.keywords.grammar import grammar
from sitelore.keywords.phrases import Mention
from sitelore.keywords.words import LONGEST_ACRONYM, Word, known_words
from sitelore.language.lexicon import (
    ANY_CELL,
    FULL_NAME,
    GENITIVE,
    NOMINATIVE,
    PLURAL,
    Kind,
    column_cells,
    lexicon,
)
from sitelore.language.spelling import fold

HOMONYMS, USUAL_FORMS = "keywords/homonyms", "keywords/usual_forms"


def dictionary_form(mention: Mention, language: str) -> str:
    """A phrase whose nominative is in doubt stays as written, so that no word is made up."""
    phrase, is_governed = mention
    tokens = phrase.split(" ")
    words = list(map(known_words(language).__getitem__, tokens))
    size, cells = _agreeing_part(words)
    if is_governed and cells & GENITIVE:  # "для печати" is no plural
        cells &= GENITIVE
    if not cells & NOMINATIVE and not is_in_doubt(phrase, language):
        column = next((column for column in range(PLURAL) if cells & column_cells(column)), PLURAL)
        tokens[:size] = [_nominative(tokens[i], words[i], column, language) for i in range(size)]
    tokens[-1] = tokens[-1].removesuffix("'s")
    if len(tokens) > 1 and _is_proper_name(tokens[-1], words[-1], size == len(words), language):
        return " ".join(tokens)
    return " ".join(_cased(token, word, language) for token, word in zip(tokens, words, strict=True))


def is_in_doubt(phrase: str, language: str) -> bool:
    """Whether its head is a form of two nouns, "теста", or unknown and unclear: "обошьём", "скалодром"."""
    if not (endings := grammar(language).unclear_endings):
        return False
    tokens = phrase.split(" ")
    size, _ = _agreeing_part(list(map(known_words(language).__getitem__, tokens)))
    head = tokens[size - 1].rpartition("-")[2]
    is_unclear = fold(head).endswith(endings) and not lexicon(language).find(fold(head))
    return is_unclear or head in packs.language(language).words(HOMONYMS)


def lowered(text: str, language: str) -> str:
    return (text.replace("I", "ı") if grammar(language).has_dotless_i else text).replace("İ", "i").lower()


def _is_proper_name(last_token: str, last: Word, agrees: bool, language: str) -> bool:
    """Whether all the capitals are the phrase's own: "Нижний Новгород", but "ремонт Москвы"."""
    if grammar(language).declines:
        return last_token.istitle() and agrees and last.reading.kind > Kind.NOUN and not last_token.isascii()
    return last_token.istitle() and not packs.language(language).capitalises_nouns


def _agreeing_part(words: list[Word]) -> tuple[int, int]:
    """How many words change together, and the cells that they all allow. A genitive after them stays."""
    cells = ANY_CELL
    for size, (word, following) in enumerate(zip(words, [*words[1:], Word()], strict=True), 1):
        join = word.gives & following.takes
        cells = cells & (join & ANY_CELL or word.heads or word.gives & ANY_CELL) or cells
        if not join & (ANY_CELL | FULL_NAME):
            return size, cells
    return len(words), cells


def _nominative(token: str, word: Word, column: int, language: str) -> str:
    first, hyphen, last = word.reading.nominative(token, column).rpartition("-")
    found = lexicon(language).find(fold(first))
    if found and found[0].heads and not found[0].heads & NOMINATIVE:
        first = found[0].nominative(first, column)  # both parts change: "юристов-практиков"
    changed = first + hyphen + _usual_forms(language).get(last.lower(), last)
    return changed.upper() if token.isupper() else changed


@cache
def _usual_forms(language: str) -> dict[str, str]:
    return {rare: usual for usual, rare in packs.language(language).entries(USUAL_FORMS)}


def _cased(token: str, word: Word, language: str) -> str:
    """Only names keep their capitals, and the nouns of a language that capitalises them."""
    kind = word.reading.kind
    if token.isupper():
        is_fixed = not word.reading.nominatives and (
            grammar(language).declines or word.rarity > 0.7 or len(token) < 3
        )
        if len(token) <= LONGEST_ACRONYM and (kind == Kind.NAME or (is_fixed and word.heads)):
            return token
        token = "-".join(part[:1] + lowered(part[1:], language) for part in token.split("-"))
    if kind > Kind.NOUN or (kind == Kind.NOUN and packs.language(language).capitalises_nouns):
        return token
    return "-".join(
        lowered(part, language) if part.istitle() and part.isalpha() else part for part in token.split("-")
    )
