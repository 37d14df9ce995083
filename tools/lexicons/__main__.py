"""python -m tools.lexicons [LANGUAGE...]"""

import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

import marisa_trie
import msgspec
import wordfreq

from sitelore import packs
from sitelore.language.lexicon import ANY_CELL, LEXICONS, LONGEST_GUESS, ROW, Kind, Reading, Table
from sitelore.language.spelling import fold
from sitelore.language.stemmer import stem
from tools.lexicons import ISO_CODES, Entry, english, german, russian, ukrainian

READERS = {"ru": russian.entries, "en": english.entries, "de": german.entries, "uk": ukrainian.entries}
PLAIN_WORDS, WORDS_TO_SEGMENT = 3000, 30_000
ENDS_IN_HIRAGANA = re.compile("[ぁ-ゟ]$")  # Japanese particles and inflected words
FUNCTION_WORD_FREQUENCY = 3e-4
LEAST_EXAMPLES = 8


def plain_entries(language: str) -> Iterator[Entry]:
    """For a language without lists: its commonest words are its stop words, and the rest are nouns."""
    size = WORDS_TO_SEGMENT if packs.language(language).unspaced else PLAIN_WORDS
    for form, frequency in islice(wordfreq.get_frequency_dict(language).items(), size):
        common = frequency >= FUNCTION_WORD_FREQUENCY or ENDS_IN_HIRAGANA.search(form)
        yield fold(form), frequency, Reading() if common else Reading(Kind.NOUN, ANY_CELL)


def guesses(entries: list[Entry]) -> dict[str, Reading]:
    """The commonest reading for each ending, where it differs from that of the shorter ending."""
    votes: dict[str, Counter[Reading]] = defaultdict(Counter)
    for form, _, reading in entries:
        if reading.kind <= Kind.NOUN:
            longest_cut = max((cut for cut, _ in reading.nominatives), default=0)
            for size in range(longest_cut or 1, min(LONGEST_GUESS, len(form) - 2) + 1):
                votes[form[-size:]][reading] += 1
    table: dict[str, Reading] = {}
    for ending in sorted(votes, key=len):
        inherited = next((table[ending[i:]] for i in range(1, len(ending)) if ending[i:] in table), None)
        reading, count = votes[ending].most_common(1)[0]
        if reading != inherited and count >= LEAST_EXAMPLES:
            table[ending] = reading
    return table


def build(language: str) -> Table:
    entries = list(READERS[language]() if language in READERS else plain_entries(language))
    lexemes = [stem(reading.nominative(form), language) for form, _, reading in entries]
    totals: dict[str, float] = defaultdict(float)
    for lexeme, (_, frequency, _) in zip(lexemes, entries, strict=True):
        totals[lexeme] += frequency
    rows = {f"-{ending}": (reading, 0) for ending, reading in guesses(entries).items() if language in READERS}
    for lexeme, (form, _, reading) in zip(lexemes, entries, strict=True):
        rows.setdefault(form, (reading, round(10 * (math.log10(totals[lexeme]) + 9))))
    numbers = {reading: i for i, reading in enumerate(dict.fromkeys(reading for reading, _ in rows.values()))}
    trie = marisa_trie.Trie(rows)
    ordered = (rows[trie.restore_key(i)] for i in range(len(trie)))
    return Table(trie.tobytes(), b"".join(ROW.pack(numbers[r], zipf) for r, zipf in ordered), list(numbers))


for language in sys.argv[1:] or sorted(wordfreq.available_languages()):
    (LEXICONS / f"{ISO_CODES.get(language, language)}.msgpack").write_bytes(
        msgspec.msgpack.encode(build(language))
    )
