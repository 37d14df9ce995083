import csv
from datetime import date, datetime

import pytest
from xlsxwriter import Workbook

from sitelore.engine.live import scan_sites
from sitelore.export.site_table import check_site_table, checked_rows, write_site_table
from sitelore.model.errors import SiteloreError
from sitelore.model.page import Page
from sitelore.pipeline.reading import read
from sitelore.sources.site_lists import read_site_list
from sitelore.sources.tables import read_rows
from tests.crawl.pages import site
from tests.crawl.server import redirect

ROWS = [
    ["Клиенты"],
    [],
    ["Фирма", "Сайт", "Город", "Код", "Дата"],
    ["=1+1", "www.a.example/contacts", "г. Самара", "007", date(2024, 5, 1)],
    ["Б", "", "Томск", 12],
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
    web.pages = site() | {"b.example/": redirect("//a.example/")}
    scan_sites(store, sites.urls(), web.settings)
    return sites


def test_the_table_comes_back_whole_with_the_results(store, sites, tmp_path):
    write_site_table(store, sites, tmp_path / "out.xlsx", "город")
    rows = list(read_rows(tmp_path / "out.xlsx"))
    assert [row[: len(own)] for row, own in zip(rows, ROWS, strict=True)] == ROWS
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


def test_the_rows_that_differ_or_failed_can_be_listed(store, sites):
    rows = list(checked_rows(store, sites, "город"))
    assert [row.number for row in rows if row.differs] == [7]
    assert [row.written for row in rows if row.failed] == ["нет", "d.example"]


@pytest.fixture
def checked(store, sites, tmp_path):
    def checked(text, expected=None, name="out.csv"):
        (tmp_path / "list.csv").write_text(text, "utf-8")
        write_site_table(store, read_site_list(tmp_path / "list.csv"), tmp_path / name, expected)
        header, *rows = read_rows(tmp_path / name)
        return [dict(zip(header, row, strict=True)) for row in rows]

    return checked


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize("value", ["-1500", "+7 846 200", "0274062111", " a", "=A1", "@a", "1,50"])
def test_the_values_of_a_text_list_never_change(checked, name, value):
    assert checked(f"site;own\na.example;{value}\n", name=name)[0]["own"] == value


def test_every_site_in_a_cell_gets_an_answer(checked):
    (row,) = checked("site,Город\nd.example a.example,Самара\n", "Город")
    assert (row["city"], row["agreement"]) == ("— | Самара", "agrees")
    assert row["outcome"] == "d.example: no such host | a.example: fetched"


def test_a_column_is_compared_as_its_header_or_the_user_says(checked):
    text = "site;email;ИНН;X;Город;Улица\na.example;;1;Окна;Самара;ул. Новая, 900\n"
    (row,) = checked(text, ["ИНН", "name=X", "Город", "Улица"])
    assert [name for name in row if name.endswith("_agreement")] == [
        f"{check}_agreement" for check in ("place", "address", "name", "number")
    ]
    assert (row["place_agreement"], row["address_agreement"], row["agreement"]) == (
        "agrees",
        "differs",
        "agrees",
    )
    assert {"city", "site_email"} <= row.keys()


def test_a_second_look_tells_what_changed(checked, store):
    assert checked("site\na.example\n")[0]["changes"] == ""
    for year, city in (2020, "Казань"), (2022, "Томск"):
        page = f"<title>Окна</title><footer>Наш адрес: г. {city}, ул. Ленина, д. 5</footer>".encode()
        store.add([read(Page("https://m.example/", page, captured=int(datetime(year, 1, 1).timestamp())))])
    store.refresh()
    (row,) = checked("site\nm.example\n")
    assert (row["city"], row["changes"]) == ("Томск", "moved")
    assert "Казань" in row["changes_note"]
