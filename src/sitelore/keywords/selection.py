"""Takes the best phrases of a ranking, leaving out those that say the same again."""

from collections.abc import Iterable, Iterator

from sitelore.keywords.phrases import Key


def distinct(ranking: Iterable[Key]) -> Iterator[Key]:
    """A phrase is a near-duplicate if it adds no word to a better one, or only lengthens a better phrase.

    After a single word, a phrase with it is still news: "окна", then "установка окон".
    """
    taken: list[set[str]] = []
    for key in ranking:
        stems = set(key)
        if not any(stems <= other or (len(other) > 1 and other <= stems) for other in taken):
            taken.append(stems)
            yield key
