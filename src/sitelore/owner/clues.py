"""Collects what one page tells of its owner, before anything is known of its site."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from sitelore.document.urls import page_key
from sitelore.language.legal_forms import QUOTED
from sitelore.language.spelling import CAPITALS
from sitelore.location.surroundings import last_cue
from sitelore.model.clues import Clues, Cue
from sitelore.model.document import Block, Document
from sitelore.model.owner import Mention, OwnerClues
from sitelore.owner.social import find_profiles

OTHERS = int(Cue.THIRD_PARTY | Cue.PROVIDER | Cue.LISTING | Cue.FORMER)
_LABEL_LENGTH = 40
_COPYRIGHT_SIGNS = ("©", "opyright", "(c)", "(C)", "(с)", "(С)")
_NOTICE_MARGIN = 120
_SHORT_LINE = 100
_LINES_READ = 150
_LANGUAGE_FOLDER = 3  # letters: the home page may be /en/
_PROSE_READ = 3000  # characters
_MAX_REPEATED = 5
_QUOTED = re.compile(QUOTED)
_CAPITAL = f"[{CAPITALS}]"
_CAPITALISED = re.compile(rf"{_CAPITAL}(?<!\w.)[\w'’&-]++(?: (?:& |{_CAPITAL}\. )?{_CAPITAL}[\w'’&-]*+)*+")


def find_owner_clues(document: Document, clues: Clues) -> OwnerClues:
    mentions = [
        *(Mention("logo", text) for text in document.logos),
        *(Mention("credit", text[:_SHORT_LINE]) for text in document.credits),
    ]
    if notice := _copyright_notice(document.text):
        mentions.append(Mention("copyright", notice))
    if len(page_key(document.url)) <= _LANGUAGE_FOLDER:
        mentions += _on_home_page(document)
    return OwnerClues(mentions, find_profiles(document.outside), list(_strangers(document, clues)))


def _strangers(document: Document, clues: Clues) -> Iterator[str]:
    for name, block in clues.organisations:
        before = document.lines[block].partition(name)[0]
        above = document.lines[block - 1] if block else ""
        label = before or (above if above.endswith(":") else "")
        if label and last_cue(label[-_LABEL_LENGTH:], document.language) & OTHERS:
            yield name


def _copyright_notice(text: str) -> str:
    """The line of the last sign, and the next one where the sign and its years stand alone."""
    for sign in _COPYRIGHT_SIGNS:
        if (position := text.rfind(sign)) >= 0:
            before = text[max(0, position - _NOTICE_MARGIN) : position].rpartition("\n")[2]
            line, *below = text[position : position + _NOTICE_MARGIN].split("\n")
            is_bare = not any(map(str.isalpha, (before + line).lower().replace("copyright", "")))
            return " ".join((before + line, *below[:is_bare]))
    return ""


def _on_home_page(document: Document) -> Iterator[Mention]:
    def lines(is_wanted: Callable[[Block], bool], count: int) -> Iterator[str]:
        pairs = zip(document.lines[:_LINES_READ], document.blocks, strict=False)
        wanted = (line for line, block in pairs if is_wanted(block) and not block.hidden)
        return islice((line for line in wanted if len(line) <= _SHORT_LINE), count)

    yield from (
        Mention("top", line) for line in lines(lambda block: bool(block.heading) or not block.is_link, 3)
    )
    yield from (Mention("heading", line) for line in lines(lambda block: block.heading == 1, 2))
    text = document.text[:_PROSE_READ]
    names = Counter(_QUOTED.findall(text) + _CAPITALISED.findall(text))
    # A lone word's capital means something only in the middle of a sentence.
    repeated = (name for name, count in names.most_common() if count > 1)
    proper = (name for name in repeated if not name.istitle() or " " in name or _is_mid_sentence(name, text))
    yield from (Mention("prose", name) for name in islice(proper, _MAX_REPEATED))


def _is_mid_sentence(word: str, text: str) -> bool:
    return any(before[-1:].islower() for before in text.split(f" {word}")[:-1])
