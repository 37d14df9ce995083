"""Tells a text's language."""

import re
from functools import cache

from resiliparse.parse.lang import detect_fast

from sitelore.language.wordlists import languages_with, words

_SLICES, _SLICE = 3, 220
_WORD = re.compile(r"[^\W\d_]+")
_ENOUGH_WORDS = re.compile(r"(?:[\W\d_]*+[^\W\d_]++){20}")
_IDEOGRAPH = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_CLEAR_SIGNS_PER_WORD = 0.04
_WORDS_FOR_TRIGRAMS = 12
# Lists of English names come out as Latin, Galician or Frisian, so only the web's larger languages count.
_TOLD_BY_TRIGRAMS = re.compile(
    "ar|az|bg|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|hy|id|it|ka|ko|lt|lv|nl|no|pl|pt|ro|ru|sk|sl|sr|sv|th"
    "|tr|uk|uz|vi"
)
_TRIGRAM_CUTOFF = 1000  # lists of names are about this far from every language


@cache
def _signs(cyrillic: bool) -> list[tuple[str, frozenset[str], frozenset[str]]]:
    """The telling words and letters of each language of one script."""
    languages = sorted({*languages_with("detect/words"), *languages_with("detect/letters")})
    signs = [(code, words(code, "detect/words"), words(code, "detect/letters")) for code in languages]
    return [sign for sign in signs if _is_cyrillic("".join(sign[1] | sign[2])) == cyrillic]


def _is_cyrillic(text: str) -> bool:
    # Latin brand names and links are common in Cyrillic text, and the reverse is not.
    encoded = text.encode(errors="ignore")
    return (encoded.count(0xD0) + encoded.count(0xD1)) * 6 > len(text)


def _sample(text: str) -> str:
    if len(text) <= _SLICES * _SLICE:
        return text
    step = len(text) // _SLICES
    return " ".join(text[start : start + _SLICE] for start in range((step - _SLICE) // 2, len(text), step))


def detect_language(text: str) -> str:
    """The ISO 639-1 code, or "" for a text with no letters.

    Trigram statistics confuse near languages on short text, so the signs listed for each come first.
    """
    whole, text = text, _sample(text)
    if len(whole) > len(text) and not _ENOUGH_WORDS.match(text):
        text = _sample(" ".join(_WORD.findall(whole)))  # a table of figures, with a few words around it
    if not _WORD.search(text):
        return ""
    if len(_IDEOGRAPH.findall(text, 0, _SLICE)) * 4 > min(
        len(text), _SLICE
    ):  # these have no spaces to count words by
        return "ja" if _KANA.search(text) else "zh"
    text = text.lower()
    tokens, cyrillic = text.split(), _is_cyrillic(text)
    usual = "ru" if cyrillic else "en"
    count, _, best = max(
        (sum(map(common.__contains__, tokens)) + sum(map(text.count, letters)), code == usual, code)
        for code, common, letters in _signs(cyrillic)
    )
    if count < _CLEAR_SIGNS_PER_WORD * len(tokens) and len(tokens) >= _WORDS_FOR_TRIGRAMS:
        guess = detect_fast(text, _TRIGRAM_CUTOFF)[0]
        return guess if _TOLD_BY_TRIGRAMS.fullmatch(guess) else best
    return best
