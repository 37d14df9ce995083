"""Evens out the spellings of a word."""

import re

_LOOKALIKES = str.maketrans("aceiopxyABCEHIKMOPTX", "асеіорхуАВСЕНІКМОРТХ")
_CYRILLIC = re.compile("[а-яА-Я]")


def fold(text: str) -> str:
    """Lower case, with ё as е. The length stays the same, so offsets hold in both texts."""
    return text.replace("İ", "i").lower().replace("ё", "е")


def mend_lookalikes(word: str) -> str:
    """Turn the Latin letters that stand in for Cyrillic ones in a Cyrillic word into the real ones."""
    return word.translate(_LOOKALIKES) if _CYRILLIC.search(word) else word
