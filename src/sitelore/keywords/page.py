"""Counts the terms of one page, knowing nothing of its site."""

from bisect import bisect
from heapq import nlargest
from itertools import compress, count

from sitelore.keywords.phrases import Phrases
from sitelore.language import wordlists
from sitelore.model.document import Block, Document, Zone
from sitelore.model.keywords import IN_DESCRIPTION, IN_TITLE, PageTerms

MAX_CHARACTERS = 4000
MAX_LINE = 1000
MAX_TAG = 300
MAX_TERMS = 50
MAX_MENTIONS = 8
_TITLE_WEIGHT, _DESCRIPTION_WEIGHT = 4.0, 2.5
_HEADING_WEIGHTS = (1.0, 3.0, 1.8, 1.4, 1.2, 1.2, 1.2)
_ZONE_WEIGHTS = {Zone.MAIN: 1.0, Zone.HEADER: 0.8, Zone.MENU: 0.6, Zone.ASIDE: 0.5, Zone.FOOTER: 0.3}


def count_terms(document: Document) -> PageTerms:
    lines = _lines_to_read(document)
    phrases = Phrases("\n".join(lines.values()), document.language)
    blocks, weights = list(lines), block_weights(document.blocks)
    line_ends = list(compress(count(), map("\n".__eq__, phrases.tokens)))
    mentions, promise = {}, {}
    rarities = phrases.rarities
    for key, starts in phrases.starts.items():
        first = starts[0]
        if rarity := sum(rarities[first : first + len(key)]):
            promise[key] = (len(starts) + weights[blocks[bisect(line_ends, first)]] - 1) * (
                0.5 + min(rarity, 1)
            )
    for key in nlargest(MAX_TERMS, promise, key=promise.__getitem__):
        starts = phrases.starts[key][:MAX_MENTIONS]
        mentions[phrases.spelling(key)] = tuple([blocks[bisect(line_ends, start)] for start in starts])
    return PageTerms(tuple(mentions), tuple(mentions.values()))


def block_weights(blocks: list[Block]) -> list[float]:
    """What a mention counts for in each block, and then at IN_DESCRIPTION and IN_TITLE."""
    weights = [_ZONE_WEIGHTS[block.zone] * _HEADING_WEIGHTS[block.heading] for block in blocks]
    return [*weights, _DESCRIPTION_WEIGHT, _TITLE_WEIGHT]


def _lines_to_read(document: Document) -> dict[int, str]:
    """Distinct visible lines by block, the weightiest first, until the page's allowance is spent."""
    declared, blocks = document.declared, document.blocks
    lines = {IN_TITLE: declared.title[:MAX_TAG], IN_DESCRIPTION: declared.description[:MAX_TAG]}
    left, seen = MAX_CHARACTERS, set()
    for index in sorted(range(len(blocks)), key=block_weights(blocks).__getitem__, reverse=True):
        line = document.lines[index]
        if not blocks[index].hidden and line not in seen:
            seen.add(line)
            lines[index] = line = line[:MAX_LINE]
            left -= len(line)
            if left < 0:
                break
    text = "\n".join(lines.values()).lower()
    for notice in filter(text.__contains__, wordlists.words(document.language, "stop/notices")):
        lines = {index: line for index, line in lines.items() if notice not in line.lower()}
    return lines
