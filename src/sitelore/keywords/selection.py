"""Takes the best phrases of a ranking, leaving out those that say the same again."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice

from sitelore.keywords.phrases import Key

_ROOT = 4  # letters enough to tell that two phrases are one: "стиральные машины", "стиральные машинки"


def select(chances: dict[Key, float], limit: int, replaces: Callable[[Key, Key], bool]) -> dict[Key, float]:
    """The last step for a text and for a site alike: at most `limit` phrases, the likeliest first."""
    order = sorted(chances, key=chances.__getitem__, reverse=True)
    near = limit * 3 // 2  # only a phrase that may be listed beside its word has to take that word's place
    ranking = _prefer_phrases(order[:near], chances, replaces) | {key: chances[key] for key in order[near:]}
    return {key: ranking[key] for key in islice(distinct(ranking), limit)}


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


def _prefer_phrases(
    ranking: list[Key], scores: dict[Key, float], replaces: Callable[[Key, Key], bool]
) -> dict[Key, float]:
    """A word gives its place to the best phrase with it, if that `replaces` it: "окна" to "окна ПВХ"."""
    best_phrase = {stem: key for key in reversed(ranking) if len(key) > 1 for stem in key}
    preferred: dict[Key, float] = {}
    for key in ranking:
        phrase = best_phrase.get(key[0], key) if len(key) == 1 else key
        preferred.setdefault(phrase if replaces(phrase, key) else key, scores[key])
    return preferred
