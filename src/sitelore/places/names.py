"""The index of names: how a name becomes a key, and what is stored under it."""

import re
import struct
import unicodedata
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from sitelore.language.spelling import fold, mend_lookalikes, unaccented
from sitelore.places import tables

_WORD = re.compile(r"[^\W_ʼʻ]+")
_UNSPOKEN = re.compile(r"(?<=[a-z])[\u0300-\u036f]+|[\u0301\u00ad]")  # stress marks and soft hyphens
_PLAIN_CYRILLIC = re.compile("[А-яЁёІіЇїЄє]+")
_NUMBER = struct.Struct(">I")
ACROSS_SCRIPTS = 1  # the trait of a name that is a place's even in a text in another script


class Kind(IntEnum):
    """What a key is to a place."""

    NAME = 0  # its name or a short form of it
    OTHER_NAME = 1  # a former name, or another spelling
    INFLECTED = 2
    ADJECTIVE = 3
    CODE = 4  # good in a field of its own, not in running text: IL, Київська
    FAMILIAR = 5  # a name that only the place's own country uses: Sampa, Нижний


class Entry(NamedTuple):
    traits: int  # ACROSS_SCRIPTS, and a `common_word_trait` for each language
    meanings: tuple[tuple[int, int], ...]  # (GeoNames id, Kind), the likeliest first


def name_key(name: str) -> str:
    """Lower-case words parted by one blank, without accents and look-alike letters."""
    if _PLAIN_CYRILLIC.fullmatch(name):
        return fold(name)
    if name.isascii():
        return " ".join(_WORD.findall(name.lower()))
    bare = _UNSPOKEN.sub("", unicodedata.normalize("NFC", name))
    return unaccented(fold(" ".join(map(mend_lookalikes, _WORD.findall(bare))))).replace("ґ", "г")


@cache
def common_word_trait(language: str) -> int:
    """The trait of a name that is an everyday word or a person's name in this language."""
    marked = tables.fields("countries", "=languages")  # the first stands for those that are not listed
    return 2 << (marked.index(language) if language in marked else 0)


def entry(key: str) -> Entry | None:
    values = tables.trie("names").get(key)
    if values is None:
        return None
    traits, *packed = (number for (number,) in _NUMBER.iter_unpack(values[0]))
    return Entry(traits, tuple((number & 0xFFFFFF, number >> 24) for number in packed))


def pack(entry: Entry) -> bytes:
    meanings = (kind << 24 | geonameid for geonameid, kind in entry.meanings)
    return b"".join(map(_NUMBER.pack, (entry.traits, *meanings)))


def starts_name(start: str) -> bool:
    """Whether any key begins with these letters."""
    return bool(start) and next(tables.trie("names").iterkeys(start), None) is not None
