import pytest

from sitelore.places.gazetteer import place
from sitelore.places.hosts import host_country, host_hints
from sitelore.places.postcodes import postcode_area


@pytest.mark.parametrize(
    ("code", "country", "region", "city"),
    [
        ("443010", "RU", "RU-SAM", "Самара"),
        ("445020", "RU", "RU-SAM", "Тольятти"),
        ("141400", "RU", "RU-MOS", "Химки"),
        ("119991", "RU", "RU-MOW", "Москва"),
        ("628400", "RU", "RU-KHM", "Сургут"),
        ("446998", "RU", "RU-SAM", None),
        ("01001", "UA", "UA-30", "Київ"),
        ("246000", "BY", "BY-HO", "Гомель"),
        ("050010", "KZ", "KZ-75", "Алматы"),
        ("62701-1234", "US", "US-IL", "Springfield"),
        ("M5V 2T6", "CA", "CA-ON", "Toronto"),
        ("sw1a 1aa", "GB", "GB-ENG", "London"),
        ("M1 1AE", "GB", "GB-ENG", "Manchester"),
        ("M14", "GB", "GB-ENG", "Manchester"),
        ("EH1 1AA", "GB", "GB-SCT", "Edinburgh"),
        ("3000", "AU", "AU-VIC", "Melbourne"),
        ("D-80331", "DE", "DE-BY", "München"),
        ("1090", "AT", "AT-9", "Wien"),
        ("8001", "CH", "CH-ZH", "Zürich"),
        ("69001", "FR", "FR-ARA", "Lyon"),
    ],
)
def test_postcodes(code, country, region, city):
    area = postcode_area(code, country)
    assert (area.regions, area.city and place(area.city).name) == ((region,), city)


@pytest.mark.parametrize(("code", "country"), [("4430", "RU"), ("999999", "RU"), ("", "US"), ("12345", "XX")])
def test_not_postcodes(code, country):
    assert postcode_area(code, country) is None


@pytest.mark.parametrize(
    ("host", "names"),
    [
        ("samara.example.ru", ["Самара"]),
        ("okna-spb.ru", ["Санкт-Петербург"]),
        ("oknakazan.ru", ["Казань"]),
        ("oknatomsk.ru", ["Томск"]),
        ("nizhnij-novgorod.example.ru", ["Нижний Новгород"]),
        ("example.od.ua", ["Одеса"]),
        ("example.lviv.ua", ["Львів"]),
        ("okna74.ru", ["Челябинская область"]),
        ("окна-тверь.рф", ["Тверь"]),
        ("окна-тверь.рф".encode("idna").decode(), ["Тверь"]),
        ("maler-basel.ch", ["Basel"]),
        ("maler-muenchen.de", ["München"]),
        ("seattleplumbers.com", ["Seattle"]),
        ("example.berlin", ["Berlin"]),
        ("okna24.ru", []),
        ("studio74.com", []),
        ("mobile-reading.com", []),
        ("192.0.2.74", []),
        ("", []),
    ],
)
def test_host_hints(host, names):
    assert [place(each).name for each in host_hints(host)] == names


@pytest.mark.parametrize(
    ("host", "country"),
    [("a.co.uk", "GB"), ("а.рф", "RU"), ("A.DE:8080", "DE"), ("a.io", None), ("a.com", None)],
)
def test_host_country(host, country):
    assert host_country(host) == country
