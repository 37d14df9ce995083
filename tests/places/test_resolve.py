import pytest

from sitelore.places.resolve import UnknownPlaceError, find_place, resolve_place


@pytest.mark.parametrize(
    ("text", "name", "region"),
    [
        (" samara ", "Самара", "RU-SAM"),
        ("г. Самара", "Самара", "RU-SAM"),
        ("Самара г", "Самара", "RU-SAM"),
        ("443010, Россия, г.Самара", "Самара", "RU-SAM"),
        ("г. Самара, ул. Ленина, 5", "Самара", "RU-SAM"),
        ("499099", "Самара", "RU-SAM"),
        ("ru-sam", "Самарская область", "RU-SAM"),
        ("Самарская область", "Самарская область", "RU-SAM"),
        ("Россия, Самарская обл.", "Самарская область", "RU-SAM"),
        ("Самарская обл. Тольятти", "Тольятти", "RU-SAM"),
        ("Киров (Калужская область)", "Киров", "RU-KLU"),
        ("Москва и Московская область", "Москва", "RU-MOW"),
        ("Москва и область", "Москва", "RU-MOW"),
        ("Moscow Oblast", "Московская область", "RU-MOS"),
        ("Rostov region", "Ростовская область", "RU-ROS"),
        ("Saint Petersburg", "Санкт-Петербург", "RU-SPE"),
        ("Nizhnij Novgorod", "Нижний Новгород", "RU-NIZ"),
        ("Springfield, IL", "Springfield", "US-IL"),
        ("Springfield IL 62701", "Springfield", "US-IL"),
        ("London, Canada", "London", "CA-ON"),
        ("Maidstone, Kent", "Maidstone", "GB-ENG"),
        ("Washington, DC", "Washington", "US-DC"),
        ("New York, NY", "New York", "US-NY"),
        ("Texas", "Texas", "US-TX"),
    ],
)
def test_resolve(text, name, region):
    assert (resolve_place(text).name, resolve_place(text).region) == (name, region)


def test_limits():
    assert find_place("Paris", country="US").region == "US-TX"
    assert find_place("Киров", region="RU-KLU").region == "RU-KLU"
    assert find_place("Киров", region="Калужская область").region == "RU-KLU"
    assert find_place("Тольятти", country="DE") is None


@pytest.mark.parametrize(
    "text", ["", " , ", "1", "Тольятти, Омская область", "Несуществуево, Омская область", "я" * 9999]
)
def test_unknown(text):
    with pytest.raises(UnknownPlaceError, match="unknown place"):
        resolve_place(text)


@pytest.mark.parametrize(("text", "suggestion"), [("Хабаравск", "Хабаровск"), ("Chicgo", "Chicago")])
def test_suggestions(text, suggestion):
    with pytest.raises(UnknownPlaceError, match=suggestion) as error:
        resolve_place(text)
    assert error.value.suggestions[0] == suggestion


def test_a_country_is_not_a_place():
    with pytest.raises(UnknownPlaceError, match="is a country"):
        resolve_place("Russia")
