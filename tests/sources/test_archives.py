import gzip
import zipfile
import zlib
from io import BytesIO
from itertools import pairwise

import pytest
import zstandard
from fastwarc.stream_io import BrotliWriter

from sitelore.document import decode
from sitelore.model.errors import SiteloreError
from sitelore.model.page import MAX_PAGE_BYTES, Page, Redirect, Revisit, Skip
from sitelore.sources.inputs import check_input, read_records
from sitelore.sources.responses import Wanted

HTML = b"<html><body>" + b"".join(b"<p>line %d</p>" % n for n in range(300))
NEW_YEAR = 1704067200


def record(
    url="http://a.example/", body=HTML, status=200, headers="Content-Type: text/html", kind="response"
):
    is_http = kind in ("response", "revisit")
    block = f"HTTP/1.1 {status} X\r\n{headers}\r\n\r\n".encode() + body if is_http else body
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2024-01-01T00:00:00Z\r\n"
        f"{'Content-Type: application/http' if is_http else headers}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def brotli(data):
    class Kept(BytesIO):
        def close(self):
            pass

    with BrotliWriter(packed := Kept()) as writer:
        writer.write(data)
    return packed.getvalue()


def chunked(data):
    return b"9\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (data[:9], len(data) - 9, data[9:])


def zipped(name, data):
    with zipfile.ZipFile(packed := BytesIO(), "w") as bundle:
        bundle.writestr(name, data)
    return packed.getvalue()


def urls(records):
    return [found.url for found in records if isinstance(found, Page)]


PLAIN = [record(f"http://a.example/{n}") for n in range(3)]
PACKED = [gzip.compress(one) for one in PLAIN]
URLS = [f"http://a.example/{n}" for n in range(3)]


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "input").write_bytes(data)
        return list(read_records(str(tmp_path / "input"), **options))

    return read


def test_a_page_knows_its_date_and_origin(read, tmp_path):
    assert read(b"".join(PACKED))[1] == Page(
        URLS[1], HTML, NEW_YEAR, f"{tmp_path / 'input'}#{len(PACKED[0])}"
    )


@pytest.mark.parametrize(
    "data",
    [b"".join(PLAIN), b"".join(PACKED), gzip.compress(b"".join(PLAIN)), zipped("a/b.warc", b"".join(PACKED))],
    ids=["plain", "gzip", "gzipped whole", "wacz"],
)
@pytest.mark.parametrize("step", [97, 10**6])
def test_stretches_that_tile_an_archive_give_each_record_once(read, data, step):
    stretches = pairwise(range(0, len(data) + step, step))
    assert urls(found for start, stop in stretches for found in read(data, start=start, stop=stop)) == URLS


def test_arc(read):
    block = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + HTML
    about = b"1 0 Test\nURL IP-address Archive-date Content-type Archive-length\n"
    head = b"filedesc://a.arc 0.0.0.0 20240101000000 text/plain %d\n%s\n" % (len(about), about)
    data = head + b"http://a.example/ 192.0.2.1 20240101000000 text/html %d\n%s\n" % (len(block), block)
    [page] = read(data)
    assert (page.url, page.html, page.captured) == ("http://a.example/", HTML, NEW_YEAR)
    assert read(data[:-100])[0].damaged


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ("Content-Encoding: gzip", gzip.compress(HTML)),
        ("Content-Encoding: deflate", zlib.compress(HTML)),
        ("Content-Encoding: deflate", zlib.compress(HTML)[2:-4]),
        ("Content-Encoding: br", brotli(HTML)),
        ("Transfer-Encoding: chunked", chunked(HTML)),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", chunked(gzip.compress(HTML))),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", HTML),
        ("Content-Encoding: br", HTML),
        ("Content-Encoding: gzip", gzip.compress(HTML[:99]) + gzip.compress(HTML[99:])),
        ("Content-Encoding: gzip, gzip", gzip.compress(gzip.compress(HTML))),
        ("Content-Encoding: br, gzip", gzip.compress(brotli(HTML))),
        ("Content-Encoding: deflate", zlib.compress(HTML, wbits=9)),
    ],
    ids=range(12),
)
def test_bodies_are_unpacked(read, headers, body):
    assert read(record(body=body, headers=headers))[0].html == HTML


@pytest.mark.parametrize("options", [{"kind": "resource"}, {"url": "<http://a.example/>"}])
def test_other_ways_to_write_a_page(read, options):
    assert urls(read(record(**options))) == ["http://a.example/"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"status": 500}, "error page"),
        ({"status": 301, "headers": "Location: https://www.a.example/"}, "redirect"),
        ({"status": 302, "headers": "Location: http://[broken"}, "redirect"),
        ({"headers": "Content-Type: image/png"}, "not HTML"),
        ({"body": b"%PDF-1.4"}, "not HTML"),
        ({"url": "dns:a.example"}, "not HTML"),
        ({"body": b""}, "empty page"),
        ({"body": gzip.compress(b" " * (MAX_PAGE_BYTES + 1), 1)}, "larger than 20 MB"),
        ({"body": b"\x1f\x8b and no more gzip"}, "damaged record"),
    ],
)
def test_what_is_not_content(read, options, reason):
    assert [found.reason for found in read(record(**options))] == [reason]


def test_a_redirect_to_another_site(read):
    moved = record(status=301, headers="Location: //b.example/")
    assert read(moved) == [Redirect("http://a.example/", "http://b.example/", NEW_YEAR)]


@pytest.mark.parametrize(
    ("data", "kept"),
    [
        (PACKED[0] + PACKED[1][:60] + b"x" * 20 + PACKED[1][80:] + PACKED[2], [0, 2]),
        (PACKED[0] + PACKED[1][:300] + PACKED[2], [0, 2]),
        (PACKED[0][:300] + PACKED[1] + PACKED[2], [1, 2]),
        (PACKED[0] + b"\0" * 100 + PACKED[2], [0, 2]),
        (b"".join(PACKED)[:-200], [0, 1]),
        (b"".join(PLAIN)[:-200], [0, 1]),
        (PLAIN[0] + PLAIN[1].replace(b"Length: ", b"Length: x") + PLAIN[2], [0, 2]),
        (PLAIN[0][:-500] + PLAIN[1] + PLAIN[2], [0, 1, 2]),
    ],
    ids=range(8),
)
def test_damage_is_reported_and_the_rest_kept(read, data, kept):
    records = read(data)
    assert urls(records) == [URLS[n] for n in kept]
    assert [found.damaged for found in records if isinstance(found, Skip)] == [True]


def test_records_are_picked_by_url_and_date(read):
    assert (
        urls(read(b"".join(PACKED), wanted=Wanted(lambda url, date: (url, date) == (URLS[2], NEW_YEAR))))
        == URLS[2:]
    )


def test_an_archive_at_a_url(tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(b"".join(PACKED))
    assert urls(read_records((tmp_path / "a.warc.gz").as_uri())) == URLS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"\x89PNG", "not a WARC"),
        (zipped("a.txt", "text"), "not a WARC"),
        (record(kind="metadata", headers="Content-Type: application/json") * 2, "WAT file"),
    ],
    ids=range(5),
)
def test_refusals_name_the_input_and_the_cause(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "a.warc").write_bytes(data)
    with pytest.raises(SiteloreError, match=rf"a\.warc: .*{cause}"):
        check_input(str(tmp_path / "a.warc"))


@pytest.mark.parametrize("change", [(b"WARC-", b"Warc-"), (b"WARC-Type", b"X-Id: 1\r\nWARC-Type")])
def test_fields_in_any_order_and_letter_case(read, change):
    data = b"".join(PLAIN).replace(*change)
    assert (urls(read(data)), urls(read(data, start=1))) == (URLS, URLS[1:])


def test_interim_answers_before_the_page(read):
    final = b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
    assert read(record(status=100, headers="X: 1", body=final + HTML))[0].html == HTML


@pytest.mark.parametrize("cut", [1, 9, 30])
def test_a_chunked_body_that_is_cut_short_keeps_neither_a_chunk_size_nor_half_a_word(read, cut):
    body = b"11\r\n<p>one</p><p>Novo\r\n1b\r\n-Sadovaya street, house 106\r\n"
    assert read(record(body=body[:-cut], headers="Transfer-Encoding: chunked"))[0].html == b"<p>one</p><p>"


@pytest.mark.parametrize("has_dictionary", [False, True])
def test_zstandard(read, has_dictionary):
    words = PLAIN[0] * 2
    packer = zstandard.ZstdCompressor(
        dict_data=zstandard.ZstdCompressionDict(words) if has_dictionary else None
    )
    packed = zstandard.compress(words)
    start = b"\x5d\x2a\x4d\x18" + len(packed).to_bytes(4, "little") + packed if has_dictionary else b""
    assert urls(read(data := start + b"".join(map(packer.compress, PLAIN)))) == URLS
    assert urls(read(data + b"damage")) == URLS


def test_a_revisit(read):
    assert read(record(kind="revisit", body=b"")) == [Revisit("http://a.example/", NEW_YEAR)]


def only_record(tmp_path, data, field=""):
    (path := tmp_path / "a.warc").write_bytes(data.replace(b"WARC-Date", f"{field}WARC-Date".encode()))
    (found,) = read_records(str(path))
    return found


@pytest.mark.parametrize("before", [b"", b"HTTP/1.1 100 Continue\r\n\r\n"])
def test_a_response_with_no_headers(tmp_path, before):
    data = record(body=before + b"HTTP/1.0 200 OK\r\n\r\n" + HTML, kind="resource")
    assert only_record(tmp_path, data.replace(b"resource", b"response")).html == HTML


@pytest.mark.parametrize(
    ("header", "field"), [("Content-Length: 900", ""), ("X: 1", "WARC-Truncated: length\r\n")]
)
def test_a_page_that_was_cut_loses_its_last_words(tmp_path, header, field):
    data = record(body=b"<html><p>Mill Lane 1", headers=header)
    assert only_record(tmp_path, data, field).html == b"<html><p>"


@pytest.mark.parametrize(("own", "sent"), [("", "koi8-r"), ("koi8-r", "cp1251"), ("windows-1251", "KOI8-R")])
def test_the_charset_in_the_header_outranks_the_pages_own(tmp_path, own, sent):
    html = f'<html><meta charset="{own}"><p>ОМСК</p>'
    data = record(body=html.encode(sent), headers=f'Content-Type: text/html; charset="{sent}"')
    assert decode(only_record(tmp_path, data).html).startswith(html)


@pytest.mark.parametrize(("original", "kind"), [("www.a.example", Revisit), ("parked.example", Skip)])
def test_a_revisit_of_another_sites_page_does_not_mean_unchanged(tmp_path, original, kind):
    field = f"WARC-Refers-To-Target-URI: <https://{original}/>\r\n"
    assert isinstance(only_record(tmp_path, record(body=b"", kind="revisit"), field), kind)
