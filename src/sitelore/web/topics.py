"""Queries that are worth trying on this store, for the start page."""

from collections import Counter

from sitelore.model.selection import Selection
from sitelore.store import Store

_SAMPLE = 200


def common_keywords(store: Store, limit: int = 10) -> list[str]:
    """The leading phrases of a sample of sites, those that most of them share first."""
    weights: Counter[str] = Counter()
    for profile in store.select(Selection(), _SAMPLE):
        phrases = [keyword.text.lower() for keyword in profile.keywords[:6] if " " in keyword.text]
        weights.update(phrases[:2] if profile.places else [])
    return [phrase for phrase, _ in weights.most_common(limit)]
