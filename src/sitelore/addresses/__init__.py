"""Finds postal addresses in text with hidden Markov models. docs/addresses.md gives the method."""

import re
from collections.abc import Iterator
from functools import cache
from math import log
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from sitelore.addresses.finder import Finder
from sitelore.addresses.languages import SHORT, Home, home_languages, language_for, rivals, votes_of
from sitelore.addresses.models import index
from sitelore.addresses.phone_check import check_phones
from sitelore.addresses.rules import SHORTEST_POSTCODE, THRESHOLD
from sitelore.model.address import Address
from sitelore.model.errors import SiteloreError

__all__ = ["find_addresses", "parse_address", "require_model"]

_HEAD_START = 0.3  # of the model of the text's language
_LEAST_DOUBT = 0.15  # between two sure readings, the votes decide
_TYPED = 0.5  # a word that votes for a model should be read by it as a street's type
_MAILBOX, _MAILBOX_REACH = re.compile(r"\w@\w").search, 80  # characters
_finder = cache(Finder)


def find_addresses(text: str, language: str | None = None) -> list[Address]:
    """The addresses in a text, in order. `language` is the text's; an address may be in another."""
    found = [
        replace(address, start=start + address.start, end=start + address.end)
        for home in home_languages(text, language)
        for start, end in _windows(text, home)
        for address in _in_window(text[start:end], home)
    ]
    checked = check_phones(text, sorted(found, key=attrgetter("start")))
    return [address for address in checked if _is_likely(address, text)]


def parse_address(text: str, language: str | None = None) -> Address | None:
    """The parts of a text that is known to be one address, however little of it there is."""
    readings = [
        (_merit(text, address, model, home), address)
        for home in home_languages(text, language)
        for model in (home.model, *rivals(text, home))
        if (address := _finder(model).parse(text, language_for(model, text, home)))
    ]
    return check_phones(text, [max(readings, key=itemgetter(0))[1]])[0] if readings else None


def require_model(language: str) -> None:
    if language not in index().models:
        raise SiteloreError(
            f"{language}: no address model; there are models for {', '.join(sorted(index().models))}"
        )


def _windows(text: str, home: Home) -> Iterator[tuple[int, int]]:
    """On a page the postcodes of all countries are anchors. A short text's own words may add more."""
    models = [home.model]
    if len(text) <= SHORT:
        models = sorted([home.model, *rivals(text, home)], key=lambda model: -votes_of(text).get(model, 0))
    anchors = sorted(anchor for model in models for anchor in _finder(model).anchors.find(text))
    return _finder(models[0]).windows.around(text, anchors)


def _in_window(text: str, home: Home) -> list[Address]:
    """Of readings that overlap, that of the most merit."""

    def read(model: str) -> list[Address]:
        return list(_finder(model).find(text, language_for(model, text, home)))

    own = read(home.model)
    if (home.is_known and _finder(home.model).leaves_nothing(text, own)) or not (
        others := rivals(text, home)
    ):
        return own
    readings = [(_merit(text, address, home.model, home), address) for address in own]
    for model in others:
        backed = (each for each in read(model) if model in votes_of(text[each.start : each.end]))
        named = (each for each in backed if not _finder(home.model).is_unit_word(each.street))
        readings += [(_merit(text, address, model, home), address) for address in named]
    kept: list[Address] = []
    for _, address in sorted(readings, key=itemgetter(0), reverse=True):
        if all(address.end <= other.start or other.end <= address.start for other in kept):
            kept.append(address)
    return kept


def _merit(text: str, address: Address, model: str, home: Home) -> float:
    """How full and how sure a reading is, and how much its words favour the model that read it."""
    has_postcode = len(address.postcode or "") >= SHORTEST_POSTCODE  # or else it is a misread house
    parts = address.street, address.house or address.po_box, address.city, has_postcode, address.places
    vote = votes_of(text[address.start : address.end]).get(model, 0) + _HEAD_START * (model == home.model)
    fullness = sum(map(bool, parts)) + _TYPED * bool(address.street_type)
    return fullness - log(_LEAST_DOUBT + 1 - address.confidence) + vote


def _is_likely(address: Address, text: str) -> bool:
    """A bare name, number and town may be anything, unless contacts stand by or no other line does."""
    is_whole = address.start == 0 and "\n" not in text[address.end :].strip()
    has_mailbox = bool(address.places and _MAILBOX(text, address.end, address.end + _MAILBOX_REACH))
    return address.confidence >= THRESHOLD or address.phone_agrees is not None or is_whole or has_mailbox
