"""The lines around a spot in a page's text, and what their words say of it."""

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate

from sitelore.language.phrasebook import phrasebook
from sitelore.model.clues import Cue
from sitelore.model.document import Document, Zone

_LABEL_LENGTH = 120  # how far back on a line a label can stand
_SENTENCE_LENGTH = 70
_SECTION_LINES = 60
_QUOTE_MARGIN = 50
_COUNTING = ("123", "1234", "12345")
_DUMMY_PHONE = re.compile(r"(?<!\d)\d{0,4}(?:1234567\d{0,3}|0{7}|9{10}|555(?:5555|01\d\d|1234))(?!\d)")
_PHONE_GAPS = re.compile(r"[ ()\-–.]")
HOST = int(Cue.THIRD_PARTY | Cue.PROVIDER)
_OF_A_SEAT = int(Cue.HEAD_OFFICE | Cue.LEGAL | Cue.OFFICE)
_MAY_BE_A_HOSTS = _OF_A_SEAT | HOST | int(Cue.SEAT)
_OF_A_SECTION = int(Cue.BRANCH | Cue.THIRD_PARTY | Cue.PROVIDER | Cue.LISTING | Cue.SERVED | Cue.PICKER)


def _cues(text: str, language: str | None) -> list[int]:
    labels = phrasebook("location/cues", language).labels(text)
    return [int(Cue[label.upper()]) for label in labels if label != "none"]


@lru_cache(maxsize=4096)
def last_cue(text: str, language: str) -> int:
    """The cue nearest to the end of the text, or 0."""
    return (_cues(text, language) or [0])[-1]


def all_cues(text: str, language: str | None = None) -> int:
    return sum(set(_cues(text, language)))


def sample_signs(house: str | None, address: str, around: str, language: str) -> float:
    """Counts what gives away a template's address: a dummy street, mailbox or phone, or numbers like 123."""
    labels = phrasebook("location/samples", language).labels
    lesser_signs = has_dummy_phone(around) + (house in _COUNTING or "123456" in address)
    return ("street" in labels(address)) + ("mailbox" in labels(around)) + lesser_signs / 2


def has_dummy_phone(text: str) -> bool:
    return _DUMMY_PHONE.search(_PHONE_GAPS.sub("", text)) is not None


def excerpt(text: str, start: int, end: int) -> str:
    """The span with a few whole words on each side, from the lines that it is on."""
    before = text[max(0, start - _QUOTE_MARGIN) : start].rpartition("\n")[2]
    after = text[end : end + _QUOTE_MARGIN].partition("\n")[0]
    if len(before) == _QUOTE_MARGIN:
        before = "…" + before.partition(" ")[2]
    if len(after) == _QUOTE_MARGIN:
        after = after.rpartition(" ")[0] + "…"
    return f"{before}{text[start:end]}{after}".replace("\n", " ")


class Surroundings:
    def __init__(self, document: Document) -> None:
        self.text, self.lines, self.blocks = document.text, document.lines, document.blocks
        self.language = document.language

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines)]

    @cached_property
    def _headings(self) -> list[int]:
        return [index for index, block in enumerate(self.blocks) if block.heading]

    def block_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def before(self, offset: int, block: int, floor: int = 0) -> str:
        """What precedes the offset on its line, but not before `floor`."""
        return self.text[max(self.starts[block], offset - _LABEL_LENGTH, floor) : offset]

    def lines_above(self, block: int, count: int, floor: int = 0) -> list[str]:
        """The nearest first, up to a heading, a sentence, the edge of the zone or the offset `floor`."""
        lines = []
        zone = self.blocks[block].zone
        for index in range(block - 1, max(block - 1 - count, -1), -1):
            above = self.blocks[index]
            if self.starts[index] < floor or (above.zone != zone and zone != Zone.MENU):
                break
            if len(self.lines[index]) > _SENTENCE_LENGTH and self.lines[index][-1] in ".!?":
                break  # "…and we are proud of our clients." labels nothing
            if not above.is_link:  # a menu's item is no label
                lines.append(self.lines[index][-_LABEL_LENGTH:])
            if above.heading:
                break
        return lines

    def label_cue(self, offset: int, block: int, lines: int, floor: int = 0) -> int:
        """The nearest cue before the offset, on its line or the few above."""
        texts = (self.before(offset, block, floor), *self.lines_above(block, lines, floor))
        cue = next(filter(None, (last_cue(text, self.language) for text in texts)), 0)
        if cue & _MAY_BE_A_HOSTS and any(map(phrasebook("location/hosts", self.language).labels, texts)):
            return HOST
        # "Made by X, whose head office is at" gives X's address.
        in_a_sentence = cue & _OF_A_SEAT and ":" not in texts[0]
        return (in_a_sentence and all_cues(texts[0], self.language) & int(Cue.THIRD_PARTY)) or cue

    def heading_above(self, block: int) -> int | None:
        """The heading of the section that the block is in."""
        position = bisect_right(self._headings, block - 1)
        if not position:
            return None
        heading = self._headings[position - 1]
        zone = self.blocks[block].zone
        same_zone = zone == self.blocks[heading].zone or (zone == Zone.MENU and not self.blocks[heading].zone)
        return heading if same_zone and block - heading <= _SECTION_LINES else None

    def section_cue(self, block: int) -> int:
        if (heading := self.heading_above(block)) is None:
            return 0
        return last_cue(self.lines[heading][:_LABEL_LENGTH], self.language) & _OF_A_SECTION
