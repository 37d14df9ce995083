"""Reads text with one model: classes, the model, the rules and the gazetteer."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from msgspec.structs import replace

from sitelore.addresses import models, rules
from sitelore.addresses.anchors import Anchors
from sitelore.addresses.conventions import Conventions, country_settings
from sitelore.addresses.hmm import HiddenMarkovModel
from sitelore.addresses.namesakes import Written, settle
from sitelore.addresses.parts import Reading, read_span, rejoined
from sitelore.addresses.tokens import Tokenizer
from sitelore.addresses.windows import Windows
from sitelore.language.spelling import fold
from sitelore.model.address import Address
from sitelore.places.gazetteer import place

_PIECE, _LONGEST_ADDRESS = 3000, 300  # characters
_OUTSIDE_WEIGHT_IN_A_FIELD = 0.002
_UNMARKED = 0.49  # what is left of the confidence: less than the threshold
_LAST_LINE = {"postcode", "city", "suburb", "city_and_suburb"}
_SLASHED_HOUSE = re.compile(r"(?P<house>(?P<number>[0-9]+) ?\w?)/(?P<flat>[0-9]+)").fullmatch
_NUMBER_AND_NAME = re.compile(r"\d\d,? [^\W\d]").search
_ITEM_NUMBER = re.compile(r"(?m)^([0-9]{1,2})\.(?= )")


class Finder:
    def __init__(self, model: str) -> None:
        self._conventions = Conventions(model)
        self._parameters = models.load(model)
        known_classes = {name for table in self._parameters.emissions for name in table}
        self._tokenizer = Tokenizer(self._conventions, known_classes)
        self.windows = Windows(self._tokenizer)
        # Addresses of one layout give the same classes, and a site repeats its footer on every page.
        self._decode = lru_cache(maxsize=1 << 12)(HiddenMarkovModel(self._parameters).decode)
        self._in_window = lru_cache(maxsize=1 << 10)(self._read_window)

    @cached_property
    def anchors(self) -> Anchors:
        return Anchors(self._conventions, self._tokenizer)

    def leaves_nothing(self, text: str, found: list[Address]) -> bool:
        """Whether these are whole addresses at home, and nothing like another one lies outside them."""
        countries = self._conventions.countries
        edges = [0, *(edge for address in found for edge in (address.start, address.end)), len(text)]
        return (
            bool(found)
            and all(
                a.street and a.house and a.places and place(a.places[0]).country in countries for a in found
            )
            and not any(
                _NUMBER_AND_NAME(text, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)
            )
        )

    def is_unit_word(self, word: str | None) -> bool:
        """Another language's model may take such a word for a street: "Sala 210"."""
        return "unit" in self._conventions.kinds.get(fold(word or ""), ())

    def parse(self, text: str, language: str) -> Address | None:
        # The model leans on capitals, which a field that was typed in haste lacks.
        cased = text.title() if text.islower() else text
        tokens = self._tokenizer.tokenize(cased if len(cased) == len(text) else text)
        spans = self._field_model.decode(tokens.symbols)
        if not spans:
            return None
        longest = max(spans, key=lambda span: len(span.roles))
        reading = read_span(text, tokens, longest, self._conventions.settings)
        address = self._address(reading, language)
        is_sound = (
            self._is_borne_out(reading, address) if self._conventions.is_fallback else _has_substance(address)
        )
        return address if is_sound else None

    @cached_property
    def _field_model(self) -> HiddenMarkovModel:
        return HiddenMarkovModel(self._parameters, _OUTSIDE_WEIGHT_IN_A_FIELD)

    def find(self, text: str, language: str) -> Iterator[Address]:
        """A long window is read in pieces, to bound memory. An address near a cut is left for the next."""
        start, end = 0, len(text)
        while start < end:
            stop = min(start + _PIECE, end)
            safe = stop if stop == end else stop - _LONGEST_ADDRESS
            resume = safe if stop == end else safe - _LONGEST_ADDRESS
            for address in self._in_window(text[start:stop], language):
                if start + address.end > safe:
                    resume = max(start + address.start, start + _LONGEST_ADDRESS)
                    break
                yield replace(address, start=start + address.start, end=start + address.end)
                resume = max(resume, start + address.end)
            start = resume

    def _read_window(self, text: str, language: str) -> list[Address]:
        tokens, settings = self._tokenizer.tokenize(_without_numbering(text)), self._conventions.settings
        readings = rejoined(
            [read_span(text, tokens, span, settings) for span in self._decode(tuple(tokens.symbols))]
        )
        found = (
            (reading, self._address(reading, language)) for reading in readings if not rules.fault(reading)
        )
        return [address for reading, address in found if self._is_borne_out(reading, address)]

    def _address(self, reading: Reading, language: str) -> Address:
        part = reading.parts.get
        written = self._whereabouts(reading)
        settled = settle(written, self._conventions, language)
        house, unit = _house_and_unit(reading, settled.country or next(iter(self._conventions.home), ""))
        return Address(
            city=settled.city,
            street=None if _is_village_itself(reading) else part("street"),
            house=house,
            street_type=self._street_type(reading),
            building=part("building"),
            unit=unit,
            po_box=part("po_box"),
            postcode=written.postcode,
            district=written.district or written.suburb,
            region=written.region,
            region_code=settled.region_code,
            country=settled.country,
            places=tuple([place.geonameid for place in settled.places]),
            is_nearby=settled.is_nearby,
            confidence=round(reading.confidence * (_UNMARKED if rules.is_unmarked(reading) else 1), 3),
            start=reading.start,
            end=reading.end,
        )

    def _whereabouts(self, reading: Reading) -> Written:
        part, order = reading.parts.get, list(reading.parts)
        return Written(
            city=part("city"),
            city_type=fold(part("city_type", "")),
            suburb=part("suburb"),
            city_and_suburb=part("city_and_suburb"),
            district=part("district"),
            region=part("region"),
            postcode=part("postcode"),
            postcode_leads="postcode" in order and "city" in order[order.index("postcode") :],
            country=part("country"),
        )

    def _street_type(self, reading: Reading) -> str | None:
        """The full form of the type, whether it stands apart from the name, in it, or ends a compound."""
        types = self._conventions.street_types
        words = (
            fold(reading.parts.get("street_type") or reading.parts.get("street", ""))
            .replace(".", " ")
            .split()
        )
        if found := next((types[word] for word in reversed(words) if word in types), None):
            return found
        if words and "compound:" in reading.classes_of("street"):
            return next(
                (types[end] for word in words for i in range(len(word)) if (end := word[i:]) in types), None
            )
        return None

    def _is_borne_out(self, reading: Reading, address: Address) -> bool:
        """Whether the gazetteer confirms what nothing else in the reading does."""
        is_own_postcode = bool(address.places and address.country and not address.is_nearby)
        if self._conventions.is_fallback:  # it knows no street word
            return bool(address.street and address.house) and is_own_postcode
        if list(reading.parts)[:2] == ["postcode", "city"] and reading.parts.keys() <= _LAST_LINE:
            begins_line = reading.symbols[0][0] == "\n" and not reading.before.rpartition("\n")[2].strip()
            return is_own_postcode or (begins_line and bool(address.country))
        return _has_substance(address)


def _has_substance(address: Address) -> bool:
    """The gazetteer may take away the city, as when it was a metro station."""
    return bool(address.street or address.city or address.po_box)


def _is_village_itself(reading: Reading) -> bool:
    """A village with no streets numbers its houses throughout, and its name stands in the street's place."""
    parts = reading.parts
    return reading.settings.numbers_villages and "house" in parts and parts.get("street") == parts.get("city")


def _house_and_unit(reading: Reading, country: str) -> tuple[str | None, str | None]:
    """In some countries 7/12 is a house and a flat, though 7/9 is one house on two plots."""
    house, unit = reading.parts.get("house"), reading.parts.get("unit")
    pair = (
        _SLASHED_HOUSE(house) if house and not unit and country_settings(country).flat_after_slash else None
    )
    if pair and int(pair["flat"]) != int(pair["number"]) + 2:
        return pair["house"], pair["flat"]
    return house, unit


def _without_numbering(text: str) -> str:
    """Blanks the numbers of a list's items, which are no ordinals in their streets' names."""
    numbers = list(map(int, _ITEM_NUMBER.findall(text)))
    is_list = any(later == earlier + 1 for earlier, later in pairwise(numbers))
    return _ITEM_NUMBER.sub(lambda number: " " * len(number[0]), text) if is_list else text
