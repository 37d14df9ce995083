"""What every site has, whatever it is about: notices to the browser's user, and pages such as a login."""

import re
from functools import cache

from sitelore import packs
from sitelore.language.phrasebook import phrasebook
from sitelore.language.spelling import fold, unaccented
from sitelore.location.roles import PageRole
from sitelore.model.document import Block
from sitelore.model.facts import Reading
from sitelore.store.feed import shown_lines

_MAX_TEXT = 500_000
_NOTICE = 400  # characters at most
_OPENING = 20_000
_TITLE_PARTS = re.compile(r" [-–—·»:/]+ |\||: ")
_LETTERS = re.compile(r"[^\W\d_]+")


def searched_lines(reading: Reading) -> list[tuple[str, Block]]:
    """Without hidden lines, and without such as "Please enable JavaScript"."""
    lines = shown_lines(Reading(reading.facts, reading.text[:_MAX_TEXT]))
    if not _may_hold_a_notice(reading.text):
        return lines
    return [(line, block) for line, block in lines if not _is_notice(line, reading.facts.language)]


def routine_title(reading: Reading, role: PageRole) -> str | None:
    """For a login, a cart, a privacy policy or the like, its title without the site's slogan."""
    facts = reading.facts
    listed, parts = _routine_names(facts.language), _TITLE_PARTS.split(facts.declared.title)
    if named := next((part for part in parts if _plain(part) in listed), None):
        return named
    name = facts.key.partition("?")[0].rpartition("/")[2].partition(".")[0]
    # The role alone would take a law firm's "Legal services" too.
    is_policy = role == PageRole.PRIVACY and "privacy" in _labels(reading.text[:_OPENING], facts.language)
    return parts[0] if is_policy or _plain(name) in listed else None


def _is_notice(line: str, language: str) -> bool:
    return len(line) < _NOTICE and _may_hold_a_notice(line) and "notice" in _labels(line, language)


def _may_hold_a_notice(text: str) -> bool:
    letters = text.encode("ascii", "ignore").lower()  # many times quicker than lowering Cyrillic
    return b"javascript" in letters or b"cookie" in letters


def _labels(text: str, language: str) -> list[str]:
    return phrasebook("search/notices", language).labels(text)


@cache
def _routine_names(language: str) -> frozenset[str]:
    return frozenset(map(_plain, packs.words("search/routine_pages", language=language)))


def _plain(text: str) -> str:
    return "".join(_LETTERS.findall(unaccented(fold(text))))
