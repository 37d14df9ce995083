"""Patterns, lists, URLs and filters, which both engines share."""

import gzip
import random
import socket
from itertools import cycle

import pytest

from sitelore import scan
from sitelore.engine import scan as machine
from sitelore.model.errors import SiteloreError
from sitelore.sources.filters import as_test, parse_filter
from sitelore.sources.groups import expand, is_group
from tests.cluster.crawls import firms, page, record, spread, write

MAY_1 = 1777636800  # noon


@pytest.fixture
def large(tmp_path):
    """Two megabytes, with pages all along."""
    noise = random.Random(1).randbytes(250_000).hex()
    image = record("https://a.example/i.png", noise, header="Content-Type: image/png")
    write(tmp_path / "large.warc.gz", [each for page in firms(8, pages=1) for each in (page, image)])
    return "large.warc.gz"


@pytest.mark.parametrize(("ranges", "tells_size"), [(True, True), (False, True), (False, False)])
def test_an_archive_on_any_web_server(web, large, cluster, monkeypatch, ranges, tells_size):
    monkeypatch.setattr(machine, "_REMOTE_STRETCH_BYTES", 700_000)
    web.ranges, web.tells_size = ranges, tells_size
    assert (cluster.scan(f"{web.url}/{large}").shards > 1) == ranges
    assert len(cluster.profiles()) == 8
    assert cluster.profiles() == scan(f"{web.url}/{large}")


def test_a_change_is_seen_on_a_server_that_gives_no_date(web, tmp_path, cluster):
    for city in ("Самара", "Казань"):
        write(tmp_path / "a.warc", [page("a.example", city=city)])
        cluster.scan(f"{web.url}/a.warc")
        assert cluster.profiles()[0].places[0].name == city


def test_an_outage_is_not_taken_for_damage(web, large, cluster):
    web.fails_from = 1_000_000
    summary = cluster.scan(f"{web.url}/{large}").summary
    assert "503" in summary.refused[0]
    assert not summary.damaged
    web.fails_from = float("inf")
    assert cluster.scan(f"{web.url}/{large}").summary.pages == 8


def test_a_busy_server_is_asked_again_from_the_first_request_on(web, large):
    web.refusals = cycle([True, True, True, False, False])
    assert len(scan(f"{web.url}/{large}")) == 8


def test_an_archive_is_fetched_through_the_proxy(web, large, monkeypatch):
    monkeypatch.setenv("http_proxy", web.url)
    monkeypatch.setenv("no_proxy", "")
    with socket.socket() as closed:  # only the proxy answers for this port
        closed.bind(("127.0.0.1", 0))
        assert len(scan(f"http://127.0.0.1:{closed.getsockname()[1]}/{large}")) == 8


def test_a_list_in_common_crawls_layout(web, tmp_path, cluster):
    (folder := tmp_path / "crawl" / "2026").mkdir(parents=True)
    spread(folder, firms(4), 2)
    lines = "crawl/2026/gone.warc.gz\ncrawl/2026/0.warc.gz\ncrawl/2026/1.warc.gz\n"
    (folder / "warc.paths.gz").write_bytes(gzip.compress(lines.encode()))
    for root in (web.url, tmp_path):
        summary = cluster.scan(f"{root}/crawl/2026/warc.paths.gz").summary
        assert (summary.pages, summary.refused) == (
            12,
            [f"{root}/crawl/2026/gone.warc.gz: no such file or folder"],
        )


def test_a_downloaded_list_means_common_crawl_unless_a_copy_lies_beside_it(tmp_path):
    (listing := tmp_path / "warc.paths").write_text("crawl-data/a.warc.gz\r\n\r\n")
    assert expand([str(listing)]) == ["https://data.commoncrawl.org/crawl-data/a.warc.gz"]  # only named
    (tmp_path / "crawl-data").mkdir()
    assert expand([str(listing)]) == [str(tmp_path / "crawl-data" / "a.warc.gz")]


def test_a_list_at_a_url_cannot_lead_elsewhere(web, tmp_path):
    (tmp_path / "a.paths").write_text(f"{tmp_path.as_uri()}/secret.warc")
    with pytest.raises(SiteloreError, match="elsewhere"):
        expand([f"{web.url}/a.paths"])


@pytest.mark.parametrize("form", ["{}/*.warc.gz", "{}/**/[01].warc.gz", "{}", "file://{}/*.gz", "file://{}/"])
def test_patterns_and_folders(tmp_path, form):
    names = spread(tmp_path, firms(2), 2)
    (tmp_path / "index.cdx").write_text("an index")
    assert [name.removeprefix("file://") for name in expand([form.format(tmp_path)] * 2)] == names


@pytest.mark.parametrize("name", ["example.ru/?id=1", "https://example.ru/a*b", "https://a.ru/", "[::1]:80"])
def test_sites_are_not_patterns(name):
    assert not is_group(name)


@pytest.mark.parametrize(
    ("options", "url", "captured", "passes"),
    [
        ({"hosts": ["Example.ru"]}, "http://www.example.ru:80/a", 0, True),
        ({"hosts": ["example.ru"]}, "http://samara.example.ru/", 0, False),
        ({"hosts": ["a.ru, vk.com/okna"]}, "https://vk.com/okna/wall", 0, True),
        ({"hosts": ["vk.com/okna"]}, "https://vk.com/dveri", 0, False),
        ({"hosts": ["vk.com"]}, "https://vk.com/dveri", 0, True),
        ({"domains": ["example.ru"]}, "http://samara.example.ru/", 0, True),
        ({"domains": ["example.ru"]}, "http://notexample.ru/", 0, False),
        ({"domains": [".рф"]}, "http://xn--80atjc.xn--p1ai/", 0, True),
        ({"domains": ["ru"]}, "http://a.com/b.ru", 0, False),
        ({"since": "2026-05-01", "until": "2026-05-01"}, "http://a.ru/", MAY_1, True),
        ({"since": "2026-05-01T15:01+03:00"}, "http://a.ru/", MAY_1, False),
        ({"until": "2026-04-30"}, "http://a.ru/", MAY_1, False),
        ({"until": "2026-04-30"}, "http://a.ru/", 0, False),
    ],
)
def test_filters(options, url, captured, passes):
    assert as_test(parse_filter(**options))(url, captured) is passes


@pytest.mark.parametrize(
    "options",
    [
        {"since": "01/02/2026"},
        {"since": "2026-02-01", "until": "2026-01-01"},
        {"hosts": [""]},
        {"domains": ["a b"]},
    ],
)
def test_bad_filters(options):
    with pytest.raises(SiteloreError):
        parse_filter(**options)
