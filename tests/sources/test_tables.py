import bz2
import gzip
import lzma
import zipfile
from datetime import date

import pytest
import xlsxwriter

from sitelore.model.errors import SiteloreError
from sitelore.sources import text as text_files
from sitelore.sources.tables import cell_text, find_table, read_rows

TEXT = "Сайт,Город\nokna.example,Самара\ndveri.example,Нижний Новгород\n"
ROWS = [line.split(",") for line in TEXT.splitlines()]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1251")),
        *(TEXT.replace(",", delimiter) for delimiter in (";", "\t", "|", ", ")),
        *(TEXT.replace("\n", end) for end in ("\r\n", "\r")),
        *(codec.compress(TEXT.encode()) for codec in (gzip, bz2, lzma)),
        "sep=;\n" + TEXT.replace(",", ";"),
    ],
    ids=range(14),
)
def test_text_reads_the_same_however_it_is_saved(saved, content):
    assert list(read_rows(saved(content))) == ROWS


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Report, May\nMade on 1, 2\nsite;share\na;1,5\nb;2,5\n", ["b", "2,5"]),
        ("site,agent\na,X11; Linux\nb,NT; Win64\n", ["b", "NT; Win64"]),
        ('site,note\na,"one;\ntwo"\n', ["a", "one;\ntwo"]),
        ("a.example\nb.example\n", ["b.example"]),
    ],
)
def test_the_delimiter_is_not_mistaken(saved, text, last):
    assert list(read_rows(saved(text)))[-1] == last


def test_blocks_are_cut_between_lines(saved, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_LINE_BYTES", 61)
    assert list(read_rows(saved(TEXT * 9))) == ROWS * 9


def test_the_header_is_found_under_a_title(saved):
    table = find_table(saved("Список\n\n" + TEXT.upper()), lambda names: "сайт" in names)
    assert (table.above, table.column("нет", "Город"), len(list(table.rows))) == ([["Список"], []], 1, 2)


def test_a_spreadsheet_keeps_its_layout_and_types_on_any_sheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book", {"default_date_format": "dd.mm.yyyy"}) as book:
        book.add_worksheet().write(0, 0, "Notes")
        sheet = book.add_worksheet()
        sheet.write_row(1, 1, ["Site", "Day", "Visitors"])
        sheet.write_row(2, 1, ["a.example", date(2026, 5, 1), 7])
    table = find_table(tmp_path / "book", lambda names: "site" in names)
    assert (table.above, list(table.rows)) == ([[""] * 4], [["", "a.example", date(2026, 5, 1), 7]])
    assert cell_text(7.0) == "7"


def test_parquet(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(arrow.table({"site": ["a", None], "n": [1, 2]}), tmp_path / "t")
    assert list(map(list, read_rows(tmp_path / "t"))) == [["site", "n"], ["a", 1], ["", 2]]


def test_a_zip_of_one_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("t.csv", TEXT)
    assert list(read_rows(tmp_path / "t.zip")) == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(TEXT.encode())[:-12], "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (b"\xd0\xcf\x11\xe0 broken", "spreadsheet"),
        ('a,b\n"open,1\n' + "c,2\n" * 50_000, "quote"),
        ('a,b\n"open,1\nc,2\n', "quote"),
        ("a,b\n" + "c" * (1 << 20) + ",d\n", "longer than 1 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_the_cause(saved, content, cause):
    with pytest.raises(SiteloreError, match=cause):
        list(read_rows(saved(content)))
