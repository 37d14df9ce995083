"""Says what a text or a site is about."""

from sitelore.keywords.page import count_terms
from sitelore.keywords.site import rank_site
from sitelore.keywords.text import extract_keywords
from sitelore.language.stopwords import has_lists

__all__ = ["count_terms", "extract_keywords", "has_lists", "rank_site"]
