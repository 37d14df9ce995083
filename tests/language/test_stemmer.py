import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitelore.language.stemmer import stem, stems


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("ru", "пластиковый пластиковые пластиковых пластиковыми"),
        ("ru", "уровень уровня уровнем уровней"),
        ("ru", "потолок потолки потолков потолком"),
        ("ru", "доставка доставки доставок доставкой"),
        ("ru", "генерал генерала генералы генералов"),
        ("ru", "ремонтировать ремонтирует ремонтируют ремонтировали ремонтирующий"),
        ("ru", "сайт сайте сайты"),
        ("ru", "модель модели моделей"),
        ("ru", "человек люди людей человека"),
        ("ru", "окно окна окон ОКНАМИ"),
        ("ru", "ёлка елки Ёлку"),
        ("uk", "вікно вікна вікон вікнами"),
        ("uk", "будинок будинку будинків"),
        ("uk", "якість якості якістю"),
        ("uk", "компанія компанії компаній компанією"),
        ("uk", "послуга послуги послузі послуг"),
        ("uk", "працювати працює працюють працював"),
        ("en", "window windows Windows"),
        ("de", "Haus Hauses Häuser"),
        ("fr", "maison maisons"),
    ],
)
def test_forms_share_a_stem(language, forms):
    assert len({stem(form, language) for form in forms.split()}) == 1


@pytest.mark.parametrize("pair", ["печать печатать", "работа работать", "стол столица", "генерал генератор"])
def test_other_words_do_not(pair):
    assert len(set(map(stem, pair.split()))) == 2


@pytest.mark.parametrize(
    ("word", "language"), [("окнами", "ru"), ("якістю", "uk"), ("Häuser", "de"), ("running", "en")]
)
def test_letters_tell_the_language(word, language):
    assert stem(word) == stem(word, language) != word.lower()


@pytest.mark.parametrize("written", ["мо\u00adйки", "мо\u0301йки", "мои\u0306ки", " Мойки "])
def test_marks_inside_a_word_change_nothing(written):
    assert stem(written) == stem("мойка")


def test_a_text_is_stemmed_by_the_script_of_each_word():
    assert stems("Интернет-магазины Windows, 24!", "ru") == ["интернет", "магазин", "window", "24"]
    assert stems("windows и окна", "en") == ["window", "и", "окн"]


def test_a_language_without_a_stemmer_keeps_its_words():
    assert stems("Madirisha mapya", "sw") == ["madirisha", "mapya"]


@given(st.text("абвеёийклмностуьыяі-'az", max_size=12))
def test_a_word_never_loses_its_start(word):
    assert bool(stem(word)) == bool(word)


def test_bulgarian_is_not_stemmed_as_russian():
    assert stems("прозорци", "bg") == ["прозорци"] != stems("прозорци", "ru")


def test_a_word_joined_by_an_apostrophe_is_not_part_of_the_stem():
    assert stems("dell’impianto", "it") == stems("impianti", "it")
    assert stems("İzmir'de", "tr") == stems("İZMİR", "tr")
