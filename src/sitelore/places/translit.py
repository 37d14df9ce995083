"""Cyrillic names in Latin letters."""

import re

_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфыэіґәөүұқғңһў", "abvgdeziyklmnoprstufyeigaouukgnhw", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya"}
    | {"ё": "e", "є": "ye", "ї": "yi", "ъ": "", "ь": ""}
)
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


def transliterate(name: str) -> str:
    return name.lower().translate(_LATIN)


def skeleton(name: str) -> str:
    """What the usual transliterations of a name share: Nizhniy, Nizhny and Нижний give "nizhni"."""
    return _SILENT.sub("", _SPELLINGS.sub(lambda match: _SAME_SOUND[match[0]], transliterate(name)))
