"""What a typed word may have been meant as, by the packs' keyboards and their letters that sound alike."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations

from sitelore import packs
from sitelore.language.spelling import fold, script_of

# A slip's cost is the logarithm of how many times more pages its word needs than one that costs nothing.
_ALIKE, _SLIP, _STRAY_LETTER, _ANY_LETTER, _FIRST_LETTER = 1.5, 2.0, 2.5, 3.5, 1.0
_LONG = 7  # letters; a shorter word with two slips is another word


def script_in(text: str) -> str:
    return script_of(next(filter(str.isalpha, text), " "))


def in_other_layouts(text: str) -> list[str]:
    """What the same keys give on the keyboards of other scripts."""
    return list(dict.fromkeys(text.translate(keys) for keys in _layouts(script_in(text))))


def slips(word: str) -> dict[str, float]:
    """What may have been meant, each with the cost of the slip: one of any kind, or two by sound."""
    script = script_of(word[0])
    costs = {}
    for at in range(len(word) + 1):
        head, tail, dearer = word[:at], word[at:], _FIRST_LETTER * (at == 0)
        costs.update({head + letter + tail[1:]: _ANY_LETTER + dearer for letter in _alphabet(script)})
        costs[head + tail[1:]] = (_ALIKE if head[-1:] == tail[:1] else _STRAY_LETTER) + dearer
        costs.update({head + letter + tail: _SLIP + dearer for letter in _alphabet(script)})
        costs[head + tail[1:2] + tail[:1] + tail[2:]] = _SLIP + dearer
    for once in set(_sounding_alike(word, script)):
        for twice in _sounding_alike(once, script) if len(word) >= _LONG else ():
            costs.setdefault(twice, 2 * _ALIKE + 1)
        costs[once] = _ALIKE
    return costs | {word: 0.0}


def _sounding_alike(word: str, script: str) -> Iterator[str]:
    for written, meant in _alike(script):
        at = -1
        while (at := word.find(written, at + 1)) >= 0:
            yield word[:at] + meant + word[at + len(written) :]


@cache
def _alike(script: str) -> list[tuple[str, str]]:
    entries = (
        each for pack in packs.languages() if pack.script == script for each in pack.entries("search/alike")
    )
    return sorted({pair for each in entries for pair in permutations(each, 2)})


@cache
def _keyboards() -> dict[packs.Language, str]:
    return {pack: "".join(pack.entries("search/keyboard")[0]) for pack in packs.languages("search/keyboard")}


@cache
def _alphabet(script: str) -> str:
    keys = fold("".join(keys for pack, keys in _keyboards().items() if pack.script == script))
    return "".join(sorted(set(filter(str.isalpha, keys))))


@cache
def _layouts(script: str) -> list[dict[int, int]]:
    pairs = permutations(_keyboards().items(), 2)
    return [str.maketrans(own, keys) for (a, own), (b, keys) in pairs if a.script == script != b.script]
