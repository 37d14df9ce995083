"""The former way to the lists of a language. New code uses `sitelore.packs`."""

from sitelore import packs
from sitelore.packs.pack import ROOT

LISTS = ROOT / "languages"


def languages_with(name: str) -> tuple[str, ...]:
    return tuple(pack.code for pack in packs.languages(name))


def entries(language: str, name: str) -> tuple[tuple[str, ...], ...]:
    return packs.language(language).entries(name)


def words(language: str, name: str) -> frozenset[str]:
    return packs.language(language).words(name)


def labelled(name: str, label: str) -> frozenset[str]:
    return packs.labelled(name, label, language=None)
