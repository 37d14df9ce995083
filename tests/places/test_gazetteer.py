from concurrent.futures import ThreadPoolExecutor

import pytest

from sitelore.places import gazetteer, tables
from sitelore.places.gazetteer import lookup, lookup_regions, name_in, nearest, parent_city


@pytest.mark.parametrize(
    ("name", "display", "region"),
    [
        ("самара", "Самара", "RU-SAM"),
        ("Samara", "Самара", "RU-SAM"),
        ("СПб", "Санкт-Петербург", "RU-SPE"),
        ("Н.Новгород", "Нижний Новгород", "RU-NIZ"),
        ("ОРЕЛ", "Орёл", "RU-ORL"),
        ("Mocквa", "Москва", "RU-MOW"),
        ("Ростов - на - Дону", "Ростов-на-Дону", "RU-ROS"),
        ("Куйбышев", "Куйбышев", "RU-NVS"),
        ("Днепропетровск", "Дніпро", "UA-12"),
        ("Киев", "Київ", "UA-30"),
        ("Кам’янське", "Кам'янське", "UA-12"),
        ("Магілёў", "Могилёв", "BY-MA"),
        ("Алма-Ата", "Алматы", "KZ-75"),
        ("Munich", "München", "DE-BY"),
        ("Muelheim", "Mülheim an der Ruhr", "DE-NW"),
        ("Frankfurt a. M.", "Frankfurt am Main", "DE-HE"),
        ("Frankfurt/Oder", "Frankfurt (Oder)", "DE-BB"),
        ("Vienna", "Wien", "AT-9"),
        ("Saint Louis", "St. Louis", "US-MO"),
        ("Ft. Worth", "Fort Worth", "US-TX"),
        ("NYC", "New York", "US-NY"),
        ("Montreal", "Montréal", "CA-QC"),
    ],
)
def test_lookup(name, display, region):
    assert (lookup(name)[0].name, lookup(name)[0].region) == (display, region)


@pytest.mark.parametrize("name", ["KUF", "Szamara", "Самаре", "самарский", "", "...", "\ud800", "a\0b"])
def test_junk_and_oblique_forms_are_not_names(name):
    assert lookup(name) == ()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Самарская обл.", "RU-SAM"),
        ("РТ", "RU-TA"),
        ("Респ. Саха", "RU-SA"),
        ("Татарстан Респ", "RU-TA"),
        ("ХМАО", "RU-KHM"),
        ("Ямало-Ненецкий АО", "RU-YAN"),
        ("Подмосковье", "RU-MOS"),
        ("Москва", "RU-MOW"),
        ("Київська", "UA-32"),
        ("Moscow Oblast", "RU-MOS"),
        ("IL", "US-IL"),
        ("NSW", "AU-NSW"),
        ("British Columbia", "CA-BC"),
        ("Bavaria", "DE-BY"),
        ("Kanton Zug", "CH-ZG"),
        ("Hants", "GB-HAM"),
    ],
)
def test_regions(name, code):
    assert lookup_regions(name)[0] == gazetteer.region(code)


@pytest.mark.parametrize(
    ("name", "code"),
    [("РФ", "RU"), ("Україна", "UA"), ("Oesterreich", "AT"), ("U.S.A.", "US"), ("Нарния", None)],
)
def test_countries(name, code):
    assert gazetteer.lookup_country(name) == code


def test_namesakes_come_largest_first():
    sizes = [place.population for place in lookup("Springfield")]
    assert len(sizes) > 10
    assert sizes == sorted(sizes, reverse=True)


def test_unknown_ids_and_codes():
    for geonameid in (-1, 1, 10**12):
        with pytest.raises(KeyError):
            gazetteer.place(geonameid)
    assert gazetteer.region("RU-XXX") is None
    assert gazetteer.capital("RU-XXX") is None


def test_names_in_other_languages():
    assert [name_in(lookup("Київ")[0], each) for each in ("ru", "en", "de", "fr")] == [
        "Киев",
        "Kyiv",
        "Kiew",
        "Kyiv",
    ]


@pytest.mark.parametrize(
    ("lat", "lon", "name"),
    [
        (55.61, 37.74, "Москва"),
        (55.90, 37.43, "Химки"),
        (53.27, 50.26, "Самара"),
        (51.49, 46.11, "Энгельс"),
        (40.65, -73.95, "New York"),
        (48.16, 16.38, "Wien"),
        (-33.89, 151.27, "Sydney"),
    ],
)
def test_nearest(lat, lon, name):
    assert nearest(lat, lon).name == name


@pytest.mark.parametrize("point", [(0, -30), (90, 180), (91, 0), (float("nan"), 0)])
def test_nothing_is_near(point):
    assert nearest(*point) is None


def test_nearest_looks_across_the_date_line():
    assert nearest(-16.5, -179.99, max_km=100).country == "FJ"


@pytest.mark.parametrize(
    ("district", "city"),
    [
        ("Зеленоград", "Москва"),
        ("Brooklyn", "New York"),
        ("Nippes", "Köln"),
        ("Fürth", None),
        ("Химки", None),
    ],
)
def test_parents(district, city):
    assert getattr(parent_city(lookup(district)[0]), "name", None) == city


def test_wider_regions_and_capitals():
    assert (
        gazetteer.wider_region("RU-MOW")
        == gazetteer.wider_region("RU-MOS")
        != gazetteer.wider_region("RU-SPE")
    )
    assert gazetteer.wider_region("GB-KEN") == gazetteer.wider_region("GB-ENG")
    assert gazetteer.wider_region("RU-SAM") == "RU-SAM"
    assert [gazetteer.capital(code).name for code in ("US-IL", "RU-KHM")] == ["Springfield", "Ханты-Мансийск"]


def test_distance():
    assert gazetteer.distance_km(lookup("Москва")[0], lookup("СПб")[0]) == pytest.approx(634, abs=5)


def test_largest_cities_leave_out_districts_and_regions():
    names = {city.name for city in gazetteer.largest_cities(2_000_000)}
    assert "Москва" in names
    assert not names & {"Brooklyn", "Texas"}


def test_threads_share_the_tables():
    points = [(50 + step / 50, 10.0) for step in range(100)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda point: nearest.__wrapped__(*point), points))
    assert found == [nearest(*point) for point in points]


def test_the_tables_stay_small():
    assert sum(file.stat().st_size for file in tables.DATA.iterdir()) < 15_000_000


def test_a_hamlet_does_not_stand_for_the_province_of_its_name():
    assert lookup("Kocaeli") == ()
    assert gazetteer.lookup_regions("Kocaeli")[0].region == "TR-41"
