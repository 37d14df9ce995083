"""Cuts text into words."""

import re
import unicodedata

from sitelore.language.spelling import fold

# `\w` leaves out the vowel signs of the Indic scripts.
_LETTERS = r"[\w\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(rf"{_LETTERS}+(?:'{_LETTERS}+)*")
_TOKEN = re.compile(rf"{_LETTERS}+(?:[-'&]{_LETTERS}+)*(?:\+\+|#)?|[^ ]")
# Soft hyphens, stress marks and zero-width signs stand inside words without parting them.
_RESPELLED = {
    **dict.fromkeys("\u00ad\u0301\u200b\u200d\u2060\ufeff", ""),
    **dict.fromkeys("’ʼ", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u00a0\u2009\u202f_", " "),
}


def tidy(text: str) -> str:
    """The text with one spelling for each letter, space, hyphen and apostrophe."""
    text = unicodedata.normalize("NFC", text)
    for sign, plain in _RESPELLED.items():  # many times faster than str.translate
        text = text.replace(sign, plain)
    return text


def folded_words(text: str) -> list[str]:
    """The words and numbers in lower case. A hyphen parts words."""
    return _WORD.findall(fold(tidy(text)))


def tokens(text: str) -> list[str]:
    """The words as written, compounds whole, with the punctuation and line breaks between them."""
    return _TOKEN.findall(tidy(text))
