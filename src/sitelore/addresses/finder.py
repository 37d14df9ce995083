"""Reads text with one model: classes, the model, the rules and the gazetteer."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from msgspec.structs import replace

from sitelore.addresses import models, rules
from sitelore.addresses.anchors import Anchors
from sitelore.addresses.conventions import Conventions
from sitelore.addresses.hmm import HiddenMarkovModel
from sitelore.addresses.namesakes import Written, settle
from sitelore.addresses.parts import Reading, read_span
from sitelore.addresses.tokens import Tokenizer
from sitelore.addresses.windows import Windows
from sitelore.language.spelling import fold
from sitelore.model.address import Address

_PIECE, _LONGEST_ADDRESS = 3000, 300  # characters
_OUTSIDE_WEIGHT_IN_A_FIELD = 0.002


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

    def parse(self, text: str, language: str) -> Address | None:
        # The model leans on capitals, which a field that was typed in haste lacks.
        cased = text.title() if text.islower() else text
        tokens = self._tokenizer.tokenize(cased if len(cased) == len(text) else text)
        spans = self._field_model.decode(tokens.symbols)
        if not spans:
            return None
        longest = max(spans, key=lambda span: len(span.roles))
        address = self._address(read_span(text, tokens, longest, self._conventions.settings), language)
        return address if self._has_substance(address) else None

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
        tokens = self._tokenizer.tokenize(text)
        readings = (
            read_span(text, tokens, span, self._conventions.settings)
            for span in self._decode(tuple(tokens.symbols))
        )
        sound = (each for each in readings if not rules.fault(each))
        return list(filter(self._has_substance, (self._address(each, language) for each in sound)))

    def _address(self, reading: Reading, language: str) -> Address:
        part = reading.parts.get
        written = self._whereabouts(reading)
        settled = settle(written, self._conventions, language)
        return Address(
            city=settled.city,
            street=part("street"),
            house=part("house"),
            street_type=self._street_type(reading),
            building=part("building"),
            unit=part("unit"),
            po_box=part("po_box"),
            postcode=written.postcode,
            district=written.district or written.suburb,
            region=written.region,
            region_code=settled.region_code,
            country=settled.country,
            places=tuple([place.geonameid for place in settled.places]),
            confidence=round(reading.probability, 3),
            start=reading.start,
            end=reading.end,
        )

    def _whereabouts(self, reading: Reading) -> Written:
        part, order = reading.parts.get, list(reading.parts)
        return Written(
            city=part("city"),
            city_type=fold(part("city_type", "")),
            suburb=part("suburb"),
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

    def _has_substance(self, address: Address) -> bool:
        """The gazetteer may take away the city, as when it was a metro station."""
        if self._conventions.is_fallback:  # it knows no street word, so a postcode must vouch for the town
            return bool(address.street and address.house and address.places and address.country)
        return bool(address.street or address.city or address.po_box)
