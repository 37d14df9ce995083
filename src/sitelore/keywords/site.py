"""Ranks a site's keywords from the terms of its pages."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from sitelore.keywords.forms import dictionary_form
from sitelore.keywords.page import block_weights
from sitelore.keywords.selection import distinct
from sitelore.keywords.words import known_words
from sitelore.model.facts import PageFacts
from sitelore.model.keywords import Keyword


def rank_site(pages: Sequence[PageFacts], limit: int = 20) -> list[Keyword]:
    scores = defaultdict(float)
    forms = {}
    for page in pages:
        words, weights = known_words(page.language), block_weights(page.blocks)
        for phrase, blocks in zip(page.terms.phrases, page.terms.blocks):
            key = tuple(words[token].stem for token in phrase.split())
            scores[key] += sum(map(weights.__getitem__, blocks)) * len(key)
            forms.setdefault(key, (phrase, page.language))
    best = islice(distinct(sorted(scores, key=scores.__getitem__, reverse=True)), limit)
    return [Keyword(dictionary_form(*forms[key]), scores[key] / max(scores.values())) for key in best]
