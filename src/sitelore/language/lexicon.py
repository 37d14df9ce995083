"""What a word form is: its part of speech, agreement, dictionary forms and frequency.

The tables in lexicons/ come from tools/lexicons. A form that is not in them is read by its ending.
"""

import struct
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path

import marisa_trie
import msgspec

LEXICONS = Path(__file__).parent / "lexicons"
LONGEST_GUESS = 5  # the endings of unknown words are in the trie as "-ending"
_LONGEST_SEGMENT = 12
ROW = struct.Struct("<HB")  # the index of a reading, and tenths of Zipf frequency

# Agreement is a set of bits: four columns (masculine, feminine, neuter, plural) for each of six cases.
MASCULINE, FEMININE, NEUTER, PLURAL = range(4)
ANY_CELL = (1 << 24) - 1
NOMINATIVE = 0x0F
GENITIVE = 0xF0
# The other ways in which a word joins the next.
OF = 1 << 24  # a noun and its genitive
FULL_NAME = 1 << 25
COMPOUND = 1 << 26  # a noun that modifies a noun, as in English


class Kind(IntEnum):
    OTHER = 0
    ADJECTIVE = 1
    PARTICIPLE = 2
    NOUN = 3
    NAME = 4
    PERSON = 5
    PLACE = 6


class Reading(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Two neighbours are in one noun phrase when the first gives a bit that the second takes."""

    kind: Kind = Kind.OTHER
    heads: int = 0  # the cells in which it is a noun
    gives: int = 0
    takes: int = 0
    nominatives: tuple[tuple[int, str], ...] = ()  # for each column, letters to cut and to add

    def nominative(self, word: str, column: int = MASCULINE) -> str:
        if not self.nominatives:
            return word
        cut, ending = self.nominatives[column]
        return word[: len(word) - cut] + ending


class Table(msgspec.Struct, array_like=True):
    trie: bytes
    rows: bytes  # one ROW for each key of the trie
    readings: list[Reading]


class Lexicon:
    def __init__(self, table: Table) -> None:
        self._trie = marisa_trie.Trie().frombytes(table.trie)
        self._table = table  # the trie points into its bytes

    @cached_property
    def has_grammar(self) -> bool:
        """Whether it knows parts of speech, and not only which words are frequent."""
        return any(reading.gives for reading in self._table.readings)

    def find(self, word: str) -> tuple[Reading, int] | None:
        """The reading of a folded word, and the frequency of all its forms together, in tenths of Zipf."""
        index = self._trie.get(word)
        if index is None:
            return None
        reading, frequency = ROW.unpack_from(self._table.rows, index * ROW.size)
        return self._table.readings[reading], frequency

    def guess(self, word: str) -> Reading:
        """The usual reading of the words that end like this one."""
        for size in range(min(LONGEST_GUESS, len(word) - 2), 0, -1):
            if found := self.find(f"-{word[-size:]}"):
                return found[0]
        return Reading()

    def segment(self, run: str) -> Iterator[str]:
        """The words of a script without spaces, each the longest known one at its place."""
        start = 0
        while start < len(run):
            word = max(
                self._trie.prefixes(run[start : start + _LONGEST_SEGMENT]), key=len, default=run[start]
            )
            start += len(word)
            yield word


@cache
def lexicon(language: str) -> Lexicon:
    """Empty for a language that has none."""
    path = LEXICONS / f"{language}.msgpack"
    if not path.exists():
        return Lexicon(Table(marisa_trie.Trie().tobytes(), b"", []))
    return Lexicon(msgspec.msgpack.decode(path.read_bytes(), type=Table))


def column_cells(column: int) -> int:
    return 0x111111 << column
