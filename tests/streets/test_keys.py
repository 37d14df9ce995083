import pytest

from sitelore import packs
from sitelore.places.streets.keys import house_key, street_key
from tests.packs.cases import pack_cases


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Садовая улица", "ул. САДОВАЯ"),
        ("Ново-Садовая улица", "улице Новосадовой"),
        ("улица Академика Королёва", "ул. им. ак. Королева"),
        ("улица Карла Маркса", "К. Маркса ул"),
        ("Большая Садовая улица", "ул. Б. Садовая"),
        ("Малый Козихинский переулок", "М. Козихинский пер."),
        ("3-я улица Строителей", "ул. Строителей Третья"),
        ("улица 50 лет Октября", "ул. 50-летия Октября"),
        ("Ленинский проспект", "пр-кт Ленинский"),
        ("Набережная улица", "ул. Набережная"),
        ("вулиця Академіка Сахарова", "вул. Сахарова"),
        ("West 42nd Street", "W. 42 St"),
        ("Fifth Avenue", "5th Ave"),
        ("Saint John's Place", "St. Johns Pl"),
        ("Mc Kinley Road", "McKinley Rd"),
        ("Müllerstraße", "Mueller-Str."),
    ],
)
def test_spellings_of_a_street_meet(one, other):
    assert street_key(one) == street_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Садовая улица", "Ново-Садовая улица"),
        ("Садовая улица", "ул. Б. Садовая"),
        ("улица Толстого", "переулок Толстого"),
        ("улица Льва Толстого", "улица Алексея Толстого"),
        ("улица Кирова", "Кировская улица"),
        ("1-я Парковая улица", "2-я Парковая улица"),
        ("93rd Road", "93rd Avenue"),
        ("Elm Court", "Elm Court Boulevard"),
        ("East 5th Street", "West 5th Street"),
    ],
)
def test_different_streets_stay_apart(one, other):
    assert street_key(one) != street_key(other)


@pytest.mark.parametrize(
    "spellings",
    [
        ["21А к2", "21а, корп. 2", "д. 21-А корпус 2", "21Aк2", "21 а к.2"],
        ["3/5 с1", "3/5, стр. 1", "3 / 5c1"],
        ["5А", "5 лит. А", "5 литА"],
        ["4", "вл. 4", "дом № 4"],
        ["220-05", "220–5"],
    ],
)
def test_spellings_of_a_house_meet(spellings):
    assert len(set(map(house_key, spellings))) == 1


def test_different_houses_stay_apart():
    houses = ["12", "1/2", "1-2", "1 2", "1 к2", "1 с2", "12А", "12Б", "12Д к1", "12 к1", "12К"]
    assert len(set(map(house_key, houses))) == len(houses)


@pack_cases("streets")
def test_a_language_has_one_key_for_a_street(pack, given, expected):
    country = next(each.code for each in packs.countries() if each.languages[0] == pack.code)
    assert street_key(given, "", country).name == street_key(expected, "", country).name


def test_the_words_of_one_country_do_not_change_the_streets_of_another():
    assert street_key("La Salle Street", "", "US").name == "la salle"
    assert street_key("Rue de la Salle", "", "FR").name == "salle"
