"""Cyrillic names in Latin letters."""

import re
from functools import cache

from sitelore import packs

_SAME_SOUND = {
    "shch": "sh",
    "sch": "sh",
    "kh": "h",
    "ts": "c",
    "tz": "c",
    "x": "h",
    "w": "v",
    "j": "i",
    "y": "i",
}
_SPELLINGS = re.compile("|".join(_SAME_SOUND))
_SILENT = re.compile(r"[^a-z0-9]|i+(?=[ie])")


@cache
def _latin() -> dict[int, str]:
    pairs = (pair.partition(" ") for pair in packs.words("places/latin", language=None))
    return {ord(letter): latin for letter, _, latin in pairs}


def transliterate(name: str) -> str:
    return name.lower().translate(_latin())


def skeleton(name: str) -> str:
    """What the usual transliterations of a name share: Nizhniy, Nizhny and Нижний give "nizhni"."""
    return _SILENT.sub("", _SPELLINGS.sub(lambda match: _SAME_SOUND[match[0]], transliterate(name)))
