"""Evens out the spellings of a word."""

import re
import unicodedata
from functools import cache

# For a character class. Beyond this range are only historic and mathematical letters.
CAPITALS = "".join(filter(str.isupper, map(chr, range(0x2000))))
_LOOKALIKES = str.maketrans("aceiopxyABCEHIKMOPTX", "асеіорхуАВСЕНІКМОРТХ")
_CYRILLIC = re.compile("[а-яА-Я]")
_ACCENTED = re.compile("[ß-ɏḀ-ỿΐά-ΰϊ-ώ\u0300-\u036f]")
# Unicode does not take these apart into a letter and an accent.
_BARRED = str.maketrans({"ß": "ss", "ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def fold(text: str) -> str:
    """Lower case, with ё as е. The length stays the same, so offsets hold in both texts."""
    return text.replace("İ", "i").lower().replace("ё", "е")


def mend_lookalikes(word: str) -> str:
    """Turn the Latin letters that stand in for Cyrillic ones in a Cyrillic word into the real ones."""
    return word.translate(_LOOKALIKES) if _CYRILLIC.search(word) else word


def unaccented(folded: str) -> str:
    """Without the accents on Latin and Greek letters. A Cyrillic letter stays whole: й is not и."""
    return folded if folded.isascii() else _ACCENTED.sub(lambda letter: _bare(letter[0]), folded)


@cache
def script_of(letter: str) -> str:
    """The first word of its Unicode name, as a manifest gives it: "Latin". Empty for what is no letter."""
    return unicodedata.name(letter, "").partition(" ")[0].title() if letter.isalpha() else ""


@cache
def _bare(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_BARRED)
