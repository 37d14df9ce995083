"""Chooses the languages in which to read a text."""

import re
from functools import cache

from sitelore.addresses.conventions import model_names, setting

_SHORT = 400  # characters
_SAMPLE = 150
_SECOND_SCRIPT_SHARE = 0.3


def languages_of(text: str, language: str | None) -> list[str]:
    """The text's language if it has a model, then one for each other script that fills much of the text."""
    if language is None:
        language = _detected(text)
    models = model_names()
    if language not in models:
        return []
    sample = text[:: len(text) // _SAMPLE + 1]
    return [language] + [
        other
        for model, (other, letters) in _scripts().items()
        if model != models[language] and len(letters.findall(sample)) > _SECOND_SCRIPT_SHARE * len(sample)
    ]


def _detected(text: str) -> str:
    """A short text is mostly names, which mislead statistics, so its letters decide."""
    if len(text) > _SHORT:
        from sitelore.language.detect import detect_language  # late: it loads a library

        return detect_language(text)
    return next((language for language, sign in _signs() if sign.search(text)), "")


@cache
def _signs() -> list[tuple[str, re.Pattern[str]]]:
    return [(language, re.compile(setting(language, "sign")[1])) for language in model_names()]


@cache
def _scripts() -> dict[str, tuple[str, re.Pattern[str]]]:
    """For each model, its most general language and that language's letters."""
    return {
        model_names()[language]: (language, re.compile(f"(?i)[{setting(language, 'letters')[0]}]"))
        for language in model_names()
    }
