import re
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
from xlsxwriter import Workbook

from sitelore.engine.scan import scan_into
from sitelore.export.site_table import write_site_table
from sitelore.export.user_workbook import UserWorkbook
from sitelore.sources.site_lists import read_site_list
from sitelore.sources.tables import read_rows
from sitelore.store import Store

PAGE = "<title>Окна</title><footer>Наш адрес: г. Самара, ул. Ленина, д. 5. ИНН 0274062111</footer>"


@pytest.fixture
def write(tmp_path):
    (tmp_path / "a.example").mkdir()
    (tmp_path / "a.example/index.html").write_text(PAGE, "utf-8")
    with Store(tmp_path / "lore.db") as store:
        scan_into(store, [str(tmp_path / "a.example")])
        yield lambda name="out.xlsx", expected=None: write_site_table(
            store, read_site_list(tmp_path / "list.xlsx"), tmp_path / name, expected
        )


@pytest.fixture
def book(tmp_path):
    return Workbook(tmp_path / "list.xlsx")


@pytest.fixture
def register(book):
    north, south, sums = map(book.add_worksheet, ["Север", "Юг 2", "Итоги"])
    north.merge_range("A1:H1", "Клиенты")
    north.write_row("A2", ["Сайт", "Город", "ИНН", "Долг"], book.add_format({"bold": True}))
    north.write_url("A3", "https://a.example/", string="открыть")
    north.write("B3", "Томск")
    north.write("C3", 274062111, book.add_format({"num_format": "0000000000"}))
    north.write_formula("D3", "=-500*3", value=-1500)
    north.set_column("E:XFD", None, None, {"hidden": True})
    south.add_table(
        "B2:C3", {"data": [["a.example", "Самара"]], "columns": [{"header": "Сайт"}, {"header": "Город"}]}
    )
    sums.write_formula("A1", "=SUM(Север!D:D)", value=-1500)
    chart = book.add_chart({"type": "bar"})
    chart.add_series({"values": "=Север!$D$3:$D$3"})
    sums.insert_chart("C1", chart)
    book.close()


def test_all_that_the_user_had_is_kept(register, write, tmp_path):
    assert write(expected=["Город", "ИНН"]).lines() == ["Rows: 2; differ: 1."]
    before, after = ZipFile(tmp_path / "list.xlsx"), ZipFile(tmp_path / "out.xlsx")
    for part in ("xl/charts/chart1.xml", "xl/worksheets/sheet3.xml", "xl/sharedStrings.xml"):
        assert after.read(part) == before.read(part)
    north = openpyxl.load_workbook(tmp_path / "out.xlsx")["Север"]
    assert (north["C3"].value, north["C3"].number_format, north["D3"].value) == (
        274062111,
        "0000000000",
        "=-500*3",
    )
    assert north["A3"].hyperlink.target == "https://a.example/"
    assert list(read_rows(tmp_path / "out.xlsx"))[2][3] == -1500


def test_a_row_of_totals_stays_outside_the_filter(book, write, tmp_path):
    sheet = book.add_worksheet()
    for number, row in enumerate([["Сайт", "Адрес"], ["a.example", "Самара, ул. Мира, 7"], ["", "Итого"]]):
        sheet.write_row(number, 0, row)
    sheet.autofilter("A1:B2")
    book.close()
    assert write(expected="Адрес").lines() == ["Rows: 2; differ only in the street or house: 1."]
    assert re.fullmatch("A1:[A-Z]+2", openpyxl.load_workbook(tmp_path / "out.xlsx").active.auto_filter.ref)


def test_the_new_columns_can_be_seen_and_filtered(register, write, tmp_path):
    write(expected=["Город", "ИНН"])
    north, south, _ = openpyxl.load_workbook(tmp_path / "out.xlsx")
    row = {name.value: cell for name, cell in zip(north[2], north[3], strict=True)}
    assert [row[name].value for name in ("city", "agreement", "number_agreement")] == [
        "Самара",
        "differs",
        "agrees",
    ]
    assert (row["agreement"].fill.fill_type, row["city"].fill.fill_type) == ("solid", None)
    assert (north["E2"].font.bold, north.column_dimensions["E"].hidden) == (True, False)
    assert north.auto_filter.ref == f"A2:{north[3][-1].coordinate}"
    (table,) = south.tables.values()
    assert (table.ref, table.column_names) == (
        f"B2:{south[3][-1].coordinate}",
        [c.value for c in south[2][1:]],
    )


def test_as_csv_values_are_as_shown_and_the_loss_is_told(register, write, tmp_path):
    assert "no formats, formulas, charts" in write("out.csv").notes[0]
    rows = list(read_rows(tmp_path / "out.csv"))
    assert rows[2][:4] == ["открыть", "Томск", "0274062111", "-1500"]
    assert rows[-1].count("Самара") == 2


@pytest.mark.parametrize(("other", "header", "site"), [("x", 1, 2), ("=LEN(A1)", 2, 1)])
def test_a_list_with_no_header_gets_one_where_no_formula_breaks(book, write, tmp_path, other, header, site):
    book.add_worksheet().write_row(0, 0, ["https://a.example/", other])
    book.close()
    write()
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert (sheet[f"E{header}"].value, sheet[f"E{site}"].value) == ("city", "Самара")
    assert sheet[f"A{site}"].hyperlink.target == "https://a.example/"


def test_text_stays_text_in_a_sheet_whose_cells_have_no_addresses(book, tmp_path):
    book.add_worksheet("S").write_row(0, 0, ["a", "b"])
    book.close()
    with ZipFile(tmp_path / "list.xlsx") as whole, ZipFile(terse := BytesIO(), "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, re.sub(rb' r="\w+"', b"", whole.read(name)))
    workbook, texts = UserWorkbook(terse.getvalue()), ["=1+1", "<r>&", "a\x1bb", "_x0041_"]
    workbook.add_columns("S", 0, texts, {0: []}, ())
    with (tmp_path / "out.xlsx").open("wb") as out:
        workbook.save(out)
    assert list(read_rows(tmp_path / "out.xlsx")) == [["a", "b", *texts]]
