import pytest
from xlsxwriter import Workbook

from sitelore.model.errors import SiteloreError
from sitelore.sources.site_lists import read_site_list, sites_in


@pytest.fixture
def read(tmp_path):
    def read(text, column=None):
        (tmp_path / "list").write_text(text, "utf-8")
        return read_site_list(tmp_path / "list", column)

    return read


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("a.example\n\nb.example\n", []),
        ("# old.example is gone\na.example\nb.example # new", []),
        ("a.example, b.example", []),
        ("My clients\na.example\nb.example", ["My clients"]),
        ("Окна,a.example\nДвери,b.example", []),
        (
            "Клиенты;;\n\nИмя;Где;Почта\nА;нет;\nБ;a.example;x@a.example\nВ;b.example;",
            ["Имя", "Где", "Почта"],
        ),
        ("Link,Web site\nx.example/1,a.example\ny.example/2,b.example\nz.example,", ["Link", "Web site"]),
        ("P,Q\nvk.com/a,a.example\nvk.com/b,b.example\nvk.com/c,", ["P", "Q"]),
        ("Город\tСайт\nг.Москва\ta.example\nул.Ленина\tb.example", ["Город", "Сайт"]),
        (
            "Odkaz,WEBOVE STRANKY,Doména\nx.example,,a.example\ny.example,,b.example",
            ["Odkaz", "WEBOVE STRANKY", "Doména"],
        ),
        (
            "<html><table><tr><td><table><tr><th colspan=2>Клиенты<tr><th>Имя<th>Сайт"
            "<tr><td rowspan=2>А<td>a.example<br>нет<tr><td><a href='b.example'>тут</a></table></table>",
            ["Имя", "Сайт"],
        ),
        (
            '<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" '
            'xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="A"><Table>'
            '<Row><Cell ss:Index="2"><Data>Site</Data></Cell></Row>'
            "<Row><Cell/><Cell><Data>a.example</Data></Cell></Row>"
            '<Row><Cell/><Cell ss:HRef="b.example"><Data>here</Data></Cell></Row>'
            "</Table></Worksheet></Workbook>",
            ["", "Site"],
        ),
    ],
)
def test_the_column_and_the_header_are_found(read, text, header):
    sites = read(text)
    assert (sites.urls(), list(sites.sheets[0].header)) == (["a.example", "b.example"], header)


@pytest.mark.parametrize("column", ["партнёр", "B", "2"])
def test_a_column_can_be_named(read, column):
    assert read("Сайт,Партнер\na.example,b.example", column).urls() == ["b.example"]


@pytest.mark.parametrize(
    ("cell", "sites"),
    [
        (" «окна.рф». ", ["окна.рф"]),
        ("a.example,b.example; www.c.example/x", ["a.example", "b.example", "www.c.example/x"]),
        ("http//a.example", ["http://a.example"]),
        ("http://https://a.example", ["https://a.example"]),
        ("https://a.example/?ids=1,2;x=y", ["https://a.example/?ids=1,2;x=y"]),
        ("httpbin.example (не работает)", ["httpbin.example"]),
        ("info@a.example", []),
        ("price.xlsx", []),
        (1.5, []),
    ],
)
def test_cells(cell, sites):
    assert sites_in(cell) == sites


@pytest.mark.parametrize("text", ["Read more about it at a.example today.", "name,city\nОкна,Самара"])
def test_other_text_is_no_list(read, text):
    with pytest.raises(SiteloreError, match="no column holds"):
        read(text)


def test_an_unknown_column_is_told_with_the_known_ones(read):
    with pytest.raises(SiteloreError, match="no column 'url'; its columns are 'Имя', 'Сайт'"):
        read("Имя,Сайт\nОкна,a.example", "url")


def test_cells_that_give_no_site_are_told(tmp_path):
    (path := tmp_path / "list").write_text("site\nмаи\u0306ка.рф\n\n# note\nокна рф\nb.example\n", "utf-8")
    sites = read_site_list(path)
    assert sites.urls() == ["майка.рф", "b.example"]
    assert "no site: 1, such as 'окна рф'" in sites.notes()[0]


def test_every_sheet_of_sites_is_read_with_its_links(tmp_path):
    with Workbook(tmp_path / "list.xlsx") as book:
        book.add_worksheet("About").write_row(0, 0, ["Source", "register.example"])
        north, south = book.add_worksheet("North"), book.add_worksheet("South")
        north.write_column(0, 0, ["Firm", "A", "B", "C", "D"])
        north.write_url(1, 1, "https://a.example/", string="open")
        north.write_url(2, 1, "https://old.example/", string="b.example")
        north.write_formula(3, 1, '=HYPERLINK("https://c.example/","open")', value="open")
        north.write_url(4, 1, "mailto:d@d.example", string="write")
        north.write(0, 1, "Where")
        south.write_column(0, 2, ["Site", "e.example"])
    sites = read_site_list(tmp_path / "list.xlsx")
    assert sites.urls() == ["https://a.example/", "b.example", "https://c.example/", "e.example"]
    assert sites.columns() == ["Firm", "Where", "Site"]
    assert "sheet 'About' is left out" in sites.notes()[0]
