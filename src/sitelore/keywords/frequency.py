"""The method of Varshavsky and Gracheva (2013): drop stop words, stem, count, keep the frequent."""

from collections import Counter, defaultdict

from sitelore.keywords.forms import dictionary_form
from sitelore.language.stemmer import stem
from sitelore.language.stopwords import stop_words
from sitelore.language.tokens import tokens
from sitelore.language.spelling import fold
from sitelore.model.keywords import Keyword

DEFAULT_THRESHOLD = 0.005


def rank_words(text: str, language: str, limit: int, threshold: float) -> list[Keyword]:
    """A word's weight is its share of the words that are not stop words."""
    stop = stop_words(language)
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for token, count in Counter(tokens(text)).items():
        if len(token) > 1 and token[0].isalpha() and fold(token) not in stop:
            forms[stem(token, language)][token] = count
    total = sum(map(Counter.total, forms.values()))
    return [
        Keyword(dictionary_form(group.most_common(1)[0][0], language), group.total() / total)
        for group in sorted(forms.values(), key=Counter.total, reverse=True)[:limit]
        if group.total() / total >= threshold
    ]
