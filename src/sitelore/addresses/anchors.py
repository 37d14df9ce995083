"""Finds the anchors: street markers, cities of the dictionary, and postcodes.

Looking at every word would cost more than all the rest. So one regular expression proposes the numbers
that may be a house or a postcode, and only the words beside them are looked at.
"""

import re
from collections.abc import Iterator

from sitelore.addresses.conventions import Conventions
from sitelore.addresses.models import index
from sitelore.addresses.tokens import Tokenizer

# No part of a price, time, date or phone number. A house may have a point in it: "1.212, Centro".
_NUMBER = re.compile(
    r"[0-9](?<![0-9+$€£].)(?<![0-9][-:./)].)(?<![0-9]\) .)[0-9]{0,5}+"
    r"(?![0-9%]|:[0-9]|\.(?![0-9]{3}[ ,]+[-–A-Z])[0-9]|-\d++-\d|\) ?\d| ?[€₽])"
)
_HOUSE_BEFORE = re.compile(r"\d ?[a-z]?[,\n]\s?\Z").search
_YEAR = re.compile(r"19\d\d|20[0-3]\d")
# Bounded, or a long run of hyphenated words would take quadratic time. "а/я" is one word.
_WORD = r"[^\W_]{1,40}+(?:[-'’‘`][^\W_]{1,40}+){0,5}+(?:(?<!\w\w)/\w\b)?"
_FURTHER_WORDS = rf"(?:\W{{1,4}}+({_WORD}))?+" * 4
_REST_OF_LINE = rf"(?:[^\w\n]{{1,4}}+({_WORD}))?+" * 5
# `re` cannot look far behind, so what stands before a number is matched in the reversed text.
_WORDS_BEFORE = re.compile(rf"(?:\n ?,|[ \xa0,.:№#°»\x22-]{{0,4}}+)(?!\d)({_WORD}){_FURTHER_WORDS}").match
_WORDS_AFTER = re.compile(
    rf"(?:[-–/]\d{{1,5}}+)?(?:-?[A-Za-z]\b)?[ \xa0,]{{1,3}}+({_WORD}){_REST_OF_LINE}"
).match
_REST_OF_HOUSE = re.compile(  # and a unit after it: "631, Local 12,"
    r"(?:[-–/,]\d{1,5}+)*+(?: ?\(?[^\W\d]{1,3}+\)?)?(?:,? [^\W\d]{2,12}+\.? \d{1,4}+(?=,))?(?=[,\n]| [-–] )"
).match
_NEXT_WORD = re.compile(r"[\s,–-]{1,4}+(\w)").match
_STREET_KINDS = frozenset({"street_type", "route", "lead_type", "box"})
_NEAREST_KINDS = frozenset({"street_word", "house", "building", "km"})
_TOWN_KINDS = frozenset({"town", "village", "cue"})
_POSTCODE_KINDS = frozenset({"region_code", "country"})
_FEWEST_DIGITS, _POSTCODE_DIGITS = 3, 4  # a postcode of the fewest needs both a house before it and its city

Anchor = tuple[int, bool]  # an offset, and whether it is likely the last line of its address


class Anchors:
    def __init__(self, conventions: Conventions, tokenizer: Tokenizer) -> None:
        self._conventions, self._classes = conventions, tokenizer.classes
        self._postcode = re.compile("|".join(conventions.postcode_forms) or "(?!)").search
        self._any_postcode = re.compile(rf"(?:{'|'.join(index().postcodes)})\b").match
        # Led by the comma, the pattern lets `re` skip through the text.
        halves = (map(re.escape, piece.split(",")) for piece in conventions.numberless_anchors)
        pattern = "|".join(f"(?<={before},){after}" for before, after in halves) or "(?!)"
        self._numberless = re.compile(f",(?:{pattern})").finditer
        self._streets = conventions.spellings(_STREET_KINDS)
        self._streets_after = set(self._streets)
        self._streets_after |= {word for word in conventions.spellings({"street_word"}) if not word.islower()}
        self._leading = conventions.spellings({"lead_type"})  # in lower case too: "12 rue Cler"
        self._streets_before = _backwards(self._streets)
        self._nearest_before = _backwards(conventions.spellings(_NEAREST_KINDS))
        self._towns_before = _backwards(conventions.spellings(_TOWN_KINDS))
        self._codes_before = _backwards(
            {w for w in conventions.spellings(_POSTCODE_KINDS) if not w.islower()}
        )
        self._compounds = tuple(
            end[::-1] for end, kind in conventions.endings.items() if kind.startswith("compound")
        )

    def find(self, text: str) -> list[Anchor]:
        return sorted(
            [*self._beside_numbers(text), *((found.start(), False) for found in self._numberless(text))]
        )

    def _beside_numbers(self, text: str) -> Iterator[Anchor]:
        backwards, size, house_first = text[::-1], len(text), self._conventions.settings.house_first
        for number in _NUMBER.finditer(text):
            start, end = number.span()
            touches_capital = text[start - 1 : start].isupper() or text[end : end + 1].isupper()
            if touches_capital and self._postcode(text, max(start - 5, 0), end + 6):
                yield start, house_first
                continue
            before = _WORDS_BEFORE(backwards, size - start)
            if (code := self._any_postcode(text, start)) and (
                _name_follows(text, code.end()) or (before and self._is_city(before[1]))
            ):
                yield start, True
                continue
            if house_first and self._street_follows(text, end):
                yield start, False
            elif end - start >= _FEWEST_DIGITS and self._is_postcode(text, number, before):
                yield start, house_first
            elif before and (
                self._street_precedes(before.groups("")) or self._town_follows(text, before, end)
            ):
                yield start, False

    def _town_follows(self, text: str, before: re.Match[str], end: int) -> bool:
        """Where streets need no marker, a name and a number may have only their town to show for it."""
        if not (self._conventions.settings.needs_no_marker and before[1][-1].isupper()):
            return False
        rest = _REST_OF_HOUSE(text, end)
        return rest is not None and _name_follows(text, rest.end())

    def _street_precedes(self, words: tuple[str, ...]) -> bool:
        """The words are spelled backwards, the nearest first."""
        nearest = words[0]
        is_name = nearest[-1].isupper()
        if not self._streets_before.isdisjoint(words):
            return (
                is_name
                or nearest in self._nearest_before
                or not self._streets_before.isdisjoint(words[:2])
                or words[1][-1:].isupper()
                or words[1][-1:].isdigit()
            )
        if nearest in self._nearest_before:
            return words[1][-1:].isupper()
        if not (is_name or nearest[-1].isdigit()):  # a name may be an ordinal: 600-річчя
            return False
        if nearest.lower().startswith(self._compounds) or not self._towns_before.isdisjoint(words[1:]):
            return True
        if self._conventions.settings.house_first or (words[1].islower() and words[2].islower()):
            return False
        return any(map(self._is_city, words[1:4]))

    def _is_city(self, backwards: str) -> bool:
        return backwards[-1:].isupper() and self._classes[backwards[::-1]].startswith(("place", "word:town"))

    def _street_follows(self, text: str, end: int) -> bool:
        after = _WORDS_AFTER(text, end)
        if after is None or self._streets_after.isdisjoint(after.groups()):
            return False
        return not after[1][0].islower() or not self._leading.isdisjoint(after.groups()[:2])

    def _is_postcode(self, text: str, number: re.Match[str], before: re.Match[str] | None) -> bool:
        follows_house = _HOUSE_BEFORE(text, max(number.start() - 5, 0), number.start())
        if len(number[0]) < _POSTCODE_DIGITS:
            town = _WORDS_AFTER(text, number.end()) if follows_house else None
            return town is not None and self._is_city(town[1][::-1])
        if before and before[1] in self._codes_before:
            return True
        if _YEAR.fullmatch(number[0]):
            return False
        after = _WORDS_AFTER(text, number.end())
        if (
            after
            and (after[1][0].isupper() or (follows_house and (after[2] or "")[:1].isupper()))
            and (len(number[0]) > _POSTCODE_DIGITS or follows_house or self._is_city(after[1][::-1]))
        ):
            return True
        return len(number[0]) > _POSTCODE_DIGITS and (
            (before is not None and any(map(self._is_city, (before[1], f"{before[1]} {before[2]}"))))
            or text[number.end() : number.end() + 5].strip(", \n").partition(".")[0][::-1]
            in self._towns_before
        )


def _name_follows(text: str, end: int) -> bool:
    word = _NEXT_WORD(text, end)
    return word is not None and word[1].isupper()


def _backwards(words: set[str]) -> set[str]:
    return {word[::-1] for word in words}
