"""Finds the stretches of a text in which the model is worth running.

An anchor is a street marker, a city of the dictionary or a postcode. Looking at every word would
cost more than all the rest, so only the words beside a number that may be a house or a postcode are looked at.
"""

import re
from collections.abc import Iterator

from sitelore.addresses.conventions import Conventions
from sitelore.addresses.tokens import Tokenizer
from sitelore.language.memo import Memo

_REACH_BEFORE, _REACH_AFTER = 110, 80  # how far an address can lie from its anchor, in characters
_LINES_AROUND = 3
_NEAR = 48
# No part of a price, time, date or phone number.
_NUMBER = re.compile(r"\d(?<![\d+$€£]\d)(?<!\d[-:.,/)]\d)\d{0,5}+(?![\d%]|[:.]\d|-\d++-\d|\) ?\d| ?[€₽])")
_WORDS = re.compile(r"[^\W_]+(?:-[^\W_]+)*").findall
_MARKER_KINDS = frozenset({"street_type", "street_word", "route", "lead_type", "box"})
_MARKER, _PLACE, _NAME, _HOUSE, _CODE, _LINK, _OTHER = "MPNHCLo"
# What the words before and after a number must look like, nearest word first.
_BEFORE_HOUSE = re.compile("[NPC].{0,3}?M|M|H[NPMC]|[NP][NPLH]{0,2}P|[HL].{0,3}?M")
_AFTER_HOUSE = re.compile("M|[NPCH][NPCHL]{0,3}M|oM")
_BESIDE_POSTCODE = re.compile("[PC]")


class Anchors:
    def __init__(self, conventions: Conventions, tokenizer: Tokenizer) -> None:
        self._conventions, self._classes = conventions, tokenizer.classes
        self._sorts = Memo(self._sort)

    def windows(self, text: str) -> Iterator[tuple[int, int]]:
        """Stretches that do not overlap, in order."""
        start = end = 0
        for anchor in sorted([*self._numbers(text), *self._numberless(text)]):
            if anchor - _REACH_BEFORE > end or not end:
                if end:
                    yield start, end
                start = _left_edge(text, anchor)
            end = _right_edge(text, anchor)
        if end:
            yield start, end

    def _numbers(self, text: str) -> Iterator[int]:
        sort = self._sorts.__getitem__
        for number in _NUMBER.finditer(text):
            start, end = number.span()
            before = "".join(map(sort, _WORDS(text, max(start - _NEAR, 0), start)[:-6:-1]))
            after = "".join(map(sort, _WORDS(text, end, end + _NEAR)[:5]))
            if (
                _BEFORE_HOUSE.match(before)
                or (self._conventions.house_first and _AFTER_HOUSE.match(after))
                or (end - start > 3 and (_BESIDE_POSTCODE.match(before) or _BESIDE_POSTCODE.match(after)))
            ):
                yield start

    def _numberless(self, text: str) -> Iterator[int]:
        for piece in self._conventions.numberless_anchors:
            at = text.find(piece)
            while at >= 0:
                yield at
                at = text.find(piece, at + 1)

    def _sort(self, word: str) -> str:
        group, details = self._classes[word].split(":")[:2]
        kinds = details.split("+")
        if group == "compound" or _MARKER_KINDS.intersection(kinds):
            return _MARKER
        if group == "place":
            return _PLACE
        if "house" in kinds:
            return _HOUSE
        if "region_code" in kinds and word.isupper():
            return _CODE
        return _NAME if not word.islower() else _OTHER


def _left_edge(text: str, anchor: int) -> int:
    limit = anchor - _REACH_BEFORE
    return (
        0
        if limit <= 0
        else max(text.rfind(" ", limit - 20, limit), text.rfind("\n", limit - 20, limit), limit - 20)
    )


def _right_edge(text: str, anchor: int) -> int:
    limit = anchor + _REACH_AFTER
    return len(text) if limit >= len(text) else max(text.find(" ", limit, limit + 20), limit)
