"""The keywords of one text or page, by either method."""

from typing import Literal, get_args

from sitelore.keywords.frequency import DEFAULT_THRESHOLD, rank_words
from sitelore.keywords.ranking import rank_phrases
from sitelore.language.detect import detect_language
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
    ranked = rank_phrases(text, title, language, limit)
    return [keyword for keyword in ranked if keyword.weight >= (threshold or 0)]
