"""Finds listed phrases in a short text."""

import re
from collections import defaultdict
from functools import cache

from sitelore import packs
from sitelore.language.spelling import fold, unaccented

_WORD = re.compile(r"[^\W\d_]+")
_PATTERN_WORD = re.compile(rf"{_WORD.pattern}\*?")
_INDEXED_LETTERS = 3  # no stem that starts a phrase is shorter


class Phrasebook:
    """One list, for the pages of one language. An entry is a label and its phrases, in which * ends a stem.

    Accents do not count, since paths and capitals drop them.
    """

    def __init__(self, name: str, language: str | None = None) -> None:
        index = defaultdict(list)
        for label, *phrases in packs.entries(name, language=language):
            for phrase in phrases:
                words = _PATTERN_WORD.findall(unaccented(fold(phrase)))
                index[words[0][:_INDEXED_LETTERS]].append((words, label))
        self._index = {start: sorted(found, key=_longest_first) for start, found in index.items()}

    def labels(self, text: str) -> list[str]:
        """The label of each phrase in the text, in order. Where they overlap, the longest wins."""
        words = _WORD.findall(unaccented(fold(text)))
        labels, end = [], 0
        for position, word in enumerate(words):
            if (candidates := self._index.get(word[:_INDEXED_LETTERS])) and position >= end:
                for phrase, label in candidates:
                    here = words[position : position + len(phrase)]
                    if len(here) == len(phrase) and all(map(_fits, phrase, here)):
                        labels.append(label)
                        end = position + len(phrase)
                        break
        return labels


phrasebook = cache(Phrasebook)


def _longest_first(entry: tuple[list[str], str]) -> tuple[int, int]:
    return -len(entry[0]), -len(entry[0][0])


def _fits(pattern: str, word: str) -> bool:
    return word == pattern or (pattern[-1] == "*" and word.startswith(pattern[:-1]))
