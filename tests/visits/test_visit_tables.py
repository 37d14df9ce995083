from datetime import datetime

import pytest

from sitelore.model.errors import SiteloreError
from sitelore.places import gazetteer
from sitelore.sources.visits.values import read_count, read_day
from tests.visits.samples import MOSCOW, SAMARA, flat

METRICA = """Отчёт за период
Город

"Интервал дат визита","Город","Визиты","Посетители"
"Итого и средние","","9","7"
"2026-05-21","Самара","9","7"
"""
GA4 = """# Start date: 20260501
City,Users
,8
Samara,7
(not set),1

# Start date: 20260501
Browser,Users
Opera,8
# Start date: 20260501
City,Users,New users
Samara,7,5
"""


@pytest.mark.parametrize(
    "text",
    [
        METRICA,
        "site,date,geonameid,visitors\nwww.a.example,2026-05-21,499099,7\nTotal,,,7\n",
        "Дата;Город;Посетители\n21.05.2026;г. Самара;3\n\n21.05.2026;САМАРА;4\n",
        "DATE,Town/City,Country,Active users\n20260521,Samara,Russia,7\n",
        "date,place,count\n05/21/2026,Samara,7\n",
        'date,label,nb_uniq_visitors\n2026-05-21,"Samara, Samara Oblast, Russia",7\n',
        "date,lat,lon,users\n2026-05-21,53.2,50.15,7\n",
        "date,city\n" + "2026-05-21,Samara\n" * 7,
        "date,ip\n" + "".join(f"2026-05-21,5.1.0.{n % 7}\n" for n in range(20)),
        "date,ip,visitors\n2026-05-21,5.1.0.0,7\n",
        "ym:s:dateTime\tym:s:clientID\tym:s:regionCity\tym:s:startURL\n"
        + "".join(f"2026-05-21 10:00:00\t{n % 7}\tSamara\thttps://a.example/{n}\n" for n in range(20)),
        "Datum,Stadt,Nutzer insgesamt\n21. Mai 2026,Samara,7\n",
        "Date;Ville;Utilisateurs actifs\n21 mai 2026;Samara;7\nTotal général;;7\n",
        "Fecha,Ciudad,Usuarios\n21 de mayo de 2026,Samara,7\n",
        "Data,Città,Utenti\n21 mag 2026,Samara,7\n",
        "Data,Cidade,Usuários\n21 de maio de 2026,Samara,7\n",
        "Data,Miejscowość,Użytkownicy\n21 maja 2026,Samara,7\n",
        "Datum,Plaats,Gebruikers\n21 mei 2026,Samara,7\n",
        "Datum,Město,Uživatelé\n21. května 2026,Samara,7\n",
        "TARİH,ŞEHİR,KULLANICILAR\n21 Mayıs 2026,Samara,7\n",
        "# Start date: 20260521\n# End date: 20260521\ncity,users\nSamara,7\n",
    ],
    ids=range(21),
)
def test_each_table_gives_the_same_visitors(read, text):
    visits = read(text)
    assert (flat(visits), visits.notes) == ({("a.example", "2026-05-21", SAMARA): 7}, [])


def test_repeated_tables_and_totals_count_once(read):
    visits = read(GA4)
    assert (flat(visits), visits.notes) == ({("a.example", "", SAMARA): 7, ("a.example", "", 0): 1}, [])


@pytest.mark.parametrize("name", ["RU-SAM", "ru-sam", "Самарская область", "Samara Oblast"])
def test_regions(read, name):
    assert flat(read(f"region,users\n{name},7\n")) == {
        ("a.example", "", gazetteer.region("RU-SAM").geonameid): 7
    }


@pytest.mark.parametrize(
    ("text", "region"),
    [
        ("city,users\nBirmingham,5\nChicago,20\n", "US-AL"),
        ("city,users\nBirmingham,5\nLeeds,20\n", "GB-ENG"),
        ("city,region,users\nЖелезногорск,Красноярский край,5\n", "RU-KYA"),
        ("city,users\nЖелезногорск (Курская область),5\n", "RU-KRS"),
    ],
)
def test_namesakes(read, text, region):
    assert [gazetteer.place(place).region for (*_, place), n in flat(read(text)).items() if n == 5] == [
        region
    ]


def test_unknown_names_are_listed(read):
    visits = read("city,users\nMoscow,5\nЗззщск,2\nНе определено,1\n")
    assert visits.notes == ["places not recognised: 'Зззщск'"]
    assert flat(visits) == {("a.example", "", MOSCOW): 5, ("a.example", "", 0): 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,city,users\n01/02/2026,Samara,5\n", "day/month or month/day"),
        ("date,city,users\nsoon,Samara,5\n", "no valid date"),
        ("date,city,users\n2026-05-01,Samara,-5\n", "no valid count"),
        ("city,users\nQqqqx,5\n", "hardly any"),
    ],
)
def test_refusals(read, text, cause):
    with pytest.raises(SiteloreError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "cell",
    [
        "2026/5/1",
        "01.05.26",
        "1 мая 2026 г.",
        "May 1, 2026",
        "01-May-26",
        20260501,
        46143.0,
        datetime(2026, 5, 1, 9),
        "1 травня 2026 р.",
        "Май 2026",
    ],
)
def test_dates(cell):
    assert read_day(cell) == "2026-05-01"


@pytest.mark.parametrize(
    "cell",
    [
        1234,
        1234.0,
        "1 234",
        "1\u00a0234",
        "1,234",
        "1.234",
        "1234,0",
        "1,234.00",
        "1.234E+03",
        "1,234.125",
        "1 234,125",
    ],
)
def test_counts(cell):
    assert read_count(cell) == 1234


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("date,city,users\n26-05-01,Omsk,1\n26-05-02,Omsk,1\n", "no valid date"),
        ("date,city,users\n2026-05-01,,1\n", "no valid place"),
        ("site;city;visitors\na.example;Уфа;12\na.example;Омск;5".encode("cp1251"), "save the file as UTF-8"),
    ],
    ids=range(3),
)
def test_a_refusal_names_its_cause(read, content, cause):
    with pytest.raises(SiteloreError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "text",
    [
        "City,Heads\nSamara,95\nMoscow,5",
        "Report,City\nCity,Heads\nOmsk,\nSamara,95\nMoscow,5",
        "No,City,City ID,Heads\n1,Samara,8,95\n2,Moscow,9,5",
    ],
)
def test_the_only_column_of_numbers_is_the_count_and_is_told(read, text):
    visits = read(text)
    assert flat(visits) == {("a.example", "", SAMARA): 95, ("a.example", "", MOSCOW): 5}
    assert visits.notes == ["'Heads' is taken for the number of visitors; see --count"]


@pytest.mark.parametrize(
    ("text", "count", "visitors"),
    [("city,Heads,Seconds\nSamara,7,40\n", "heads", 7), ("city,Seconds\n" + "Samara,40\n" * 3, "rows", 3)],
)
def test_numbers_that_may_be_no_count_are_asked_about(read, text, count, visitors):
    with pytest.raises(SiteloreError, match=r"'Seconds' counts visitors.*--count"):
        read(text)
    assert flat(read(text, count=count)) == {("a.example", "", SAMARA): visitors}


@pytest.mark.parametrize(
    "title",
    [
        "# Startdatum: 20250501\n# Enddatum: 20260430",
        "# 20250501-20260430",
        "# Made 2026-05-03\n# From 2025-05-01\n# To 2026-04-30\n# Sent 2026-05-04",
        "Создан 03.05.2026\nОтчет за период с 2025-05-01 по 2026-04-30",
    ],
)
def test_a_title_gives_the_period(read, title):
    assert flat(read(f"{title}\n\ncity,users\nSamara,7")) == {
        ("a.example", "2025-05-01/2026-04-30", SAMARA): 7
    }


@pytest.mark.parametrize(
    ("cell", "visitors"), [("9.5K", 9500), ("1,25 M", 1_250_000), ("9,500 (95.1%)", 9500)]
)
def test_a_count_as_a_dashboard_shows_it(cell, visitors):
    assert read_count(cell) == visitors


def test_a_column_of_shares_is_not_passed_over(read):
    with pytest.raises(SiteloreError, match="'Share' counts visitors"):
        read("date,city,Share\n2026-05-01,Samara,95%\n2026-05-01,Omsk,5%\n")


def test_a_table_in_capitals_and_a_legacy_encoding(read):
    text = "ДАТА;ГОРОД;ПОСЕТИТЕЛИ\n01.05.2026;САМАРА;7\n"
    assert flat(read(text.encode("cp1251"))) == {("a.example", "2026-05-01", SAMARA): 7}
