"""The common Russian word forms with their readings: what the endings and the lexicon are learned from."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

import pymorphy3
import wordfreq

_RUSSIAN = re.compile("[а-яё]+")
Parse = Any  # pymorphy3 has no type annotations


@cache
def analyzer() -> Any:
    return pymorphy3.MorphAnalyzer()


def russian_forms(limit: int) -> Iterator[tuple[str, float, list[Parse]]]:
    """Each form, most frequent first, with its frequency and its readings, likeliest first."""
    frequencies = wordfreq.get_frequency_dict("ru")
    for form in islice(filter(_RUSSIAN.fullmatch, frequencies), limit):
        yield form, frequencies[form], analyzer().parse(form)
