"""Only the chosen pages are read, and every way in makes the same choice."""

import gzip
import json
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bench.cluster import s3_server
from sitelore import SiteloreError, Store, scan
from sitelore.engine import listing, reading
from sitelore.engine.inputs import sort_inputs
from sitelore.engine.listing import Options
from sitelore.export.pages import write_pages
from sitelore.pipeline.choosing import MOST_PAGES
from sitelore.search import Index
from sitelore.sources import indexes
from sitelore.sources.filters import parse_filter
from tests.cluster.crawls import record, write
from tests.cluster.large_sites import cdx, cdxj, columnar, crawl, noise, site, write_archive

CAPTURES = crawl()
RECORDS = [data for _, data in CAPTURES]


def gist(profiles):
    """All but where the evidence lies."""
    for profile in profiles:
        yield json.loads(json.dumps(profile.to_dict()), object_hook=lambda d: d | {"origin": ""})


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return list(gist(scan(write(tmp_path_factory.mktemp("crawl") / "a.warc", RECORDS))))


@pytest.fixture
def parsed(monkeypatch):
    """The URLs of the pages that are read whole, and of those that give their text."""
    whole, texts, read, glance = [], [], reading.try_read_all, listing.try_read_text
    monkeypatch.setattr(
        reading, "try_read_all", lambda ps, **o: whole.extend(p.url for p in ps) or read(ps, **o)
    )
    monkeypatch.setattr(listing, "try_read_text", lambda page: texts.append(page.url) or glance(page))
    return whole, texts


def test_the_home_pages_link_finds_the_address(expected):
    assert [(p["places"][0]["name"], p["pages"]) for p in expected] == [
        (c, 151) for c in ("Пермь", "Самара", "Казань", "Омск")
    ]
    assert expected[1]["aliases"] == ["old.example"]


@pytest.mark.parametrize("mode", ["survey", "location_only"])
def test_a_survey_parses_no_other_page(tmp_path, parsed, expected, mode):
    profiles = list(gist(scan(write(tmp_path / "a.warc.gz", RECORDS), **{mode: True})))
    assert (len(parsed[0]) <= 4 * 10, parsed[1]) == (True, [])
    assert (
        profiles == expected
        if mode == "survey"
        else [p["places"] for p in profiles] == [p["places"] for p in expected]
    )


@pytest.mark.parametrize("first", [{}, {"survey": True}, {"location_only": True}])
def test_by_default_every_page_can_be_searched(tmp_path, expected, first):
    db, name = tmp_path / "a.db", write(tmp_path / "a.warc.gz", RECORDS)
    scan(name, db=db, **first)
    assert list(gist(scan(name, db=db))) == expected
    with Store(db) as store, Index(store) as index:
        assert sum(1 for _ in store.readings("s1.example")) == 151
        assert [(hit.title, hit.is_earlier) for hit in index.search("артикул99").hits] == [
            ("Модель 99", False)
        ] * 4


def test_a_second_scan_of_the_same_archive_reads_nothing_again(tmp_path, parsed):
    for _ in range(2):
        parsed[0].clear()
        scan(write(tmp_path / "a.warc", RECORDS), db=tmp_path / "a.db", survey=True)
    assert parsed[0] == []


def test_more_is_chosen_while_there_is_no_answer_and_urls_promise_too(tmp_path, parsed):
    silent = [data for url, data in site("a.example", "Тула") if not url.endswith("p77")]
    hidden = [
        data
        for url, data in site("b.example", "Тула", contacts="ru/kontakty.html")
        if url.count("/") > 3 or url[-1] != "/"
    ]
    assert [p.scope for p in scan(write(tmp_path / "a.warc", silent + hidden), survey=True)] == [
        "none",
        "local",
    ]
    assert sum("//b." in url for url in parsed[0]) < sum("//a." in url for url in parsed[0]) <= MOST_PAGES


def test_each_look_gets_its_own_choice(tmp_path):
    looks = [*site("a.example", "Тула", 40, "p7"), *site("a.example", "Омск", 40, "p8")]
    records = [
        data if n < 41 else data.replace(b"Date: 2026", b"Date: 2027") for n, (_, data) in enumerate(looks)
    ]
    scan(write(tmp_path / "a.warc", records), db=tmp_path / "a.db", survey=True)
    with Store(tmp_path / "a.db") as store:
        assert [past.places[0].name for past in store.history("a.example")] == ["Тула", "Омск"]


def test_pages_in_any_files_in_any_order_and_in_separate_scans(tmp_path, expected, cluster):
    names = [write(tmp_path / f"{n}.warc.gz", RECORDS[n::3]) for n in range(3)]
    for name in names:
        profiles = scan(name, db=tmp_path / "a.db", survey=True)
    assert list(gist(profiles)) == expected
    cluster.scan(*names[::-1], options=Options(survey=True))
    assert list(gist(cluster.profiles())) == expected


def test_inputs_that_cannot_be_entered_again(tmp_path, expected, cluster, run, parsed):
    (whole := tmp_path / "a.warc.gz").write_bytes(gzip.compress(b"".join(RECORDS)))
    assert list(gist(scan(whole, survey=True))) == expected
    assert len(parsed[0]) <= 4 * 10
    cluster.scan(str(whole))
    assert list(gist(cluster.profiles())) == expected
    piped = run("scan", "-", "--survey", "--format=jsonl", input=b"".join(RECORDS).decode())
    assert [json.loads(line)["places"][0]["name"] for line in piped.stdout.splitlines()] == [
        p["places"][0]["name"] for p in expected
    ]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.cdx", cdx),
        ("a.cdxj", cdxj),
        ("cdx-00000.gz", lambda *of: gzip.compress(cdxj(*of))),
        ("a.parquet", columnar),
    ],
)
def test_from_an_index_only_the_chosen_records_are_fetched(web, tmp_path, expected, name, make):
    for folder in ("crawl-data", "cc-index"):
        (tmp_path / folder).mkdir()
    entries = write_archive(archive := tmp_path / "crawl-data" / "a.warc.gz", CAPTURES)
    (tmp_path / "cc-index" / name).write_bytes(make(entries, "crawl-data/a.warc.gz"))
    assert list(gist(scan(f"{web.url}/cc-index/{name}"))) == expected
    assert web.sent[".warc"] < archive.stat().st_size / 10
    assert list(gist(scan(tmp_path / "cc-index" / name, host="s1.example"))) == expected[2:3]


def test_a_record_on_s3_costs_one_request(tmp_path, expected, caplog):
    entries = write_archive(archive := tmp_path / "a.warc.gz", CAPTURES)
    with s3_server() as s3, caplog.at_level("INFO", "werkzeug"):
        s3.mkdir("crawl")
        s3.pipe({"crawl/a.warc.gz": archive.read_bytes(), "crawl/a.cdxj": cdxj(entries, "a.warc.gz")})
        assert list(gist(scan("s3://crawl/a.cdxj"))) == expected
    assert 4 <= caplog.text.count("GET /crawl/a.warc.gz") <= 4 * 10
    assert "HEAD /crawl/a.warc.gz" not in caplog.text


def test_a_filter_passes_over_row_groups_of_the_index_on_a_cluster_too(tmp_path, cluster, expected):
    entries = write_archive(tmp_path / "a.warc.gz", CAPTURES)
    (index := tmp_path / "a.parquet").write_bytes(columnar(entries, "a.warc.gz"))
    assert [profile.site for profile in scan(index, domain="test", survey=True)] == ["far.test"]
    chosen = parse_filter(domains=["test"])
    groups = map(pq.read_metadata(index).row_group, range(7))
    assert [indexes._may_hold(group, chosen) for group in groups] == [False] * 4 + [True] * 3
    cluster.scan(str(index), options=Options(records=chosen, survey=True))
    assert list(gist(cluster.profiles())) == expected[:1]


def test_an_index_whose_archive_is_missing_says_so_and_a_rerun_goes_on(tmp_path, expected):
    (tmp_path / "a.cdxj").write_bytes(cdxj(write_archive(tmp_path / "b.warc.gz", CAPTURES), "a.warc.gz"))
    with pytest.raises(SiteloreError, match=r"a\.warc\.gz: no such file"):
        scan(tmp_path / "a.cdxj", db=tmp_path / "a.db", domain="s1.example")
    (tmp_path / "b.warc.gz").rename(tmp_path / "a.warc.gz")
    assert list(gist(scan(tmp_path / "a.cdxj", db=tmp_path / "a.db"))) == expected


def test_an_index_at_a_url_cannot_lead_elsewhere(web, tmp_path):
    (tmp_path / "a.cdxj").write_bytes(cdxj([("a)/", "https://a.example/", "200", 0, 9)], tmp_path.as_uri()))
    with pytest.raises(SiteloreError, match="elsewhere"):
        scan(f"{web.url}/a.cdxj")


def test_a_wacz_is_surveyed_by_its_own_index(web, tmp_path, expected):
    entries = write_archive(tmp_path / "data.warc.gz", CAPTURES)
    with zipfile.ZipFile(tmp_path / "a.wacz", "w") as bundle:
        bundle.write(tmp_path / "data.warc.gz", "archive/data.warc.gz")
        bundle.writestr("indexes/index.cdx.gz", gzip.compress(cdxj(entries[:-3], "data.warc.gz")))
    assert list(gist(scan(f"{web.url}/a.wacz", survey=True)))[1:] == expected[1:]
    assert [scan(tmp_path / "a.wacz", survey=survey)[0].pages for survey in (True, False)] == [148, 151]


ROWS = [
    {
        "url": "https://a.example/",
        "text": "Окна <b>\nНаш адрес: г. Тула, ул. Ленина, д. 5",
        "date": "2024-02-03T10:00:00Z",
    },
    {
        "url": "https://b.example/",
        "html": "<html><footer>г. Омск, ул. Мира, д. 7</footer>",
        "date": "2024-02-03",
    },
]


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz", "a.parquet", "a.wet"])
def test_texts_and_tables_of_pages_are_pages(tmp_path, name):
    lines = "\n".join(map(json.dumps, ROWS)).encode()
    (path := tmp_path / name).write_bytes(gzip.compress(lines) if name.endswith(".gz") else lines)
    if name.endswith(".parquet"):
        pq.write_table(
            pa.Table.from_pylist([dict.fromkeys(("url", "text", "html")) | row for row in ROWS]), path
        )
    elif name.endswith(".wet"):
        texts = [ROWS[0]["text"].encode(), "Окна\nНаш адрес: г. Омск, ул. Мира, д. 7".encode()]
        head = (
            "WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: {}\r\nWARC-Date: 2024-02-03T10:00:00Z\r\n"
        )
        head += "Content-Type: text/plain\r\nContent-Length: {}\r\n\r\n"
        pairs = zip(ROWS, texts, strict=True)
        path.write_bytes(b"".join(head.format(r["url"], len(t)).encode() + t + b"\r\n\r\n" for r, t in pairs))
    found = [(p.site, p.places[0].name, p.captured, p.outcome) for p in scan(path)]
    assert found == [("a.example", "Тула", "2024-02-03", None), ("b.example", "Омск", "2024-02-03", None)]


@pytest.mark.parametrize(
    "form",
    ["# an export\n{}\n{}\n", "[\n{},\n{}\n]\n", "{}\r{}\r", '{{"url": "https://c.example/"}}\n{}\n{}'],
)
def test_an_untidy_table_of_pages_is_not_taken_for_a_list(tmp_path, form):
    (path := tmp_path / "a.jsonl").write_text(form.format(*map(json.dumps, ROWS)), newline="")
    assert not sort_inputs([str(path)]).urls
    assert [profile.places[0].name for profile in scan(path)] == ["Тула", "Омск"]


def test_the_library_tells_of_a_damaged_row(tmp_path, caplog):
    (path := tmp_path / "a.jsonl").write_text(json.dumps(ROWS[0]) + '\n{"url": "https://b.ex')
    assert len(scan(path)) == 1
    assert "a.jsonl#2" in caplog.text


def test_a_revisit_says_that_the_page_was_unchanged_on_its_date(tmp_path):
    (_, home), (_, contacts) = site("a.example", "Тула", pages=0)
    revisit = contacts.replace(b"response", b"revisit")
    later = [each.replace(b"Date: 2026", b"Date: 2028") for each in (home, revisit)]
    for order in (1, -1):
        [profile] = scan(write(tmp_path / "a.warc", [home, contacts, *later][::order]))
        assert (profile.dated, profile.places[0].evidence[0].date) == ({}, "2028-05-01")


@pytest.mark.parametrize("form", ["a.warc.gz", "a.warc", "folder"])
def test_an_empty_page_is_read_with_its_scripts(tmp_path, cluster, form):
    shell = '<html><title>Окна</title><div id="root"></div><script src="/shop/js/app.js?v=2"></script>'
    script = (
        'h("footer",{children:"Наш адрес: г. Тула, ул. Ленина, д. 5"})'
        + "".join(map(noise, range(99))).replace("<!--", "/*").replace("-->", "*/") * 2
    )
    js = record("https://a.example/shop/js/app.js", script, header="Content-Type: text/javascript")
    if form == "folder":
        (tmp_path / "a.example" / "js").mkdir(parents=True)
        (tmp_path / "a.example" / "index.html").write_text(shell, "utf-8")
        (tmp_path / "a.example" / "js" / "app.js").write_text(script, "utf-8")
    else:
        data = js + record("https://a.example/", shell)
        (tmp_path / form).write_bytes(gzip.compress(data) if form.endswith(".gz") else data)
    [profile] = scan(name := str(tmp_path / form.replace("folder", "a.example")))
    assert ([place.name for place in profile.places], profile.pages) == (["Тула"], 1)
    cluster.scan(name)
    assert cluster.profiles() == [profile]


@pytest.mark.parametrize(("host", "places"), [("static.a.example", ["Тула"]), ("static.b.example", [])])
def test_scripts_on_a_subdomain_are_the_sites_own(tmp_path, cluster, host, places):
    script = 'h("footer",{children:"Наш адрес: г. Тула, ул. Ленина, д. 5"})'
    shell = f'<html><title>Окна</title><div id="root"></div><script src="//{host}/app.js"></script>'
    js = record(f"https://{host}/app.js", script, header="Content-Type: text/javascript")
    (archive := tmp_path / "a.warc.gz").write_bytes(gzip.compress(js + record("https://a.example/", shell)))
    [profile] = scan(archive)
    assert [place.name for place in profile.places] == places
    cluster.scan(str(archive))
    assert cluster.profiles() == [profile]


@pytest.mark.parametrize("survey", [False, True])
def test_an_export_with_one_row_a_page(tmp_path, survey):
    scan(write(tmp_path / "a.warc", RECORDS), db=tmp_path / "a.db", host="s1.example", survey=survey)
    with Store(tmp_path / "a.db") as store, (tmp_path / "a.parquet").open("wb") as out:
        write_pages(store, store.profiles(), "parquet", out)
    rows = {row["url"]: row for row in pq.read_table(tmp_path / "a.parquet").to_pylist()}
    assert (len(rows), {row["city"] for row in rows.values()}) == (151, {"Казань"})
    assert rows["https://s1.example/p9"]["text"] == (None if survey else "Подоконник артикул9")


@pytest.mark.parametrize(("seconds", "sites"), [(0, ["s0.example"]), (600, ["old.example", "s0.example"])])
def test_a_quick_refresh_header_is_a_redirect(tmp_path, seconds, sites):
    header = f"Content-Type: text/html\r\nRefresh: {seconds}; url=https://s0.example/"
    records = [
        record("https://old.example/", "<p>Moved", header=header),
        record("https://s0.example/", "<p>Окна"),
    ]
    assert [profile.site for profile in scan(write(tmp_path / "a.warc", records))] == sites
