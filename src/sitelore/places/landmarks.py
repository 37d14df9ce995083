"""Finds the metro stations and city districts that give a city away."""

import re
from functools import lru_cache

from sitelore import packs
from sitelore.model.place import Form, Mention
from sitelore.places import tables
from sitelore.places.names import name_key

_NAME_AFTER = re.compile(r"[\s:«\"“„(–—-]{0,4}(\w)")
_WORD = re.compile(r"[ \u00a0.'’-]{0,2}\w{1,30}")
_WORD_BEFORE = re.compile(r"\b\w[\w-]+(?=\s$)")
_MOST_WORDS = 4


def find_landmarks(text: str, language: str) -> list[Mention]:
    """Each landmark named beside its marker. `places` holds every city that has one of that name."""
    found = {}
    for kind in ("metro", "district"):
        for marker in packs.language(language).words(f"places/{kind}_markers"):
            position = text.find(marker)
            while position >= 0:
                end = position + len(marker)
                if not text[position - 1 : position].isalpha():
                    mention = _named_after(text, end, kind)
                    if not mention and kind == "district":
                        mention = _named_before(text, position)
                    if mention:
                        found[mention.start] = mention
                position = text.find(marker, end)
    return [found[start] for start in sorted(found)]


def _named_after(text: str, position: int, kind: str) -> Mention | None:
    if not (name := _NAME_AFTER.match(text, position)) or name[1].islower():
        return None
    start = end = name.start(1)
    best = None
    for _ in range(_MOST_WORDS):
        if not (word := _WORD.match(text, end)):
            break
        end = word.end()
        if cities := _cities(kind, text[start:end]):
            best = Mention(start, end, Form.NAME, cities)
    return best


def _named_before(text: str, position: int) -> Mention | None:
    word = _WORD_BEFORE.search(text, max(position - 30, 0), position)
    cities = _cities("district", word[0]) if word and word[0][0].isupper() else ()
    return Mention(*word.span(), Form.NAME, cities) if word and cities else None


@lru_cache(maxsize=1 << 12)
def _cities(kind: str, name: str) -> tuple[int, ...]:
    return tuple(map(int, tables.fields("landmarks", f"{kind} {name_key(name)}")))
