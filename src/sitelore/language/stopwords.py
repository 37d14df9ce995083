"""The words that say nothing of a text's subject."""

from functools import cache

from sitelore.language import wordlists
from sitelore.language.stemmer import stemmer_for

WORD_CLASSES = (
    "abbreviations",
    "articles",
    "auxiliaries",
    "conjunctions",
    "interjections",
    "numbers",
    "parentheticals",
    "particles",
    "prepositions",
    "pronouns",
)


def has_lists(language: str) -> bool:
    """Whether the language has stop lists of its own. Without them, keywords are rougher."""
    return language in wordlists.languages_with("stop/prepositions")


@cache
def stop_words(language: str) -> frozenset[str]:
    """Every form of the function words, folded."""
    return frozenset().union(*(wordlists.words(language, f"stop/{name}") for name in WORD_CLASSES))


@cache
def listed_stems(language: str, name: str) -> frozenset[str]:
    """The stems of a list of words in which one form stands for all, such as "stop/web"."""
    return frozenset(map(stemmer_for(language), wordlists.words(language, name)))
