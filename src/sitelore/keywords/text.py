"""The keywords of one text or page, by either method."""

from typing import Literal, get_args

from sitelore.keywords.frequency import DEFAULT_THRESHOLD, rank_words
from sitelore.keywords.page import without_notices
from sitelore.keywords.ranking import rank_phrases
from sitelore.language.detect import detect_language
from sitelore.model.document import Document, Zone
from sitelore.model.errors import SiteloreError
from sitelore.model.keywords import Keyword

Method = Literal["phrases", "frequency"]


def extract_keywords(
    text: str, title: str = "", limit: int = 10, *, method: Method = "phrases", threshold: float | None = None
) -> list[Keyword]:
    """At most `limit` keywords, best first and in dictionary form. None weighs less than `threshold`."""
    if method not in get_args(Method):
        raise SiteloreError(f"method {method!r} is not one of {', '.join(get_args(Method))}")
    if limit < 0:
        raise SiteloreError(f"limit {limit} is negative")
    whole = f"{title}\n{text}"
    language = detect_language(whole)
    if method == "frequency":
        return rank_words(whole, language, limit, DEFAULT_THRESHOLD if threshold is None else threshold)
    return rank_phrases(text, title, language, limit, threshold)


def title_and_text(document: Document) -> tuple[str, str]:
    """A page as `extract_keywords` takes it: its title with its top headings, and its content."""
    shown = {i: block for i, block in enumerate(document.blocks) if not block.hidden}
    content = [i for i, block in shown.items() if block.zone == Zone.MAIN or block.heading == 1] or shown
    lines = without_notices({i: document.lines[i] for i in content}, document.language)
    headings = [line for i, line in lines.items() if 0 < shown[i].heading <= 2]
    rest = [line for i, line in lines.items() if not 0 < shown[i].heading <= 2]
    return " | ".join([document.declared.title, *headings]), "\n".join([document.declared.description, *rest])
