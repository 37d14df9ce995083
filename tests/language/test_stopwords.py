import pytest

from sitelore import packs
from sitelore.language.spelling import fold
from sitelore.language.stopwords import has_lists, stop_words


@pytest.mark.parametrize(
    ("language", "examples"),
    [
        ("ru", "для которыми либо же увы например двух"),
        ("uk", "щодо якими але лише мабуть"),
        ("en", "the without themselves although however"),
        ("de", "des für unserem sondern übrigens"),
    ],
)
def test_each_class_is_listed_in_folded_form(language, examples):
    assert has_lists(language)
    assert set(examples.split()) <= stop_words(language)


@pytest.mark.parametrize("language", packs.languages("stop/prepositions"), ids=lambda each: each.code)
def test_stop_words_are_folded(language):
    assert all(word == fold(word) for word in stop_words(language.code))


def test_stop_lists_alone_give_no_grammar():
    assert "dans" in stop_words("fr")
    assert not has_lists("fr")
