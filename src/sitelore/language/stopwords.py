"""The words that say nothing of a text's subject."""

from functools import cache

from sitelore import packs
from sitelore.language.lexicon import lexicon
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


@cache
def has_lists(language: str) -> bool:
    """Whether the language has both stop lists and parts of speech. Without them, keywords are rougher."""
    return packs.language(language).has("stop/prepositions") and lexicon(language).has_grammar


@cache
def stop_words(language: str) -> frozenset[str]:
    """Every form of the function words, folded."""
    return frozenset().union(*(packs.language(language).words(f"stop/{name}") for name in WORD_CLASSES))


@cache
def listed_stems(language: str, name: str) -> frozenset[str]:
    """The stems of a list of words in which one form stands for all, such as "stop/web"."""
    return frozenset(map(stemmer_for(language), packs.language(language).words(name)))
