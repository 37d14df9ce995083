"""The default method for one text: noun phrases, ranked by their chance of being a keyword."""

from sitelore.keywords.features import measure
from sitelore.keywords.forms import dictionary_form
from sitelore.keywords.network import network
from sitelore.keywords.phrases import Key, Phrases
from sitelore.keywords.selection import select
from sitelore.model.keywords import Keyword

_SHARE_TO_REPLACE = 0.75  # of a word's mentions
_WEAK = 0.5  # of the mean weight of the list
_LEAST_WEIGHT = 0.0001


def rank_phrases(text: str, title: str, language: str, limit: int, threshold: float | None) -> list[Keyword]:
    """Without a threshold, the list is not padded with phrases far weaker than the rest."""
    phrases = text_phrases(text, title, language)
    weights = {key: max(round(each, 4), _LEAST_WEIGHT) for key, each in _rank(phrases, limit).items()}
    if threshold is None:
        threshold = _WEAK * sum(weights.values()) / max(len(weights), 1)
    return [
        Keyword(dictionary_form(phrases.mention(key), language), weight)
        for key, weight in weights.items()
        if weight >= threshold
    ]


def text_phrases(text: str, title: str, language: str) -> Phrases:
    """The title is one line. Blank lines and the kind of line end do not shift positions."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return Phrases(" ".join(title.split()) + "\n" + "\n".join(lines), language)


def _rank(phrases: Phrases, limit: int) -> dict[Key, float]:
    chance, starts = network(phrases.language).chance, phrases.starts
    chances = {key: chance(features) for key, features in measure(phrases, limit).items()}
    return select(
        chances, limit, lambda phrase, word: len(starts[phrase]) >= _SHARE_TO_REPLACE * len(starts[word])
    )
