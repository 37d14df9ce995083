import pytest

from sitelore import packs
from sitelore.industry import find_divisions, query_divisions, query_trades, section_of, title
from sitelore.industry.nace import divisions, titles
from sitelore.industry.trades import NO_DIVISION, trades
from sitelore.keywords.trade_words import DEALINGS, NOTHING, SERVICES, SOURCED, WRITTEN, vocabulary

LISTED = packs.languages(having=WRITTEN)
WAYS = DEALINGS | SERVICES


def test_trades_cover_every_division_that_can_have_a_site():
    covered = {code for trade in trades().values() for code in trade.divisions.values()}
    assert covered == {*divisions(), NO_DIVISION} - {"97", "98"}  # households
    assert {way for trade in trades().values() for way in trade.divisions} == {"", *WAYS}


@pytest.mark.parametrize("pack", LISTED, ids=lambda pack: pack.code)
def test_a_language_has_words_for_known_trades_and_every_title(pack):
    labels = {label for name in (WRITTEN, SOURCED) for label, *_ in pack.entries(name)}
    assert labels <= {*trades(), *WAYS, NOTHING} and len(labels) > 160
    assert titles(pack.code).keys() == titles("en").keys() and title("43", pack.code)


def test_titles_and_sections():
    assert (len(LISTED), len(divisions())) == (12, 88)
    assert [title("F", language) for language in ("ru", "de", "sv")] == [
        "Строительство",
        "Baugewerbe/Bau",
        "Construction",
    ]
    assert "".join(map(section_of, ("01", "09", "33", "43.32", "47", "99"))) == "ABCFGU"
    assert title("04") == ""


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((code, "43") for code in ("43", " 43.32 ", "4332A", "43.32.Z", "F43.32", "ОКВЭД 43.32")),
        ("43.32 Работы столярные, плотничные", "43"),
        ("1.11", "01"),
        ("43, 47; 43", "43 47"),
        *((section, "41 42 43") for section in ("F", "f", "41-43", "construction", "Строительство")),
        ("real estate", "68"),
        ("производство мебели", "31"),
        ("Zahnarzt", "86"),
        ("3D printing", "18"),
        *((nothing, "") for nothing in ("", " ", "04", "Z", "qwerty", "%")),
    ],
)
def test_what_a_user_types(typed, expected):
    assert find_divisions(typed) == expected.split()


@pytest.mark.parametrize(
    ("query", "division"),
    [("получить права", "85"), ("ремонт стиральных машин", "95"), ("plombier", "43"), ("hello there", None)],
)
def test_the_division_of_a_query(query, division):
    assert next(iter(query_divisions(query)), None) == division


def test_a_query_names_trades_but_no_ways():
    assert query_trades("ремонт и получить права", "ru") == {"driving_school": {"получить", "права"}}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "dentistry", "dentist"),  # five letters or more begin a word
        ("en", "care", ""),  # but "car" stands whole
        ("ru", "тортами", "bakery"),  # a short stem takes an ending
        ("ru", "тортилья", ""),  # and no more
        ("en", "bank holiday", "none"),
        ("en", "bank, holiday", "bank"),
        ("de", "Fensterreparatur", "repair windows"),
        ("fr", "ELECTRICIEN", "electrician"),
        ("ru", "Plumbing", "plumber"),  # English names count everywhere
        ("sk", "autoservis", "car_repair"),  # by its nearest language
    ],
)
def test_how_words_match(language, text, expected):
    assert (
        sorted(label for entry in vocabulary(language).find(text) for label in entry.tiers)
        == expected.split()
    )
