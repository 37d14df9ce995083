"""Finds postal addresses in text with a hidden Markov model. docs/addresses.md gives the method."""

from functools import cache
from operator import attrgetter

from sitelore.addresses.conventions import model_names
from sitelore.addresses.finder import Finder
from sitelore.addresses.languages import languages_of
from sitelore.model.address import Address
from sitelore.model.errors import SiteloreError

__all__ = ["find_addresses", "parse_address", "require_model"]

_finder = cache(Finder)


def find_addresses(text: str, language: str | None = None) -> list[Address]:
    """The addresses in a text, in order. A language that has no model gives none."""
    found = [
        address
        for each in languages_of(text, language)
        for address in _finder(model_names()[each]).find(text, each)
    ]
    return sorted(found, key=attrgetter("start"))


def parse_address(text: str, language: str | None = None) -> Address | None:
    """The parts of a text that is known to be one address, however little of it there is."""
    readings = (_finder(model_names()[each]).parse(text, each) for each in languages_of(text, language))
    return max(filter(None, readings), key=lambda address: address.end - address.start, default=None)


def require_model(language: str) -> None:
    if language not in model_names():
        raise SiteloreError(
            f"{language}: no address model; there are models for {', '.join(sorted(model_names()))}"
        )
