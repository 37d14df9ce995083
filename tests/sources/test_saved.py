import gzip
import os

import pytest

from sitelore.model.page import Page
from sitelore.sources.hosts import looks_like_host
from sitelore.sources.inputs import read_records

HTML = b"<!DOCTYPE html><p>Hello"
CANONICAL = b'<html><link rel="canonical" href="https://named.example/">'


def pages(root, files, name=""):
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
    return [found for found in read_records(str(root / name)) if isinstance(found, Page)]


@pytest.mark.parametrize(
    ("path", "url"),
    [
        ("a.example/index.html", "https://a.example/index.html"),
        ("a.example/index.html?p=39", "https://a.example/index.html?p=39"),
        ("a.example/index.php@p=39.html", "https://a.example/index.php?p=39"),
        ("a.example/about/team", "https://a.example/about/team"),
        ("a.example/c#1.html.gz", "https://a.example/c%231.html"),
        ("окна.рф:8080/я", "https://окна.рф:8080/%D1%8F"),
    ],
)
def test_a_page_under_a_host_folder_is_named_by_its_path(tmp_path, path, url):
    assert [(page.url, page.site) for page in pages(tmp_path, {path: CANONICAL})] == [(url, "")]


@pytest.mark.parametrize(
    ("data", "is_page"),
    [
        (gzip.compress(HTML), True),
        ("<html><p>Привет".encode("utf-16"), True),
        (b"\xef\xbb\xbf\n<!-- saved -->\n<div>Hello</div>", True),
        (b"Warning: no such index\n<!DOCTYPE html>", True),
        (b'document.write("<html>")', False),
        (b'<?xml version="1.0"?><svg><title>Logo</title></svg>', False),
        (b'<?xml version="1.0"?><catalog><title>Goods</title></catalog>', False),
        (b'<?xml version="1.0"?>\n<html><p>Hello', True),
        (b"%PDF-1.4\n<html><p>Hello", False),
        (b"\x89PNG", False),
    ],
)
def test_content_decides_what_is_a_page(tmp_path, data, is_page):
    assert len(pages(tmp_path, {"a.example/x.png": data})) == is_page


def test_a_lone_file_is_named_by_its_canonical_url(tmp_path):
    [page] = pages(tmp_path, {"x": gzip.compress(CANONICAL)}, "x")
    assert (page.url, page.site, page.html) == ("https://named.example/", "", CANONICAL)


def test_else_by_its_path(tmp_path):
    path = tmp_path / "x.html"
    path.write_bytes(HTML)
    os.utime(path, (5, 5))
    assert list(read_records(str(path)))[1:] == [Page(path.as_uri(), HTML, 5, str(path), str(path), key="")]


@pytest.mark.parametrize(
    ("folder", "home", "base"),
    [("a.example", CANONICAL, "https://a.example/"), ("site", CANONICAL, "https://named.example/")],
)
def test_a_folder_that_is_one_site(tmp_path, folder, home, base):
    found = pages(tmp_path / folder, {"index.html": home, "jquery.slider/demo.html": HTML})
    assert [page.url for page in found] == [f"{base}index.html", f"{base}jquery.slider/demo.html"]


def test_a_folder_with_no_name_for_its_site(tmp_path):
    found = pages(tmp_path, {"index.html": HTML, "en/about.html": HTML, "index_files/advert.html": HTML})
    assert [page.site for page in found] == [str(tmp_path)] * 2


def test_a_stray_file_among_hosts_belongs_to_none_of_them(tmp_path):
    found = pages(tmp_path, {"a.example/index.html": HTML, "notes.html": HTML})
    assert sorted(page.site for page in found) == ["", str(tmp_path / "notes.html")]


@pytest.mark.parametrize(
    "name", ["example.ru", "окна.рф", "xn--80atjc.xn--p1ai", "localhost:80", "a.b.museum"]
)
def test_hosts(name):
    assert looks_like_host(name)


@pytest.mark.parametrize(
    "name", ["pages.warc.gz", "list.xlsx", "list.xlxs", "a.html", "v1.2", "pages", "a b.ru"]
)
def test_not_hosts(name):
    assert not looks_like_host(name)
