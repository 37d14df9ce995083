"""Finds postal addresses in text with a hidden Markov model. docs/addresses.md gives the method."""

from functools import cache

from sitelore.addresses.conventions import model_names
from sitelore.addresses.finder import Finder
from sitelore.addresses.languages import likeliest_language
from sitelore.model.address import Address

__all__ = ["find_addresses", "parse_address"]

_finder = cache(Finder)


def find_addresses(text: str, language: str | None = None) -> list[Address]:
    """The addresses in a text, in order. A language that has no model gives none."""
    language = likeliest_language(text) if language is None else language
    model = model_names().get(language)
    return _finder(model).find(text, language) if model else []


def parse_address(text: str, language: str | None = None) -> Address | None:
    """The parts of a text that is known to be one address, however little of it there is."""
    language = likeliest_language(text) if language is None else language
    model = model_names().get(language)
    return _finder(model).parse(text, language) if model else None
