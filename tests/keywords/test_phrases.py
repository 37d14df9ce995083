import pytest

from sitelore.keywords.forms import dictionary_form
from sitelore.keywords.phrases import Phrases


def forms(text, language):
    phrases = Phrases(text, language)
    return {dictionary_form(phrases.mention(key), language) for key in phrases.starts}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("ru", "без пластиковых окон", "пластиковые окна"),
        ("ru", "с установкой пластиковых окон", "установка пластиковых окон"),
        ("ru", "о детской стоматологии", "детская стоматология"),
        ("ru", "на моторном масле", "моторное масло"),
        ("ru", "для печати буклетов", "печать буклетов"),
        ("ru", "в школьной столовой", "школьная столовая"),
        ("ru", "МОНТАЖОМ НАТЯЖНЫХ ПОТОЛКОВ", "монтаж натяжных потолков"),
        ("ru", "с окнами ПВХ", "окна ПВХ"),
        ("ru", "с насосами Grundfos", "насосы Grundfos"),
        ("ru", "в интернет-магазине", "интернет-магазин"),
        ("ru", "с ёлочными игрушками", "ёлочные игрушки"),
        ("ru", "в Нижнем Новгороде", "Нижний Новгород"),
        ("ru", "с Антоном Чеховым", "Антон Чехов"),
        ("ru", "в США", "США"),
        ("uk", "у стоматологічній клініці", "стоматологічна клініка"),
        ("uk", "для пластикових вікон", "пластикові вікна"),
        ("de", "mit einer effizienten Solaranlage", "effiziente Solaranlage"),
        ("de", "mit den kleinen Kindern", "kleine Kinder"),
        ("en", "we install central heating boilers", "central heating boilers"),
        ("en", "the plumber's van", "plumber"),
    ],
)
def test_dictionary_form(language, text, expected):
    assert expected in forms(text, language)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("ru", "мастер красит забор", {"мастер", "забор"}),
        ("ru", "красная забор", {"забор"}),
        ("ru", "ремонт\nквартир", {"ремонт", "квартиры"}),
        ("ru", "подробнее, личный кабинет, 25 руб", set()),
        ("de", "wir planen Gärten", {"Gärten"}),
    ],
)
def test_only_noun_phrases(language, text, expected):
    assert forms(text, language) == expected
