"""Builds language/lexicons/. Each module reads one language's words; all frequencies are wordfreq's."""

from collections.abc import Iterable
from os.path import commonprefix

from sitelore.language.lexicon import Reading

ISO_CODES = {"fil": "tl", "nb": "no", "sh": "hr"}  # where wordfreq has another
Entry = tuple[str, float, Reading]  # a folded form, its frequency, its reading


def edits(form: str, nominatives: Iterable[str]) -> tuple[tuple[int, str], ...]:
    """How to get each nominative from the form; nothing if the form is all of them."""
    shared = [(len(commonprefix([form, word])), word) for word in nominatives]  # noqa: RUF071 (not paths)
    found = tuple((len(form) - size, word[size:]) for size, word in shared)
    return found if set(found) != {(0, "")} else ()
