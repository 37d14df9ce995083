import pytest

from sitelore.model.place import Form
from sitelore.places.gazetteer import place
from sitelore.places.landmarks import find_landmarks
from sitelore.places.mentions import find_mentions, mention_at, nominative
from tests.packs.cases import pack_cases


@pytest.mark.parametrize(
    ("language", "text", "written", "name", "form"),
    [
        ("ru", "окна в Рязани", "Рязани", "Рязань", Form.INFLECTED),
        ("ru", "в Нижнем Новгороде.", "Нижнем Новгороде", "Нижний Новгород", Form.INFLECTED),
        ("ru", "из Ростова-на-Дону", "Ростова-на-Дону", "Ростов-на-Дону", Form.INFLECTED),
        ("ru", "в Набережных Челнах", "Набережных Челнах", "Набережные Челны", Form.INFLECTED),
        ("ru", "в Каменске-Уральском", "Каменске-Уральском", "Каменск-Уральский", Form.INFLECTED),
        ("ru", "под Череповцом", "Череповцом", "Череповец", Form.INFLECTED),
        ("ru", "офис гСамара", "Самара", "Самара", Form.NAME),
        ("ru", "ПО САМАРСКОЙ ОБЛАСТИ", "САМАРСКОЙ ОБЛАСТИ", "Самарская область", Form.INFLECTED),
        ("ru", "по всей самарской области", "самарской области", "Самарская область", Form.INFLECTED),
        ("ru", "в Республике Коми", "Республике Коми", "Республика Коми", Form.INFLECTED),
        ("ru", "в омском цехе", "омском", "Омск", Form.ADJECTIVE),
        ("ru", "лучший уфимский мёд", "уфимский", "Уфа", Form.ADJECTIVE),
        ("ru", "для санкт-петербургских школ", "санкт-петербургских", "Санкт-Петербург", Form.ADJECTIVE),
        ("ru", "Московский завод", "Московский", "Москва", Form.ADJECTIVE),
        ("ru", "туры из Берлина", "Берлина", "Berlin", Form.INFLECTED),
        ("uk", "у Кривому Розі", "Кривому Розі", "Кривий Ріг", Form.INFLECTED),
        ("uk", "у Львові", "Львові", "Львів", Form.INFLECTED),
        ("uk", "смак одеської кухні", "одеської", "Одеса", Form.ADJECTIVE),
        ("en", "in St. Louis today", "St. Louis", "St. Louis", Form.NAME),
        ("en", "London's best", "London", "London", Form.NAME),
        ("en", "all over New South Wales", "New South Wales", "New South Wales", Form.NAME),
        ("de", "in Halle (Saale) und", "Halle (Saale)", "Halle (Saale)", Form.NAME),
        ("de", "der Münchner Verein", "Münchner", "München", Form.ADJECTIVE),
    ],
)
def test_one_mention(language, text, written, name, form):
    (mention,) = find_mentions(text, language)
    assert (text[mention.start : mention.end], place(mention.places[0]).name, mention.form) == (
        written,
        name,
        form,
    )


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ru", "орёл и решка, детский сад, морской бой"),
        ("ru", "Дрели Toyota и Nokia"),
        ("en", "IN OR OK"),
        ("en", ""),
    ],
)
def test_no_mention(language, text):
    assert find_mentions(text, language) == []


@pytest.mark.parametrize(
    ("language", "name", "is_common"),
    [
        ("ru", "Владимир", True),
        ("ru", "Мирный", True),
        ("ru", "Казань", False),
        ("ru", "Тольятти", False),
        ("en", "Reading", True),
        ("en", "Leeds", False),
        ("de", "Essen", True),
        ("de", "März", True),
        ("ru", "татарской", True),
        ("de", "Stuttgart", False),
    ],
)
def test_common_words(language, name, is_common):
    assert find_mentions(name, language)[0].is_common_word is is_common


@pytest.mark.parametrize(
    ("language", "text", "name"),
    [
        ("ru", "самаре", "Самара"),
        ("ru", "СПб", "Санкт-Петербург"),
        ("ru", "Киеве", "Киев"),
        ("uk", "Києві", "Київ"),
        ("ru", "ДНЕПРОПЕТРОВСК", "Днепропетровск"),
        ("de", "Frankfurt a. M.", "Frankfurt am Main"),
        ("de", "Muenchen", "München"),
    ],
)
def test_nominative(language, text, name):
    assert nominative(text, mention_at(text, 0, language), language) == name


def test_a_marker_turns_an_adjective_into_a_town():
    assert [find_mentions(text, "ru")[0].form for text in ("г. Московский ул", "Московский, 5")] == [
        Form.NAME
    ] * 2


def test_no_mention_at():
    assert [mention_at("в Нижнем белье", start, "ru") for start in (0, 1, 9, 99)] == [None] * 4


@pytest.mark.parametrize(
    ("language", "text", "cities"),
    [
        ("ru", "5 минут от м. Таганская", [["Москва"]]),
        ("ru", "ст. метро «Чёрная речка»", [["Санкт-Петербург"]]),
        ("ru", "м.Пр. Просвещения", [["Санкт-Петербург"]]),
        ("ru", "метро Маяковская", [["Москва", "Санкт-Петербург"]]),
        ("ru", "в Вахитовском районе", [["Казань"]]),
        ("uk", "біля метро Лук’янівська", [["Київ"]]),
        ("uk", "м. Славутич", []),
        ("ru", "Таганская улица, дом. Лесная сказка", []),
        ("en", "метро Таганская", []),
    ],
)
def test_landmarks(language, text, cities):
    assert [
        [place(each).name for each in mention.places] for mention in find_landmarks(text, language)
    ] == cities


@pack_cases("places")
def test_a_language_names_its_places(pack, given, expected):
    found = ((place(each.places[0]), each) for each in find_mentions(given, pack.code))
    names = (f"{town.country} {town.name}{'?' * mention.is_common_word}" for town, mention in found)
    assert ", ".join(names) == expected
