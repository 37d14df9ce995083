"""Past a limit, one item is refused by name and the rest is read. See docs/limits.md."""

import bz2
import gzip
import tracemalloc
import zipfile
from io import BytesIO

import pytest
import xlsxwriter

from sitelore import Page, SiteloreError
from sitelore.sources import groups, site_lists, tables
from sitelore.sources.inputs import read_records
from sitelore.sources.page_or_text import read_page_or_text
from sitelore.sources.text import read_blocks
from tests.cluster.crawls import page, record

MB = 1 << 20
ARC = b"filedesc://a.arc 0.0.0.0 20240101000000 text/plain 8\n1 0\nURL\n\n"


@pytest.fixture
def save(tmp_path):
    def save(data, name="input"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


def zipped(name, data):
    with zipfile.ZipFile(packed := BytesIO(), "w") as bundle:
        bundle.writestr(name, data)
    return packed.getvalue()


def outcomes(path):
    return ["page" if isinstance(each, Page) else each.reason for each in read_records(str(path))]


def test_a_body_is_not_unpacked_past_the_size_of_a_page(save):
    bomb = gzip.compress(b"<html>" + bytes(100 * MB), 1)
    huge = record("https://a.example/", "x" * len(bomb)).replace(b"x" * len(bomb), bomb)
    path = save(huge + page("b.example"))
    tracemalloc.start()
    found, peak = outcomes(path), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found, peak < 70 * MB) == (["larger than 20 MB", "page"], True)


def test_a_file_larger_than_a_page(save):
    path = save(b"<html>" + b" " * (20 * MB))
    assert outcomes(path) == ["larger than 20 MB"]
    with pytest.raises(SiteloreError, match="over 20 MB"):
        read_page_or_text(path)


def test_long_headers(save):
    http = b"HTTP/1.1 200 OK\r\n" + b"A: b\r\n" * 10_000 + b"\r\n<html>"
    first_line = b"http://a.example/ 0.0.0.0 20240101000000 text/html %d\n" % len(http)
    assert outcomes(save(ARC + first_line + http)) == ["damaged record"]
    assert outcomes(save(ARC + b"a" * MB)) == ["damaged ARC file, read up to here"]
    warc = record("https://a.example/", header="A: " + "b" * MB) + page("b.example")
    assert outcomes(save(warc)) == ["damaged record", "page"]


def test_a_bundle_within_a_bundle(save):
    nested = zipped("a.wacz", zipped("a.warc", page("a.example")))
    assert outcomes(save(nested)) == ["a ZIP file within a ZIP file"]


def test_text_that_expands_without_end(save):
    with pytest.raises(SiteloreError, match="expands over 500 times"):
        list(read_blocks(save(bz2.compress(bytes(MB)) * 10_000)))


def test_a_stray_cell_in_the_last_corner_of_a_sheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write("XFD1048576", "x")
    with pytest.raises(SiteloreError, match="reaches row 1,048,576"):
        tables.read_rows(tmp_path / "a.xlsx")


def test_a_workbook_is_measured_before_it_is_unpacked(save, monkeypatch):
    monkeypatch.setattr(tables, "_MAX_WORKBOOK_BYTES", MB)
    with pytest.raises(SiteloreError, match="over 1 MB when unpacked"):
        tables.read_rows(save(zipped("xl/workbook.xml", bytes(2 * MB))))


@pytest.mark.parametrize("limit", ["_MAX_ROWS", "MAX_CELLS"])
def test_a_long_list_of_sites(save, monkeypatch, limit):
    monkeypatch.setattr(site_lists, limit, 10)
    assert len(site_lists.read_site_list(save(b"a.example\n" * 10)).urls()) == 10
    with pytest.raises(SiteloreError, match="split the list"):
        site_lists.read_site_list(save(b"a.example\n" * 11))


def test_a_list_of_archives_is_measured_unpacked(save, monkeypatch):
    monkeypatch.setattr(groups, "_MOST_LIST_BYTES", MB)
    with pytest.raises(SiteloreError, match="1 MB at most"):
        groups.expand([str(save(gzip.compress(b"a.warc\n" * MB), "warc.paths.gz"))])


def test_a_zip_file_of_an_unknown_version(save):
    data = bytearray(zipped("a.warc", page("a.example")))
    data[data.index(b"PK\x01\x02") + 6] = 200
    for read in (outcomes, tables.read_rows):
        with pytest.raises(SiteloreError, match="input"):
            read(save(data))
