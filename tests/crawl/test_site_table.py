import csv
from datetime import date

import pytest
from xlsxwriter import Workbook

from sitelore.engine.live import scan_sites
from sitelore.export.agreement import compare
from sitelore.export.site_table import check_site_table, write_site_table
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Profile, SiteAddress, SitePlace
from sitelore.places.resolve import resolve_place
from sitelore.sources.site_lists import read_site_list
from sitelore.sources.tables import read_rows
from tests.crawl.pages import site
from tests.crawl.server import redirect

ROWS = [
    ["Клиенты"],
    [],
    ["Фирма", "Сайт", "Город", "Код", "Дата"],
    ["=1+1", "www.a.example/contacts", "г. Самара", "007", date(2024, 5, 1)],
    ["<r>Б</r>", "", "Томск", 12],
    [],
    ["В", "b.example", "Томск"],
    ["Г", "нет", "Томск"],
    ["Д", "d.example", "Томск"],
]


@pytest.fixture
def sites(web, store, tmp_path):
    with Workbook(
        tmp_path / "list.xlsx", {"strings_to_formulas": False, "default_date_format": "d/m/yy"}
    ) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
    sites = read_site_list(tmp_path / "list.xlsx")
    sites.rows[1][0] = ROWS[4][0]  # XlsxWriter took it for markup
    web.pages = site() | {"b.example/": redirect("//a.example/")}
    scan_sites(store, sites.urls(), web.settings)
    return sites


def test_the_table_comes_back_whole_with_the_results(store, sites, tmp_path):
    write_site_table(store, sites, tmp_path / "out.xlsx", "город")
    rows = list(read_rows(tmp_path / "out.xlsx"))
    assert [row[: len(own)] for row, own in zip(rows, ROWS, strict=True)] == [
        [f"{cell} " if cell == "<r>Б</r>" else cell for cell in own] for own in ROWS
    ]
    columns = [rows[2].index(name) for name in ("city", "phone", "outcome", "agreement")]
    assert [[row[index] for index in columns] for row in rows[3:]] == [
        ["Самара", "+78462001122", "fetched", "agrees"],
        ["", "", "no site", "unknown"],
        ["", "", "", ""],
        ["Самара", "+78462001122", "redirected: a.example; fetched", "differs"],
        ["", "", "invalid URL", "unknown"],
        ["", "", "no such host", "unknown"],
    ]


def test_in_csv_no_cell_is_a_formula_and_no_column_is_named_twice(store, sites, tmp_path):
    write_site_table(store, sites, tmp_path / "out.csv")
    write_site_table(store, read_site_list(tmp_path / "out.csv"), tmp_path / "again.csv")
    rows = list(csv.reader((tmp_path / "again.csv").read_text("utf-8-sig").splitlines()))
    first = dict(zip(rows[2], rows[3], strict=True))
    assert (first["Фирма"], first["Код"], first["site_phone"]) == ("'=1+1", "007", "'+78462001122")
    assert (len(first), rows[4][3]) == (len(rows[2]), "12")


@pytest.mark.parametrize(
    ("name", "expected", "cause"),
    [
        ("list.xlsx", None, "the list itself"),
        ("out.pdf", None, "must end in"),
        ("nowhere/out.csv", None, "no such folder"),
        ("out.csv", "Адрес", "no column 'Адрес'; its columns are 'Фирма'"),
    ],
)
def test_mistakes_are_told_before_the_crawl(sites, tmp_path, name, expected, cause):
    with pytest.raises(SiteloreError, match=cause):
        check_site_table(sites, tmp_path / name, expected)


def placed(name, method="content", **address):
    profile = Profile(site="a.example", places=[SitePlace.of(resolve_place(name), 0.9, [], method)])
    if address:
        place = resolve_place(address.pop("at"))
        own = SiteAddress(
            street="Ленина", house="5", geonameid=place.geonameid, region=place.region, **address
        )
        profile.addresses.append(own)
    return profile


@pytest.mark.parametrize(
    ("profile", "expected", "agreement"),
    [
        (placed("Самара"), "Самара", "agrees"),
        (placed("Самара"), "г.САМАРА", "agrees"),
        (placed("Самара"), "Samara", "agrees"),
        (placed("Самара"), "Самарская обл.", "agrees"),
        (placed("Самара"), "443001, САМАРСКАЯ ОБЛАСТЬ, Г. САМАРА, УЛ. САДОВАЯ, Д. 7, ОФИС 1", "agrees"),
        (placed("Самара"), "Тольятти", "differs"),
        (placed("Самара"), "Москва, ул. Самарская, д. 1", "differs"),
        (placed("Самара"), "Томская область", "differs"),
        (placed("Самара"), "", "unknown"),
        (placed("Самара"), "не указан", "unknown"),
        (placed("Самара", at="Москва", city="Москва", role="legal"), "Москва", "agrees"),
        (placed("Самара", "visits"), "Самара", "agrees"),
        (placed("Самара", "visits"), "Томск", "unknown"),
        (placed("RU-SAM"), "Тольятти", "unknown"),
        (placed("RU-SAM"), "Томск", "differs"),
        (
            placed("RU-SAM", at="RU-SAM", city="Глуховка"),
            "Самарская обл., с. Глуховка, ул. Мира, 1",
            "agrees",
        ),
        (placed("Самара"), "Самарская обл., с. Глуховка, ул. Мира, 1", "unknown"),
        (placed("Железногорск, Курская область"), "Железногорск", "agrees"),
        (placed("Железногорск, Курская область"), "Железногорск, Красноярский край", "differs"),
        (Profile(site="a.example"), "Самара", "unknown"),
    ],
)
def test_agreement(profile, expected, agreement):
    assert compare(profile, expected).agreement == agreement


@pytest.mark.parametrize(
    ("house", "why"), [("5", "the same legal address"), ("7", "the same city, another address")]
)
def test_the_note_tells_whether_the_street_agrees_too(house, why):
    profile = placed("Самара", at="Самара", city="Самара", role="legal")
    assert compare(profile, f"г. Самара, ул. Ленина, д. {house}") == ("agrees", why)
