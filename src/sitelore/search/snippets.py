"""Finds a query's words in a page's text, and cuts out the passage that shows them best."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from sitelore.language.spelling import fold
from sitelore.language.stemmer import stems
from sitelore.language.tokens import tidy
from sitelore.model.document import Block, Zone
from sitelore.search.words import Word

_WIDTH = 200
_LEAD = 60  # of it, before the first word that is found
_SENTENCE = 60  # a line as long is prose, not a label
_MOST_OF_A_FORM = 12


class Snippet(NamedTuple):
    text: str
    highlights: list[tuple[int, int]]
    found: set[str]  # the query's words that the page has, here or elsewhere


class _Match(NamedTuple):
    start: int
    end: int
    word: str  # the query's


def cut_snippet(page: list[tuple[str, Block]], words: list[Word], language: str) -> Snippet:
    text = tidy("\n".join(line for line, _ in page))
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    matches = _find(fold(text), words, language)

    def merit(at: int, distinct: int) -> tuple[int, bool, bool, int]:
        line = bisect_right(starts, at) - 1
        return distinct, page[line][1].zone == Zone.MAIN, len(lines[line]) >= _SENTENCE, -at

    def shown_from(at: int) -> list[_Match]:
        return matches[bisect_left(matches, (at,)) : bisect_left(matches, (at + _WIDTH - _LEAD,))]

    if not text.strip():
        return Snippet("", [], set())
    spots = [match.start for match in matches] or [
        at for at, line in zip(starts, lines, strict=False) if line
    ]
    at = max(spots, key=lambda at: merit(at, len({match.word for match in shown_from(at)})))
    passage = _passage(text, starts[bisect_right(starts, at) - 1], at)
    highlights = [match[:2] for match in _find(fold(passage), words, language)]
    return Snippet(passage, highlights, {match.word for match in matches})


def _passage(text: str, line_start: int, at: int) -> str:
    start = line_start
    if at - start > _LEAD:
        start = text.find(" ", at - _LEAD, at) + 1 or at
    end = start + _WIDTH
    if end < len(text):
        last_line, last_word = text.rfind("\n", at + _WIDTH - _LEAD, end + 1), text.rfind(" ", at, end + 1)
        end = last_line if last_line > 0 else last_word if last_word > 0 else end
    lines = [line for line in text[start:end].split("\n") if line.strip()]
    passage = " ".join(line if line[-1] in ".!?:,;…" else f"{line} ·" for line in lines).removesuffix(" ·")
    return "…" * (start > line_start) + passage + "…" * (text[end : end + 1] not in ("", "\n"))


def _find(folded: str, words: list[Word], language: str) -> list[_Match]:
    """Only the words that start like one of the query's are stemmed: a page has many times more."""
    if not words:
        return []
    roots = {root: word.text for word in words for root in word.roots(language)}
    # A Cyrillic stem keeps two letters as they are; a Latin one may lose an umlaut on the second.
    starts = {re.escape(each[: 2 if each >= "а" else 1]) for each in (*roots.values(), *roots) if each}
    at_word_start = "|".join(rf"{start}(?<!\w{start})" for start in sorted(starts))
    forms = list(set(re.findall(rf"(?:{at_word_start})\w*(?:'\w+)*", folded)))
    return sorted(
        _Match(start, start + len(form), roots[root])
        for form, root in zip(forms, stems(" ".join(forms), language), strict=False)
        if root in roots
        for start in islice(_occurrences(form, folded), _MOST_OF_A_FORM)
    )


def _occurrences(word: str, text: str) -> Iterator[int]:
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        if not text[at - 1 : at].isalnum() and not text[at + len(word) : at + len(word) + 1].isalnum():
            yield at
