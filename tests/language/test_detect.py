from hypothesis import example, given
from hypothesis import strategies as st

from sitelore import packs
from sitelore.language.detect import detect_language
from tests.packs.cases import pack_cases

BILINGUAL = "Nous réparons votre toiture dans la semaine. We will repair your roof within the week."


@pack_cases("detect")
def test_language(pack, given, expected):
    assert detect_language(given) == expected


@given(st.text())
@example("a\ud800b")
def test_any_text_gets_a_language_with_a_pack_or_none(text):
    assert detect_language(text) in {"", *(each.code for each in packs.languages())}


def test_the_declared_language_decides_a_bilingual_page_and_no_other():
    assert (detect_language(BILINGUAL), detect_language(BILINGUAL, "fr-CA")) == ("en", "fr")
    assert detect_language("We will repair your roof within the week.", "fr") == "en"
    assert detect_language("Nous réparons votre toiture dans la semaine.", "en") == "fr"
