"""Counts the terms of one page, knowing nothing of its site."""

from collections.abc import Container, Iterator
from itertools import accumulate

from sitelore import packs
from sitelore.document.urls import page_key
from sitelore.keywords.phrases import Phrases
from sitelore.model.document import Block, Document, Zone
from sitelore.model.keywords import IN_DESCRIPTION, IN_TITLE, PageTerms

HOME_CHARACTERS, PAGE_CHARACTERS = 3000, 400
MAX_LINE = 800
MAX_TAG = 300
HOME_TERMS, PAGE_TERMS = 56, 16
MAX_MENTIONS = 8
_LINK_WORDS = 4
_TITLE_WEIGHT, _DESCRIPTION_WEIGHT = 4.0, 2.5
_HEADING_WEIGHTS = (1.0, 3.0, 1.8, 1.4, 1.2, 1.2, 1.2)
_ZONE_WEIGHTS = {Zone.MAIN: 1.0, Zone.HEADER: 0.8, Zone.MENU: 0.6, Zone.ASIDE: 0.5, Zone.FOOTER: 0.3}


def count_terms(document: Document, addresses: Container[int] = ()) -> PageTerms:
    """`addresses` are the blocks that hold little but an address: a street is no subject."""
    weights = block_weights(document.blocks)
    lines = without_notices(_lines_to_read(document, weights, addresses), document.language)
    phrases = Phrases("\n".join(lines.values()), document.language)
    blocks = list(lines)
    block_of = [blocks[line] for line in accumulate([token == "\n" for token in phrases.tokens])]
    words, promise = phrases.words, {}
    for key, starts in phrases.starts.items():
        first = starts[0]
        if rarity := words[first].rarity + words[first + len(key) - 1].rarity:
            promise[key] = (len(starts) - 1 + weights[block_of[first]]) * (1 + rarity + (len(key) > 1))
    best = sorted(promise, key=promise.__getitem__, reverse=True)[
        : PAGE_TERMS if page_key(document.url) else HOME_TERMS
    ]
    return PageTerms(
        tuple(map(phrases.mention, best)),
        tuple([tuple(map(block_of.__getitem__, phrases.starts[key][:MAX_MENTIONS])) for key in best]),
        tuple([phrases.count_whole(key, MAX_MENTIONS) for key in best]),
    )


def block_weights(blocks: list[Block]) -> list[float]:
    """What a mention counts for in each block, and then at IN_DESCRIPTION and IN_TITLE."""
    weights = [_ZONE_WEIGHTS[block.zone] * _HEADING_WEIGHTS[block.heading] for block in blocks]
    return [*weights, _DESCRIPTION_WEIGHT, _TITLE_WEIGHT]


def _lines_to_read(document: Document, weights: list[float], skipped: Container[int]) -> dict[int, str]:
    """Distinct visible lines by block, the weightiest first, until the page's allowance is spent."""
    declared, blocks = document.declared, document.blocks
    lines = {IN_TITLE: declared.title[:MAX_TAG], IN_DESCRIPTION: declared.description[:MAX_TAG]}
    left, seen = PAGE_CHARACTERS if page_key(document.url) else HOME_CHARACTERS, set()
    links = {link.text for link in document.links}
    for index in sorted(range(len(blocks)), key=weights.__getitem__, reverse=True):
        line = document.lines[index]
        if not blocks[index].hidden and line not in seen and index not in skipped:
            seen.add(line)
            lines[index] = line = line[:MAX_LINE]
            if blocks[index].is_link and not blocks[index].heading and " " in line and line not in links:
                lines[index] = ", ".join(_menu_items(line.split(" "), links))
            left -= len(line)
            if left < 0:
                break
    return lines


def _menu_items(words: list[str], links: set[str]) -> Iterator[str]:
    """Links side by side make one line. Where their texts are not known, a capital begins the next."""
    cuts = [at for at, word in enumerate(words) if not at or word[:1].isupper()] + [len(words)]
    while len(cuts) > 1:
        runs = [" ".join(words[cuts[0] : end]) for end in cuts[1 : 1 + _LINK_WORDS]]
        longest = max((at for at, run in enumerate(runs) if run in links), default=0)
        yield runs[longest]
        del cuts[: longest + 1]


def without_notices(lines: dict[int, str], language: str) -> dict[int, str]:
    text = "\n".join(lines.values()).lower()
    for notice in filter(text.__contains__, packs.language(language).words("stop/notices")):
        lines = {index: line for index, line in lines.items() if notice not in line.lower()}
    return lines
