"""Builds the table of frequent words by which languages are told apart: python -m tools.lexicons.frequent"""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import starmap
from math import log10

import wordfreq
from marisa_trie import BytesTrie

from sitelore import packs
from sitelore.language.detect import FREQUENT_WORDS, WEIGHT
from sitelore.language.spelling import fold, script_of
from tools.lexicons import ISO_CODES

# In Zipf. A word that is frequent in one language is listed with every language in which it is not rare.
RARE, FREQUENT = 3.2, 4.2
SOURCES = {ISO_CODES.get(source, source): source for source in wordfreq.available_languages()}


@cache
def frequencies(language: packs.Language) -> dict[str, float]:
    """A language that is written in two alphabets takes its words from the other one."""
    if not (alphabet := language.entries("detect/alphabet")):
        return (
            wordfreq.get_frequency_dict(SOURCES[language.code], "small") if language.code in SOURCES else {}
        )
    letters = dict(map(str.split, alphabet[1]))
    letter = re.compile("|".join(letters))
    other = frequencies(packs.language(alphabet[0][0]))
    return {letter.sub(lambda found: letters[found[0]], word): share for word, share in other.items()}


def weights(language: packs.Language) -> dict[str, int]:
    found: dict[str, int] = {}
    for word, share in frequencies(language).items():
        zipf = log10(share) + 9
        if zipf > RARE + 0.2 and word.isalpha() and script_of(word[0]) == language.script:
            found.setdefault(fold(word), round(10 * (zipf - RARE)))
    return found


def main() -> None:
    rivals = Counter(language.script for language in packs.languages())
    rows: dict[str, dict[bytes, int]] = defaultdict(dict)
    for language in packs.languages():
        if rivals[language.script] > 1:
            for word, weight in weights(language).items():
                rows[word][language.code.encode()] = weight
    kept = (
        (word, b"".join(starmap(WEIGHT.pack, row.items())))
        for word, row in sorted(rows.items())
        if max(row.values()) >= 10 * (FREQUENT - RARE)
    )
    FREQUENT_WORDS.write_bytes(BytesTrie(kept).tobytes())


if __name__ == "__main__":
    main()
