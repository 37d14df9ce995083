"""The sections and divisions of NACE Rev. 2, and their titles."""

from bisect import bisect
from functools import cache
from string import ascii_uppercase

from sitelore import packs

TITLES = "industry/titles"
_FIRST_DIVISIONS = (
    1,
    5,
    10,
    35,
    36,
    41,
    45,
    49,
    55,
    58,
    64,
    68,
    69,
    77,
    84,
    85,
    86,
    90,
    94,
    97,
    99,
)  # A to U


def section_of(code: str) -> str:
    """The letter of the section that holds a division, or a finer code such as "43.32"."""
    return ascii_uppercase[bisect(_FIRST_DIVISIONS, int(code[:2])) - 1]


def title(code: str, language: str = packs.COMMON_LANGUAGE) -> str:
    """Of a division or a section; in English for a language that has no titles, and "" for no such code."""
    return titles(language).get(code, "")


@cache
def titles(language: str) -> dict[str, str]:
    rows = packs.language(language).entries(TITLES) or packs.language(packs.COMMON_LANGUAGE).entries(TITLES)
    return {row[0]: row[1] for row in rows}


@cache
def divisions() -> tuple[str, ...]:
    return tuple(filter(str.isdigit, titles(packs.COMMON_LANGUAGE)))
