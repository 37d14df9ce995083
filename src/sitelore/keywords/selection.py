"""Takes the best phrases of a ranking, leaving out those that say the same again."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from sitelore.keywords.phrases import Key

_ROOT = 4  # letters enough to tell that two phrases are one: "стиральные машины", "стиральные машинки"


def distinct(ranking: Iterable[Key]) -> Iterator[Key]:
    """A phrase is a near-duplicate if a better one holds its only word, or the roots of two of its words.

    After a single word, a phrase with it is still news: "окна", then "установка окон".
    """
    stems: set[str] = set()
    pairs: set[tuple[str, ...]] = set()
    for key in ranking:
        if key[0] in stems if len(key) == 1 else len(set(key)) < len(key):
            continue
        own = list(combinations(sorted([part[:_ROOT] for part in "-".join(key).split("-")]), 2))
        if pairs.isdisjoint(own):
            stems.update(key)
            pairs.update(own)
            yield key


def prefer_phrases(
    ranking: list[Key], scores: dict[Key, float], replaces: Callable[[Key, Key], bool]
) -> dict[Key, float]:
    """A word gives its place to the best phrase with it, if that `replaces` it: "окна" to "окна ПВХ"."""
    best_phrase = {stem: key for key in reversed(ranking) if len(key) > 1 for stem in key}
    preferred: dict[Key, float] = {}
    for key in ranking:
        phrase = best_phrase.get(key[0], key) if len(key) == 1 else key
        preferred.setdefault(phrase if replaces(phrase, key) else key, scores[key])
    return preferred
