"""The method of Varshavsky and Gracheva (2013): drop stop words, stem, count, keep the frequent."""

from collections import Counter, defaultdict

from sitelore.keywords.forms import dictionary_form
from sitelore.keywords.words import LONGEST_WORD, known_words
from sitelore.language.spelling import fold
from sitelore.language.stemmer import stem
from sitelore.language.stopwords import has_lists, stop_words
from sitelore.language.tokens import tokens
from sitelore.model.keywords import Keyword

DEFAULT_THRESHOLD = 0.005


def rank_words(text: str, language: str, limit: int, threshold: float) -> list[Keyword]:
    """A word's weight is its share of the words that are not stop words."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for token, count in Counter(tokens(text, language)).items():
        if not _is_stop_word(token, language):
            forms[stem(token, language)][token] = count
    total = sum(map(Counter.total, forms.values()))
    return [
        Keyword(
            dictionary_form((group.most_common(1)[0][0], False), language), round(group.total() / total, 6)
        )
        for group in sorted(forms.values(), key=Counter.total, reverse=True)[:limit]
        if group.total() / total >= threshold
    ]


def _is_stop_word(token: str, language: str) -> bool:
    if not has_lists(language):
        return not known_words(language)[token].reading.kind
    return not (1 < len(token) <= LONGEST_WORD and token[0].isalpha()) or fold(token) in stop_words(language)
