"""The index of names: how a name becomes a key, and what is stored under it."""

import re
import struct
import unicodedata
from enum import IntEnum, IntFlag
from typing import NamedTuple

from sitelore.language.spelling import fold, mend_lookalikes
from sitelore.places import tables

_WORD = re.compile(r"[^\W_ʼʻ]+")
_PLAIN_CYRILLIC = re.compile("[А-яЁёІіЇїЄє]+")
_ACCENT = re.compile(r"(?<=[a-z])[\u0300-\u036f]+|[\u0301\u00ad]")
_LETTERS = str.maketrans({"ß": "ss", "ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ґ": "г"})


class Kind(IntEnum):
    """What a key is to a place."""

    NAME = 0  # its name or a short form of it
    OTHER_NAME = 1  # a former name, or another spelling
    INFLECTED = 2
    ADJECTIVE = 3
    CODE = 4  # good in a field of its own, not in running text: IL, Київська


class Trait(IntFlag):
    COMMON = 1  # an everyday word or a person's name in English, or in the key's Cyrillic language
    COMMON_IN_GERMAN = 2
    IN_CYRILLIC_TEXT = 4  # clear for the Latin names that would be brands in a Russian text


class Entry(NamedTuple):
    traits: int
    meanings: tuple[tuple[int, int], ...]  # (GeoNames id, Kind), the likeliest first


def name_key(name: str) -> str:
    """Lower-case words parted by one blank, without accents and look-alike letters."""
    if _PLAIN_CYRILLIC.fullmatch(name):
        return fold(name)
    if name.isascii():
        return " ".join(_WORD.findall(name.lower()))
    bare = _ACCENT.sub("", unicodedata.normalize("NFC", name))
    folded = fold(" ".join(map(mend_lookalikes, _WORD.findall(bare)))).translate(_LETTERS)
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", folded)))


def entry(key: str) -> Entry | None:
    values = tables.trie("names").get(key)
    if values is None:
        return None
    packed = struct.iter_unpack(">I", values[0][1:])
    return Entry(values[0][0], tuple((number & 0xFFFFFF, number >> 24) for (number,) in packed))


def pack(entry: Entry) -> bytes:
    return bytes([entry.traits]) + b"".join(
        struct.pack(">I", kind << 24 | geonameid) for geonameid, kind in entry.meanings
    )


def starts_longer_name(key: str) -> bool:
    return next(tables.trie("names").iterkeys(key + " "), None) is not None
