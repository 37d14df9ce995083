"""What the lists of a group of languages say about addresses. One model serves the group."""

import re
from collections import defaultdict
from collections.abc import Set
from functools import cache

from sitelore.language.wordlists import entries, languages_with


def setting(language: str, name: str) -> tuple[str, ...]:
    return next((entry[1:] for entry in entries(language, "addresses/settings") if entry[0] == name), ())


@cache
def model_names() -> dict[str, str]:
    """The name of each language's model. The languages that are easiest to tell come first."""
    languages = sorted(languages_with("addresses/settings"), key=lambda language: setting(language, "sign"))
    return {language: setting(language, "model")[0] for language in languages}


class Conventions:
    def __init__(self, model: str) -> None:
        self.languages = tuple(language for language, name in model_names().items() if name == model)
        self.countries = frozenset(self._setting("countries"))
        self.letters = "".join(self._setting("letters"))
        self.ordinals = sorted(set(self._setting("ordinals")))
        self.numberless_anchors = self._setting("numberless_anchors")
        self.house_first = bool(self._setting("house_first"))
        self.street_types = {word: entry[0] for entry in self._list("street_types") for word in entry}
        self.endings = {ending: kind for kind, *endings in self._list("endings") for ending in endings}
        self.postcodes = {
            country: re.compile("|".join(patterns)) for country, *patterns in self._list("postcodes")
        }
        # Where the house number comes first, the postcode comes last.
        self.postcode_last = {
            entry[0]
            for language in self.languages
            if setting(language, "house_first")
            for entry in entries(language, "addresses/postcodes")
        }
        # Plain digits are numbers to the model, and only their place makes them a postcode.
        self.unmistakable_postcodes = [
            pattern for _, *patterns in self._list("postcodes") for pattern in patterns if _is_mixed(pattern)
        ]
        self.region_codes = _inverted(self._list("region_codes"))
        self.kinds = _inverted(
            [*self._list("markers"), ("street_type", *self.street_types), ("region_code", *self.region_codes)]
        )

    def spellings(self, kinds: Set[str]) -> set[str]:
        """The markers of these kinds, in lower case, capitalised and in capitals."""
        words = [word for word, its_kinds in self.kinds.items() if not kinds.isdisjoint(its_kinds)]
        return {*words, *map(str.capitalize, words), *map(str.upper, words)}

    def town_only_in(self, marker: str, language: str) -> frozenset[str]:
        """The countries where a marker means a town, if in `language` it means only a metro station: "м."."""
        if "metro" not in self.kinds.get(marker, ()):
            return frozenset()
        users = [
            each
            for each in self.languages
            for kind, *spellings in entries(each, "addresses/markers")
            if kind in ("town", "village") and marker in spellings
        ]
        return frozenset(c for each in users if language not in users for c in setting(each, "countries"))

    def _setting(self, name: str) -> list[str]:
        return [value for language in self.languages for value in setting(language, name)]

    def _list(self, name: str) -> list[tuple[str, ...]]:
        return [entry for language in self.languages for entry in entries(language, f"addresses/{name}")]


def _is_mixed(pattern: str) -> bool:
    return not re.fullmatch(r"(?:\d|\[[-\d]+\]|\\d|\{[\d,]+\})+", pattern)


def _inverted(table: list[tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    heads = defaultdict(set)
    for head, *spellings in table:
        for spelling in spellings:
            heads[spelling].add(head)
    return {spelling: tuple(sorted(found)) for spelling, found in heads.items()}
