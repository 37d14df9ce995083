"""Cuts text into words."""

import re
import unicodedata

from sitelore import packs
from sitelore.language.lexicon import lexicon
from sitelore.language.spelling import fold

# `\w` leaves out the vowel signs of the Indic scripts. Plain ranges are there to be tried first.
_LETTERS = r"[а-яa-z\w\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(rf"{_LETTERS}+(?:'{_LETTERS}+)*")
_TOKEN = re.compile(rf" *+({_LETTERS}++(?:[-'&]{_LETTERS}+)*+(?:\+\+|#)?+|[^ ])")
_IDEOGRAPHS = re.compile("[\u3040-\u30ff\u4e00-\u9fff]+")
# Soft hyphens, stress marks and zero-width signs stand inside words without parting them.
_RESPELLED = {
    **dict.fromkeys("\u00ad\u0301\u200b\u200d\u2060\ufeff", ""),
    **dict.fromkeys("’ʼ", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u00a0\u2009\u202f_", " "),
}
_ODD_SIGN = re.compile(f"[{''.join(_RESPELLED)}]")


def tidy(text: str) -> str:
    """The text with one spelling for each letter, space, hyphen and apostrophe."""
    return _ODD_SIGN.sub(_respelled, unicodedata.normalize("NFC", text))


def _respelled(sign: re.Match[str]) -> str:
    return _RESPELLED[sign[0]]


def folded_words(text: str) -> list[str]:
    """The words and numbers in lower case. A hyphen parts words."""
    return _WORD.findall(fold(tidy(text)))


def tokens(text: str, language: str) -> list[str]:
    """The words as written, compounds whole, with the punctuation and line breaks between them."""
    if packs.language(language).unspaced:
        text = _IDEOGRAPHS.sub(lambda run: f" {' '.join(lexicon(language).segment(run[0]))} ", text)
    text = without_clitics(tidy(text), language, " ' ")
    return _TOKEN.findall(text.rstrip(" "))  # trailing spaces would be scanned again and again


def without_clitics(text: str, language: str, stand_in: str = "") -> str:
    """Tidy text without the small words that an apostrophe joins on."""
    clitic = packs.language(language).clitic
    return re.sub(clitic, stand_in, text, flags=re.IGNORECASE) if clitic else text
