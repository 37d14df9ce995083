"""What sitelore knows of each language and each country: a folder of data for each.

Nothing is read before it is asked for, so a scan loads only the packs that its pages need.
"""

import os
from functools import cache

from sitelore.packs.pack import COMMON_LANGUAGE, ROOT, Country, Entry, Language, Pack, PackError, has_file

__all__ = [
    "COMMON_LANGUAGE",
    "Country",
    "Entry",
    "Language",
    "Pack",
    "PackError",
    "countries",
    "country",
    "entries",
    "labelled",
    "language",
    "languages",
    "main_language",
    "read_in",
    "words",
]


@cache
def language(code: str) -> Language:
    """The pack with this ISO 639-1 code. A language that has none gets an empty one."""
    return Language.load(code) if code in _codes(Language.shelf) else Language(code)


@cache
def country(code: str) -> Country:
    """The pack with this ISO 3166-1 code. A country that has none gets an empty one."""
    return Country.load(code) if code in _codes(Country.shelf) else Country(code)


@cache
def languages(having: str = "") -> tuple[Language, ...]:
    """Every language, or those that have a list or a settings file, such as "location/cues"."""
    return tuple(map(language, _codes(Language.shelf, having)))


@cache
def countries(having: str = "") -> tuple[Country, ...]:
    """Every country, or those that have a list or a settings file."""
    return tuple(map(country, _codes(Country.shelf, having)))


@cache
def main_language(script: str) -> Language:
    """The language that a word in this script is taken to be in when nothing else tells."""
    written = (each for each in languages() if each.script == script)
    return max(written, key=lambda each: each.is_main, default=language(""))


@cache
def read_in(code: str | None) -> tuple[Language, ...]:
    """The packs for a page in this language: its own, those that it also reads, and English.

    Where no language is known, or it has no pack, any may apply.
    """
    if code not in _codes(Language.shelf):
        return languages()
    return tuple(map(language, dict.fromkeys((code, *language(code).also_reads, COMMON_LANGUAGE))))


@cache
def entries(name: str, *, language: str | None) -> tuple[Entry, ...]:
    """A list's entries in all the packs that `read_in` gives, the page's own first."""
    return tuple(entry for pack in read_in(language) for entry in pack.entries(name))


@cache
def words(name: str, *, language: str | None) -> frozenset[str]:
    """Every spelling of those entries."""
    return frozenset(word for entry in entries(name, language=language) for word in entry)


@cache
def labelled(name: str, label: str, *, language: str | None) -> frozenset[str]:
    """In a list whose entries begin with a label, the words under `label`."""
    return frozenset(word for own, *rest in entries(name, language=language) if own == label for word in rest)


@cache
def _codes(shelf: str, having: str = "") -> tuple[str, ...]:
    if having:
        return tuple(code for code in _codes(shelf) if has_file(shelf, code, having))
    return tuple(sorted(entry.name for entry in os.scandir(ROOT / shelf) if entry.is_dir()))
