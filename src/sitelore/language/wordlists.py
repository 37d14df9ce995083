"""Reads the plain-text lists in packs/languages/, one folder a language.

A list has one entry a line. An entry's spellings are parted by "|", the canonical one first.
A line that starts with "#" is a comment.
"""

from functools import cache
from pathlib import Path

LISTS = Path(__file__).parents[1] / "packs" / "languages"


@cache
def languages_with(name: str) -> tuple[str, ...]:
    """The languages that have the list `name`, such as "location/contact_pages"."""
    return tuple(sorted(folder.name for folder in LISTS.iterdir() if (folder / f"{name}.txt").exists()))


@cache
def entries(language: str, name: str) -> tuple[tuple[str, ...], ...]:
    """Each entry as a tuple of its spellings; nothing if the language lacks the list."""
    if language not in languages_with(name):
        return ()
    lines = map(str.strip, (LISTS / language / f"{name}.txt").read_text("utf-8").splitlines())
    return tuple(tuple(map(str.strip, line.split("|"))) for line in lines if line and line[0] != "#")


@cache
def words(language: str, name: str) -> frozenset[str]:
    """Every spelling of every entry."""
    return frozenset(spelling for entry in entries(language, name) for spelling in entry)


@cache
def labelled(name: str, label: str) -> frozenset[str]:
    """In a list whose entries begin with a label, the words under `label`, in all languages."""
    found = (entry for language in languages_with(name) for entry in entries(language, name))
    return frozenset(word for own, *rest in found if own == label for word in rest)
