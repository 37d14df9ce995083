"""Chooses the language in which to read a text."""

import re
from functools import cache

from sitelore.addresses.conventions import model_names, setting

_SHORT = 400  # characters


def likeliest_language(text: str) -> str:
    """A short text is mostly names, which mislead statistics, so its letters decide."""
    if len(text) > _SHORT:
        from sitelore.language.detect import detect_language

        return detect_language(text)
    return next((language for language, has_sign in _signs() if has_sign.search(text)), "")


@cache
def _signs() -> list[tuple[str, re.Pattern[str]]]:
    """The languages, those that are easiest to tell first."""
    signs = sorted((*setting(language, "sign"), language) for language in model_names())
    return [(language, re.compile(pattern)) for _, pattern, language in signs]
