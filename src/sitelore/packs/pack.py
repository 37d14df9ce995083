"""One pack: its manifest, its lists and its settings.

A list is `name.txt`, with one entry a line. An entry's spellings are parted by "|", the canonical one
or a label first. A line that starts with "#" is a comment. Settings are `name.toml`.
"""

import os
from functools import cache
from pathlib import Path
from typing import Annotated, ClassVar, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from sitelore.model.errors import SiteloreError

ROOT = Path(__file__).parent
COMMON_LANGUAGE = "en"  # it turns up in the menus, paths and footers of sites in every language

Entry = tuple[str, ...]
LanguageCode = Annotated[str, Meta(pattern="^[a-z]{2}$")]
CountryCode = Annotated[str, Meta(pattern="^[A-Z]{2}$")]
_Settings = TypeVar("_Settings")


class PackError(SiteloreError):
    """A file of a pack is missing or malformed."""


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields are those of the folder's manifest.toml."""

    shelf: ClassVar[str]
    code: str
    name: str = ""  # in English

    @classmethod
    def load(cls, code: str) -> Self:
        path = ROOT / cls.shelf / code / "manifest.toml"
        pack = _decode(path, cls)
        if pack.code != code or not pack.name:
            raise PackError(f"{path}: a manifest needs its folder's code and a name")
        return pack

    @property
    def folder(self) -> Path:
        return Path(ROOT, self.shelf, self.code)

    def has(self, name: str) -> bool:
        return bool(self.name) and has_file(self.shelf, self.code, name)

    def entries(self, name: str) -> tuple[Entry, ...]:
        """Each entry of a list as a tuple of its spellings; nothing if the pack lacks the list."""
        return _entries(self, name)

    def words(self, name: str) -> frozenset[str]:
        """Every spelling of every entry."""
        return _words(self, name)

    def settings(self, name: str, kind: type[_Settings]) -> _Settings | None:
        """The file `name.toml`, checked against a Struct; None if the pack lacks it. It is not cached."""
        return _decode(self.folder / f"{name}.toml", kind) if self._holds(f"{name}.toml") else None

    def _holds(self, file: str) -> bool:
        # An empty pack's code may be any text from a page, so it never becomes a path.
        return bool(self.name) and _exists(self.shelf, self.code, file)


class Language(Pack, frozen=True):
    shelf = "languages"
    script: Annotated[str, Meta(pattern="^[A-Z][a-z]+$")] = ""  # as Unicode names it: "Latin", "Cyrillic"
    is_main: bool = False  # the most widely written of several languages in its script
    countries: tuple[CountryCode, ...] = ()  # where its sites are at home, the likeliest first
    also_reads: tuple[LanguageCode, ...] = ()  # whose words its sites use, besides English
    stems_like: LanguageCode | None = None  # whose stemmer serves it, for want of its own
    clitic: str = ""  # a pattern for a word that an apostrophe joins to another: l'eau, İzmir'de
    capitalises_nouns: bool = False
    unspaced: bool = False  # it puts no spaces between words


class Country(Pack, frozen=True):
    shelf = "countries"
    languages: tuple[LanguageCode, ...] = ()  # of its sites; its places bear their names in the first
    suburbs_are_towns: bool = False  # a sizeable suburb gives its own name as its address


def has_file(shelf: str, code: str, name: str) -> bool:
    """Whether a pack has this list or settings file. Its manifest is not read."""
    return _exists(shelf, code, f"{name}.txt") or _exists(shelf, code, f"{name}.toml")


def _exists(shelf: str, code: str, file: str) -> bool:
    return os.path.isfile(f"{ROOT}/{shelf}/{code}/{file}")  # noqa: PTH113 (a Path would triple the cost)


def _decode(path: Path, kind: type[_Settings]) -> _Settings:
    try:
        return msgspec.toml.decode(path.read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError) as error:
        raise PackError(f"{path}: {error}") from error


@cache
def _entries(pack: Pack, name: str) -> tuple[Entry, ...]:
    if not pack._holds(f"{name}.txt"):
        return ()
    lines = map(str.strip, (pack.folder / f"{name}.txt").read_text("utf-8").splitlines())
    return tuple(tuple(map(str.strip, line.split("|"))) for line in lines if line and line[0] != "#")


@cache
def _words(pack: Pack, name: str) -> frozenset[str]:
    return frozenset(spelling for entry in _entries(pack, name) for spelling in entry)
