"""The default method for one text: noun phrases, ranked by a fitted logistic model."""

from functools import cache
from itertools import islice
from math import exp
from operator import mul

from sitelore.keywords.features import Features, measure
from sitelore.keywords.forms import dictionary_form
from sitelore.keywords.phrases import Phrases
from sitelore.keywords.selection import distinct
from sitelore.language import wordlists
from sitelore.model.keywords import Keyword

WEIGHTS = "keywords/weights"


def rank_phrases(text: str, title: str, language: str, limit: int) -> list[Keyword]:
    phrases = Phrases(f"{' '.join(title.split())}\n{text}", language)
    weights = _weights(language)
    scores = {key: sum(map(mul, weights, values)) for key, values in measure(phrases, limit).items()}
    best = islice(distinct(sorted(scores, key=scores.__getitem__, reverse=True)), limit)
    return [Keyword(dictionary_form(phrases.spelling(key), language), _chance(scores[key])) for key in best]


@cache
def _weights(language: str) -> list[float]:
    """The Russian model serves the languages that have none: it leans least on long phrases."""
    weights = dict(wordlists.entries(language, WEIGHTS) or wordlists.entries("ru", WEIGHTS))  # type: ignore[arg-type,var-annotated]
    return [float(weights[name]) for name in Features._fields]


def _chance(score: float) -> float:
    return max(round(1 / (1 + exp(-score)), 4), 0.0001)
