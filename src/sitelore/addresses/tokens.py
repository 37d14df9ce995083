"""Cuts a text into tokens, and projects each to the class that the model sees.

A class is a group, a colon and details: "marker:house+village:lower", "number:6", "place:city".
"""

import re
from collections.abc import Container
from itertools import accumulate
from typing import NamedTuple

from sitelore import packs
from sitelore.addresses.conventions import Conventions
from sitelore.language.memo import Memo
from sitelore.language.spelling import CAPITALS, fold, mend_lookalikes, script_of
from sitelore.language.tokens import tidy
from sitelore.model.place import Form, Mention
from sitelore.places import gazetteer
from sitelore.places.mentions import mention_at

GROUPS = (
    "word",
    "place",
    "compound",
    "lower",
    "foreign",
    "marker",
    "letter",
    "number",
    "ordinal",
    "postcode",
    "figure",
)
_CITY_POPULATION = 20_000  # smaller places share their names with too many other things
_HAS_BOROUGHS = 100_000
# A capital after a small letter starts a new word, as markup often glues words together. So does the code of
# a region after its town: Santos-SP.
_GLUE = re.compile(rf"(?<=[^\W\d_][^\W\d_{CAPITALS}])(?=[{CAPITALS}]|-[A-Z]{{2}}\b)")
_WORD = r"[^\W\d_]++(?:\.?[-‐‑'’‘ʼ`\u00ad\u0301\u0306\u0308][^\W\d_]++)*+"
_NUMBER = r"\d++(?:[-–‑/\\:.]\d++)*+"
_NUMBER_SHAPES = re.compile(
    r"(?P<year>19\d\d|20[0-3]\d)|(?P<digits>[1-9]\d{0,5})|(?P<zero_digits>0\d{0,5})"
    r"|(?P<range>\d{1,3}[-–‑]\d{1,3})|(?P<long_range>\d{1,5}[-–‑]\d{1,5})"
    r"|(?P<fraction>\d{1,4}(?:[-–]\d{1,3})?(?:[/\\]\d{1,3}){1,3}(?:-\d{1,3})?)"
)
_ELISION = re.compile(r"\w{1,5}['-]\w").match  # d'Azeglio, s-Hertogenbosch
_ROMAN = re.compile("[IVX]{2,5}")
# Each gap is reduced to one character, that of the first sign here which it holds.
_GAP_SIGNS = {
    "\n": "\n\r", "|": "|•·●▪♦∙⋅\t", "@": "@=_<>%$€₽£©§*→›", ";": ";!?", "(": "([", "#": "#№°", ",": ",",
    ":": ":", ")": ")]", '"': '"«»“”„', "-": "-–—‑", "/": "/\\", "&": "&+", ".": ".",
}  # fmt: skip
_GLUED = "^"
_GAPS_IN_NAMES = frozenset(" .-(/" + _GLUED)


class Tokens(NamedTuple):
    words: list[str]
    starts: list[int]
    symbols: list[str]  # the gap before a token as one character, then its class

    def end(self, index: int) -> int:
        return self.starts[index] + len(self.words[index])


class Tokenizer:
    def __init__(self, conventions: Conventions, known_classes: Container[str] | None = None) -> None:
        self._conventions, self._known = conventions, known_classes
        self._language = packs.COMMON_LANGUAGE if conventions.is_fallback else conventions.model
        postcode = "|".join(conventions.postcode_forms) or "(?!)"
        ordinal = rf"\d{{1,3}}+[-‑]?(?i:{'|'.join(conventions.ordinals) or '(?!)'})\b(?!\.?\d)"
        self._postcode, self._ordinal = re.compile(postcode), re.compile(ordinal)
        self._split = re.compile(
            rf"(?=\w)((?=[A-Z\d])(?:(?:{postcode})\b|{ordinal}|{_NUMBER})|{_WORD})"
        ).split
        self._ending = re.compile("|".join(end[::-1] for end in sorted(conventions.endings, key=len)[::-1]))
        self.classes = Memo(self._known_class)
        self._gaps = Memo(_gap_class)

    def tokenize(self, text: str) -> Tokens:
        pieces = [""]  # gaps and words by turns
        for stretch in _GLUE.split(text):
            gap, *rest = self._split(stretch)
            pieces[-1] += gap
            pieces += rest
        words, gaps = pieces[1::2], list(map(self._gaps.__getitem__, pieces[:-1:2]))
        starts = list(accumulate(map(len, pieces)))[:-1:2]
        classes = list(map(self.classes.__getitem__, words))
        if gaps:
            gaps[0] = "\n"
        joins = []
        joined_to = 0
        for i in range(1, len(words)):
            if gaps[i] in _GAPS_IN_NAMES and words[i - 1][0].isupper() and not words[i][0].isdigit():
                mention = mention_at(text, starts[i - 1], self._language) if i > joined_to else None
                if mention and mention.end > starts[i] and (join := self._join(mention, words, starts, i)):
                    joins.append(join)
                    joined_to = join[1]
        for first, end, name_class in reversed(joins):
            words[first:end] = [text[starts[first] : starts[end - 1] + len(words[end - 1])]]
            classes[first:end] = [name_class]
            del starts[first + 1 : end], gaps[first + 1 : end]
        return Tokens(words, starts, list(map(str.__add__, gaps, classes)))

    def _join(
        self, name: Mention, words: list[str], starts: list[int], second: int
    ) -> tuple[int, int, str] | None:
        """Makes one token of a place name of several words, unless a word of it may be a street's type."""
        end = second
        while end < len(words) and starts[end] < name.end:
            end += 1
        name_class = self._place_class(name)
        if name_class is None or starts[end - 1] + len(words[end - 1]) > name.end:
            return None
        if name_class.startswith("word:") and any(
            "street" in self.classes[w] for w in words[second - 1 : end]
        ):
            return None
        return second - 1, end, name_class

    def _known_class(self, word: str) -> str:
        found = self._number_class(word) or self._word_class(
            mend_lookalikes(word if word.isalpha() else tidy(word))
        )
        if self._known is None or found in self._known:
            return found
        usual = [found.rpartition(":")[0] + case for case in (":title", ":lower")]
        return next((each for each in usual if each in self._known), found)

    def _number_class(self, word: str) -> str | None:
        if word.isalpha():
            return "number:roman" if _ROMAN.fullmatch(word) else None
        if self._postcode.fullmatch(word):
            forms = self._conventions.postcode_forms
            return f"postcode:{next(forms[form] for form in forms if re.fullmatch(form, word))}"
        if not word[0].isdigit():
            return None
        shape = _NUMBER_SHAPES.fullmatch(word)
        if shape is None:
            return "ordinal:" if self._ordinal.fullmatch(word) else "figure:"
        name = str(shape.lastgroup)
        return f"number:{name}{len(word)}" if name.endswith("digits") else f"number:{name}"

    def _word_class(self, word: str) -> str:
        if word[0].islower() and (elision := _ELISION(word)) and elision[0][-1].isupper():
            word = word[elision.end() - 1 :]
        folded = fold(word)
        case = "lower" if word[0].islower() else "upper" if 1 < len(word) < 5 and word.isupper() else "title"
        kinds = "+".join(self._conventions.kinds.get(folded, ()))
        if len(word) == 1:
            return f"letter:{kinds}:{case}"
        if kinds:
            return f"marker:{kinds}:{case}"
        if self._conventions.script not in ("", script_of(folded[0])):
            return "foreign:"
        if case == "lower":
            return "lower:"
        end = self._ending.match(folded[:1:-1])
        ending = self._conventions.endings[end[0][::-1]] if end and end[0] else ""
        if ending == "compound":
            return "compound:"
        mention = mention_at(word, 0, self._language)
        is_name = mention and (mention.end == len(word) or _has_borough(word, mention))
        if mention and is_name and (name_class := self._place_class(mention)):
            is_doubtful = name_class.startswith("word:") and (mention.is_common_word or case == "upper")
            if not (is_doubtful and (ending or case == "upper")):
                return name_class
        return f"word:{ending}:{case}" if case == "title" else "word::upper"

    def _place_class(self, mention: Mention) -> str | None:
        if mention.form == Form.ADJECTIVE:
            return None
        namesakes = list(map(gazetteer.place, mention.places[:3]))
        size = next((place.population for place in namesakes if place.level == "city"), 0)
        countries = self._conventions.countries
        is_region = any(place.level == "region" and place.country in countries for place in namesakes)
        if size >= _CITY_POPULATION:
            if mention.form == Form.INFLECTED:
                return "place:inflected"
            return "place:city_or_region" if is_region else f"place:city{'_or_word' * mention.is_common_word}"
        if is_region:
            return "place:region"
        is_near = self._conventions.settings.towns_abroad or self._conventions.is_fallback
        is_near = is_near or any(gazetteer.place(each).country in countries for each in mention.places)
        if mention.form == Form.NAME and is_near:
            return f"word:town{'_or_word' * mention.is_common_word}"
        return None


def _has_borough(word: str, name: Mention) -> bool:
    """Whether the word is a large city's name with a borough joined to it: Dresden-Neustadt."""
    is_joined = word.count("-") == 1 and word[name.end] == "-" and word[name.end + 1 :].istitle()
    is_large = gazetteer.place(name.places[0]).population >= _HAS_BOROUGHS
    return is_joined and is_large and name.form == Form.NAME and not name.is_common_word


def _gap_class(gap: str) -> str:
    if "," in gap:  # a line that ends in a comma goes on
        gap = gap.replace("\n", "").replace("\r", "")
    found = (name for name, signs in _GAP_SIGNS.items() if any(sign in gap for sign in signs))
    return next(found, _GLUED if not gap else " " if gap.isspace() else "|")
