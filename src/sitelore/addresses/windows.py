"""Widens anchors to the stretches of text that the model reads."""

import re
from collections.abc import Iterator

from sitelore.addresses.anchors import Anchor
from sitelore.addresses.tokens import Tokenizer
from sitelore.language.memo import Memo

_REACH_BEFORE, _REACH_AFTER = 130, 90  # characters; how far an address runs from its anchor
_LINES = 4  # on either side
_BRIDGE = 40  # windows that are this close are read as one, since a village's name may stand between them
_WORDS = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*").findall
_EDGE_CHARACTERS = 36
# The classes that suggest that a neighbouring line holds more of the address.
_ADDRESS_LIKE = re.compile(
    r"place|postcode|compound|word:(?:town:?$|shire)|number:(?:zero_)?digits[56]"
    r"|(?:marker|letter):.*\b(?:town|village|region|district|country|country_word|street_type|house|unit|box|post|floor|cue)\b"
    r"|marker:.*region_code.*upper"
)


class Windows:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._is_address_like = Memo(lambda word: _ADDRESS_LIKE.match(tokenizer.classes[word]) is not None)

    def around(self, text: str, anchors: list[Anchor]) -> Iterator[tuple[int, int]]:
        """Stretches that do not overlap, in order."""
        start = end = line_end = 0
        for anchor, is_last_line in anchors:
            if anchor < line_end:
                continue
            if not end:
                start = self._left_edge(text, anchor, is_last_line)
            elif (
                anchor > end + _BRIDGE
                and (left := self._left_edge(text, anchor, is_last_line)) > end + _BRIDGE
            ):
                yield start, end
                start = left
            end = max(end, self._right_edge(text, anchor))
            line_end = text.find("\n", anchor, anchor + _REACH_AFTER // 2)
        if end:
            yield start, end

    def _left_edge(self, text: str, anchor: int, is_last_line: bool) -> int:
        limit = max(anchor - _REACH_BEFORE, 0)
        edge = text.rfind("\n", limit, anchor)
        for _ in range(_LINES):
            if edge < 0:
                break
            previous = text.rfind("\n", limit, edge)
            tail = text[max(previous + 1, edge - _EDGE_CHARACTERS) : edge].rstrip()
            goes_on = is_last_line or tail[-1:] in ("", ",")
            if not (goes_on or any(map(self._is_address_like.__getitem__, _WORDS(tail)[-2:]))):
                return edge + 1
            edge = previous
        if edge >= 0:
            return edge + 1
        return max(text.find(" ", limit, anchor), limit) if limit else 0

    def _right_edge(self, text: str, anchor: int) -> int:
        limit = anchor + _REACH_AFTER
        edge = text.find("\n", anchor, limit)
        for _ in range(_LINES):
            if edge < 0:
                break
            following = text.find("\n", edge + 1, limit)
            head = text[edge + 1 : edge + _EDGE_CHARACTERS].partition("\n")[0]
            goes_on = text[edge - 1] == "," or not head.strip()
            if not (goes_on or any(map(self._is_address_like.__getitem__, _WORDS(head)[:2]))):
                return edge
            edge = following
        if edge >= 0:
            return edge
        return len(text) if limit >= len(text) else max(text.rfind(" ", anchor, limit), anchor + 1)
