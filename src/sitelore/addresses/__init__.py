"""Finds postal addresses in text with hidden Markov models. docs/addresses.md gives the method."""

from collections.abc import Iterable
from functools import cache
from math import log
from operator import attrgetter

from msgspec.structs import replace

from sitelore.addresses.finder import Finder
from sitelore.addresses.languages import SHORT, home_languages, language_for, readers, votes_of
from sitelore.addresses.models import index
from sitelore.addresses.phone_check import check_phones
from sitelore.addresses.rules import THRESHOLD
from sitelore.model.address import Address
from sitelore.model.errors import SiteloreError

__all__ = ["find_addresses", "parse_address", "require_model"]

_OWN_MODEL = 0.3  # its head start
_LEAST_DOUBT = 0.15  # between two sure readings, the votes decide
_finder = cache(Finder)


def find_addresses(text: str, language: str | None = None) -> list[Address]:
    """The addresses in a text, in order. `language` is the text's; an address may be in another."""
    found: list[Address] = []
    for home in home_languages(text, language):
        scouts = readers(text, home, home == language) if len(text) <= SHORT else [index().models[home]]
        anchors = sorted(anchor for model in scouts for anchor in _finder(model).anchors.find(text))
        likeliest = (
            max(reversed(scouts), key=lambda model: votes_of(text).get(model, 0)) if scouts[1:] else scouts[0]
        )
        for start, end in _finder(likeliest).windows.around(text, anchors):
            found += (
                replace(address, start=start + address.start, end=start + address.end)
                for address in _in_window(text[start:end], home, home == language)
            )
    return [
        each for each in check_phones(text, sorted(found, key=attrgetter("start"))) if _is_likely(each, text)
    ]


def parse_address(text: str, language: str | None = None) -> Address | None:
    """The parts of a text that is known to be one address, however little of it there is."""
    readings = [
        (model, address)
        for home in home_languages(text, language)
        for model in readers(text, home, home == language)
        if (address := _finder(model).parse(text, language_for(model, text, home, home == language)))
    ]
    return check_phones(text, _best(text, readings)[:1])[0] if readings else None


def require_model(language: str) -> None:
    if language not in index().models:
        raise SiteloreError(
            f"{language}: no address model; there are models for {', '.join(sorted(index().models))}"
        )


def _is_likely(address: Address, text: str) -> bool:
    """A bare name, number and town may be anything, unless a phone stands by or no other line does."""
    is_whole = address.start == 0 and "\n" not in text[address.end :].strip()
    return address.confidence >= THRESHOLD or address.phone_agrees is not None or is_whole


def _in_window(text: str, home: str, is_known: bool) -> list[Address]:
    models = readers(text, home, is_known)
    readings = [
        (model, address)
        for model in models
        for address in _finder(model).find(text, language_for(model, text, home, is_known))
        if model == models[-1] or model in votes_of(text[address.start : address.end])
    ]
    return _best(text, readings, models[-1]) if len(models) > 1 else [address for _, address in readings]


def _best(text: str, readings: Iterable[tuple[str, Address]], own: str = "") -> list[Address]:
    """Of readings that overlap, the fullest and surest in a language that its words favour. Best first."""

    def merit(reading: tuple[str, Address]) -> float:
        model, address = reading
        parts = (
            address.street,
            address.house or address.po_box,
            address.city,
            address.postcode,
            address.places,
        )
        vote = votes_of(text[address.start : address.end]).get(model, 0)
        return (
            sum(map(bool, parts))
            - log(_LEAST_DOUBT + 1 - address.confidence)
            + vote
            + _OWN_MODEL * (model == own)
        )

    kept: list[Address] = []
    for _, address in sorted(readings, key=merit, reverse=True):
        if all(address.end <= other.start or other.end <= address.start for other in kept):
            kept.append(address)
    return kept
