"""Says what a text or a site is about."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sitelore.language.tokens import folded_words
from sitelore.model.document import Document
from sitelore.model.keywords import Keyword, PageTerms


def extract_keywords(text: str, title: str = "", limit: int = 10) -> list[Keyword]:
    counts = Counter(word for word in folded_words(f"{title}\n{text}") if len(word) > 4)
    return [Keyword(word, count / counts.total()) for word, count in counts.most_common(limit)]


def count_terms(document: Document) -> PageTerms:
    top = extract_keywords(document.text, document.declared.title, 30)
    return PageTerms(tuple(keyword.text for keyword in top))


def rank_site(pages: Sequence[Any], limit: int = 20) -> list[Keyword]:
    return extract_keywords(" ".join(phrase for page in pages for phrase in page.terms.phrases), limit=limit)


def has_lists(language: str) -> bool:
    return language in ("ru", "uk", "en", "de")
