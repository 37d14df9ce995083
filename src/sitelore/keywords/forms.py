"""Puts a phrase into its dictionary form, with agreement: "пластиковых окон" as "пластиковые окна"."""

from sitelore.keywords.phrases import Mention
from sitelore.keywords.words import CAPITALISES_NOUNS, CYRILLIC, LONGEST_ACRONYM, Word, known_words
from sitelore.language.lexicon import ANY_CELL, FULL_NAME, GENITIVE, NOMINATIVE, PLURAL, Kind, column_cells


def dictionary_form(mention: Mention, language: str) -> str:
    phrase, is_governed = mention
    tokens = phrase.split(" ")
    words = list(map(known_words(language).__getitem__, tokens))
    size, cells = _agreeing_part(words)
    if is_governed and cells & GENITIVE:  # "для печати" is no plural
        cells &= GENITIVE
    if not cells & NOMINATIVE:
        column = next((column for column in range(PLURAL) if cells & column_cells(column)), PLURAL)
        tokens[:size] = [_nominative(tokens[i], words[i], column) for i in range(size)]
    tokens[-1] = tokens[-1].removesuffix("'s")
    if len(tokens) > 1 and _is_proper_name(tokens[-1], words[-1], size == len(words), language):
        return " ".join(tokens)
    return " ".join(_cased(token, word, language) for token, word in zip(tokens, words, strict=True))


def _is_proper_name(last_token: str, last: Word, agrees: bool, language: str) -> bool:
    """Whether all the capitals are the phrase's own: "Нижний Новгород", but "ремонт Москвы"."""
    if language in CYRILLIC:
        return last_token.istitle() and agrees and last.reading.kind > Kind.NOUN and not last_token.isascii()
    return last_token.istitle() and language not in CAPITALISES_NOUNS


def _agreeing_part(words: list[Word]) -> tuple[int, int]:
    """How many words change together, and the cells that they all allow. A genitive after them stays."""
    cells = ANY_CELL
    for size, (word, following) in enumerate(zip(words, [*words[1:], Word()], strict=True), 1):
        join = word.gives & following.takes
        cells = cells & (join & ANY_CELL or word.heads or word.gives & ANY_CELL) or cells
        if not join & (ANY_CELL | FULL_NAME):
            return size, cells
    return len(words), cells


def _nominative(token: str, word: Word, column: int) -> str:
    changed = word.reading.nominative(token, column)
    return changed.upper() if token.isupper() else changed


def _cased(token: str, word: Word, language: str) -> str:
    """Only names keep their capitals, and the nouns of a language that capitalises them."""
    kind = word.reading.kind
    if token.isupper():
        is_fixed = not word.reading.nominatives and (
            language in CYRILLIC or word.rarity > 0.7 or len(token) < 3
        )
        if len(token) <= LONGEST_ACRONYM and (kind == Kind.NAME or (is_fixed and word.heads)):
            return token
        token = "-".join(map(str.capitalize, token.split("-")))
    if kind > Kind.NOUN or (language in CAPITALISES_NOUNS and kind == Kind.NOUN):
        return token
    return "-".join(part.lower() if part.istitle() and part.isalpha() else part for part in token.split("-"))
