"""Puts a phrase into its dictionary form, with agreement: "пластиковых окон" as "пластиковые окна"."""

from sitelore.keywords.words import Word, is_cyrillic, known_words
from sitelore.language.lexicon import ANY_CELL, FULL_NAME, NOMINATIVE, PLURAL, Kind, column_cells

_LONGEST_ACRONYM = 5


def dictionary_form(phrase: str, language: str) -> str:
    tokens = phrase.split()
    words = list(map(known_words(language).__getitem__, tokens))
    size, cells = _agreeing_part(words)
    if not cells & NOMINATIVE:
        column = next((column for column in range(PLURAL) if cells & column_cells(column)), PLURAL)
        tokens[:size] = [_nominative(tokens[i], words[i], column) for i in range(size)]
    tokens[-1] = tokens[-1].removesuffix("'s")
    in_name = words[-1].reading.kind > Kind.NOUN and tokens[-1].istitle()
    in_name &= size == len(words) and not (language in ("ru", "uk") and not is_cyrillic(tokens[-1]))
    return " ".join(_cased(*pair, language, in_name) for pair in zip(tokens, words, strict=True))


def _agreeing_part(words: list[Word]) -> tuple[int, int]:
    """How many words change together, and the cells that they all allow. A genitive after them stays."""
    cells = ANY_CELL
    for size, (word, following) in enumerate(zip(words, [*words[1:], Word()], strict=True), 1):
        join = word.gives & following.takes
        cells = cells & (join & ANY_CELL or word.heads) or cells
        if not join & (ANY_CELL | FULL_NAME):
            return size, cells
    return len(words), cells


def _nominative(token: str, word: Word, column: int) -> str:
    changed = word.reading.nominative(token, column)
    return changed.upper() if token.isupper() else changed


def _cased(token: str, word: Word, language: str, in_name: bool) -> str:
    """Only names keep their capitals, and the nouns of a language that capitalises them."""
    kind = word.reading.kind
    if token.isupper():
        if len(token) <= _LONGEST_ACRONYM and (
            kind == Kind.NAME or not word.reading.nominatives and word.rarity > 0.7
        ):
            return token
        token = token.title()
    if in_name or kind > Kind.NOUN or language == "de" and kind == Kind.NOUN:
        return token
    return "-".join(part.lower() if part.istitle() else part for part in token.split("-"))
