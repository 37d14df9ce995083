"""The keywords of one text or page, by either method."""

import re
from typing import Literal, get_args

from sitelore.document import parse
from sitelore.keywords.frequency import DEFAULT_THRESHOLD, rank_words
from sitelore.keywords.page import without_notices
from sitelore.keywords.ranking import rank_phrases
from sitelore.language.detect import detect_language
from sitelore.model.document import Document, Zone
from sitelore.model.errors import SiteloreError
from sitelore.model.keywords import Keyword
from sitelore.model.page import Page

Method = Literal["phrases", "frequency"]
_OPENING_TAG = re.compile(
    r"\W{0,99}?<(?:!doctype html|!--|\?xml|html|head|body|meta|title|div|p|h[1-6])\b", re.I
)
_CLOSING_TAG = re.compile(r"</\w{1,10}>")
_SNIFFED, _CHARACTERS_A_TAG = 2000, 200


def extract_keywords(
    text: str, title: str = "", limit: int = 10, *, method: Method = "phrases", threshold: float | None = None
) -> list[Keyword]:
    """At most `limit` keywords, best first and in dictionary form. None weighs less than `threshold`.

    `text` may be a page's HTML.
    """
    if method not in get_args(Method):
        raise SiteloreError(f"method {method!r} is not one of {', '.join(get_args(Method))}")
    if limit < 0:
        raise SiteloreError(f"limit {limit} is negative")
    if _is_html(text):
        own_title, text = title_and_text(parse(Page("file:///", text.encode("utf-8-sig", "replace"))))
        title = f"{title} | {own_title}" if title else own_title
    whole = f"{title}\n{text}"
    language = detect_language(whole)
    if method == "frequency":
        return rank_words(whole, language, limit, DEFAULT_THRESHOLD if threshold is None else threshold)
    return rank_phrases(text, title, language, limit, threshold)


def _is_html(text: str) -> bool:
    """A text about HTML names a tag here and there. A page opens with one, or is full of them."""
    head = text[:_SNIFFED]
    return bool(_OPENING_TAG.match(head)) or len(_CLOSING_TAG.findall(head)) * _CHARACTERS_A_TAG > len(head)


def title_and_text(document: Document) -> tuple[str, str]:
    """A page as `extract_keywords` takes it: its title with its top headings, and its content."""
    shown = {i: block for i, block in enumerate(document.blocks) if not block.hidden}
    content = [i for i, block in shown.items() if block.zone == Zone.MAIN or block.heading == 1] or shown
    lines = without_notices({i: document.lines[i] for i in content}, document.language)
    headings = [line for i, line in lines.items() if 0 < shown[i].heading <= 2]
    rest = [line for i, line in lines.items() if not 0 < shown[i].heading <= 2]
    return " | ".join([document.declared.title, *headings]), "\n".join([document.declared.description, *rest])
