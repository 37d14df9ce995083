"""What one page says of its owner's trade, beyond the title, links and terms that are kept anyway."""

import re
from functools import cache

from sitelore import packs
from sitelore.document.urls import page_key
from sitelore.industry.nace import divisions
from sitelore.location.roles import PageRole, role_of
from sitelore.model.document import Document, Zone
from sitelore.model.industry import TradeClues

_HEADINGS, _OPENING, _LINE = 400, 1000, 400  # characters
_LEAST_SENTENCE = 30
_MOST_CODES = 8  # a page with more lists other firms' codes
_CODE_REACH = 60
_CODE = re.compile(r"(?<![\d.])(\d\d)(?:\.\d\d?(?:\.\d\d?|\.?[A-Z])?|\d\d(?:\d{1,2}|[A-Z]|-\d)?)(?!\.?\d)")


def find_trade_clues(document: Document) -> TradeClues:
    role = role_of(page_key(document.url), document.declared.title, language=document.language)
    clues = TradeClues()
    if role not in (PageRole.CONTENT, PageRole.OTHERS):
        clues.codes = _printed_codes(document)
    if role in (PageRole.HOME, PageRole.ABOUT):
        headings, sentences = [], []
        for line, block in zip(document.lines, document.blocks, strict=True):
            if not block.hidden and block.zone <= Zone.HEADER:
                if 0 < block.heading <= 2:
                    headings.append(line[:_LINE])
                elif block.heading or (len(line) >= _LEAST_SENTENCE and not block.is_link):
                    sentences.append(line[:_LINE])
        clues.headings = "\n".join(headings)[:_HEADINGS] if role == PageRole.HOME else ""
        clues.opening = "\n".join(sentences)[:_OPENING]
    return clues


def _printed_codes(document: Document) -> list[tuple[str, str]]:
    """The first code after each name of a national version of NACE: "ОКВЭД 43.32", "APE : 4332A"."""
    text, found = document.text, {}
    for name in filter(text.__contains__, _classifications(document.language)):
        for label in re.finditer(rf"{re.escape(name)}(?<!\w{re.escape(name)})(?![^\W\d])", text):
            code = _CODE.search(text[label.end() : label.end() + _CODE_REACH])
            if code and code[1] in divisions():
                found[code[0]] = (code[1], f"{name} {code[0]}")
    return list(found.values()) if len(found) <= _MOST_CODES else []


@cache
def _classifications(language: str) -> list[str]:
    return sorted(packs.words("industry/classifications", language=language))
