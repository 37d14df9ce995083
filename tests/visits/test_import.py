import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from sitelore.cli.app import build_app
from sitelore.engine.scan import scan_into
from sitelore.engine.visits import import_visits
from sitelore.model.profile import Profile, SitePlace
from sitelore.model.visits import Rule, VisitFile
from sitelore.places import gazetteer
from sitelore.store import Store, profiles, visits
from tests.visits.samples import KAZAN, SAMARA, log

PAGE = "<title>Окна</title><footer>Наш адрес: г. {}, ул. Ленина, д. 5</footer>"


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "lore.db") as store:
        yield store


@pytest.fixture
def connection(store):
    with closing(sqlite3.connect(store.path)) as connection:
        yield connection


@pytest.fixture
def add(store, save, geo_db):
    def add(*texts, site="a.example", into=store, say=lambda _: None):
        files = [save(text, f"{n}.log") for n, text in enumerate(texts)]
        return import_visits(into, files, Rule(), geo_db=geo_db, site=site, say=say)

    return add


@pytest.fixture
def scan(tmp_path):
    def scan(store, site, city):
        (tmp_path / "sites" / site).mkdir(parents=True, exist_ok=True)
        (tmp_path / "sites" / site / "index.html").write_text(PAGE.format(city), "utf-8")
        scan_into(store, [str(tmp_path / "sites")])

    return scan


def test_logs_again_grown_or_rotated_count_nobody_twice(add):
    (whole,) = add(log(), site="b.example").profiles
    add(log(days=range(1, 6), people=range(25)))
    (pieces,) = add(log(people=range(10, 40)), log(people=range(20)), log(people=range(20))).profiles
    assert pieces.audience == whole.audience
    assert whole.audience.visitors == pytest.approx(400, rel=0.05)
    assert (whole.scope, whole.places[0].name, whole.places[0].method) == ("local", "Самара", "visits")


def test_another_ip_database_counts_nobody_twice(add, store, save, write_database):
    kazan = {"city": {"names": {"en": "Kazan"}}, "location": {"latitude": 55.79, "longitude": 49.12}}
    newer = write_database({"5.1.0.0/16": kazan})

    def again(text):
        return import_visits(store, [save(text)], Rule(), geo_db=newer, site="a.example").profiles[0].audience

    visitors = add(log()).profiles[0].audience.visitors
    assert again(log(people=range(20))).visitors == pytest.approx(visitors, rel=0.05)
    whole = again(log())
    assert (whole.visitors, [bar.share for bar in whole.histogram]) == (visitors, [1])
    assert whole.place.name == "Казань"


def test_tables_that_split_a_day_are_warned_of(add):
    said = []
    desktop, mobile = (f"date,city,users\n2026-05-01,Samara,{count}\n" for count in (50, 70))
    add(desktop, desktop, say=said.append)
    assert not any("not the sums" in line for line in said)
    assert add(mobile, say=said.append).profiles[0].audience.visitors == 70
    assert "not the sums" in said[-1]


def test_a_table_and_a_log_of_one_day_do_not_add_up(add):
    table = "date,city,users\n2026-05-01,Samara,50\n"
    assert add(table, log(days=[1]), table).profiles[0].audience.visitors == 50


def totals(city, period=""):
    return f"# {period}\ncity,users\n{city},900\n"


@pytest.mark.parametrize(
    ("texts", "city", "weak", "last_note"),
    [
        ([totals("Omsk"), totals("Kazan")], "Казань", True, "replaces the earlier table"),
        ([log(), totals("Kazan")], "Казань", True, "stored"),
        ([totals("Kazan"), log()], "Самара", False, "stored"),
        ([log(), totals("Kazan", "20260101-20261231")], "Казань", False, "2026-01-01 to 2026-12-31"),
        ([log(), totals("Kazan", "20260101-20260515")], "Самара", False, "does not use it"),
        (
            [totals("Omsk", "20260101-20260131"), totals("Kazan", "20250101-20251231")],
            "Омск",
            False,
            "not use",
        ),
    ],
    ids=range(6),
)
def test_the_newest_visits_decide(add, texts, city, weak, last_note):
    said = []
    audience = add(*texts, say=said.append).profiles[0].audience
    assert (audience.place.name, audience.weak, len(audience.histogram)) == (city, weak, 1)
    assert last_note in said[-1]


def test_an_audience_as_of_a_day(add, connection):
    add(log())
    assert max(visits.load_audience(connection, "a.example", until="2026-05-03").winners) == "2026-05-03"
    assert visits.load_audience(connection, "a.example", until="2026-04-30") is None


def test_a_table_without_dates_says_nothing_of_the_past(add, connection):
    add(log(), totals("Kazan"))
    assert visits.load_audience(connection, "a.example", until="2026-05-20").place.name == "Самара"
    assert visits.load_audience(connection, "a.example", until="2999-01-01").place.name == "Казань"


def test_no_address_is_stored(add, connection):
    add(log(days=[1], people=[6]))
    assert len(connection.execute("SELECT places FROM visit_days").fetchone()[0]) == 10  # id and mark
    assert "5.1.0.7" not in "".join(connection.iterdump())


def test_sites_that_were_named_after_addresses_can_be_cleared(connection):
    names = ["5.1.0.1,", "unknown,5.1.0.2,", "a.example", "vk.com/a"]
    visits.add(connection, VisitFile(counts={(name, "2026-05-01"): {SAMARA: 1} for name in names}), Rule())
    assert visits.forget_misnamed(connection) == names[:2]
    assert "5.1.0." not in "".join(connection.iterdump())
    assert visits.sites(connection) == names[2:]


def test_a_refused_file_leaves_nothing_and_stops_no_other(add, store, connection):
    imported = add(log(days=[1]) + "broken\n" * 99, log(days=[2]))
    assert len(imported.refused) == 1
    assert list(imported.profiles[0].audience.winners) == ["2026-05-02"]
    store.forget("a.example")
    assert not list(visits.sites(connection))


def test_the_order_of_scan_and_visits_does_not_matter(add, scan, store, tmp_path):
    scan(store, "a.example", "Самара")
    add(log())
    with Store(tmp_path / "other.db") as other:
        add(log(), into=other)
        scan(other, "a.example", "Самара")
        assert other.profile("a.example") == store.profile("a.example")
    assert store.profile("a.example").places[0].method == "both"


def test_report(add, scan, store):
    scan(store, "a.example", "Самара")
    scan(store, "b.example", "Казань")
    for site, text in ("a", log()), ("c", log()), ("d", log(people=[1])):
        add(text, site=f"{site}.example")
    report = store.report()
    assert [line.sites for line in report.methods] == [1, 1, 1, 0, 2, 2, 3, 1]
    assert [(line.region, line.sites, line.pages) for line in report.regions] == [
        ("RU-SAM", 2, 1),
        ("RU-TA", 1, 1),
    ]


def test_a_multi_region_site_counts_once_and_in_each_of_its_regions(store, connection):
    places = [SitePlace.of(gazetteer.place(city), 0.9, []) for city in (KAZAN, SAMARA)]
    places[1].method = "both"
    with connection:
        profiles.save(connection, Profile(site="a.example", scope="multi", places=places, pages=5))
    report = store.report()
    assert (report.sites, report.methods[2].sites, report.methods[2].pages) == (1, 1, 5)
    lines = [(line.region, line.sites, line.multi_region_sites) for line in report.regions]
    assert lines == [("multi-region", 1, 0), ("RU-SAM", 0, 1), ("RU-TA", 0, 1)]


def test_the_commands(save, geo_db, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(
            build_app(["visits", "report"]), [*arguments, "--db", str(tmp_path / "a.db")]
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    drawn = run("visits", str(save(log())), "--site", "a.example", "--geo-db", str(geo_db))
    assert all(part in drawn for part in ("Самара", "Normalised", "2026-05-01 to 2026-05-10"))
    assert "RU-SAM" in run("report")
    assert "under 100" in json.loads(run("visits", "--rule", "paper", "--format", "jsonl"))["reason"]
    baseline = save("region,users\nRU-SAM,9\nRU-MOW,1\n")
    assert "baseline: own" in run("visits", "--baseline", str(baseline))


@pytest.mark.parametrize("how", [subprocess.Popen.kill, lambda process: process.send_signal(signal.SIGINT)])
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_an_import_that_is_stopped_keeps_what_it_reported(add, save, store, geo_db, how):
    files = [save(log(days=[1]), "first"), *[save(log(days=range(2, 30), people=range(200)), "next")] * 500]
    options = ["--db", store.path, "--geo-db", geo_db, "--site", "a.example"]
    with subprocess.Popen(
        [sys.executable, "-m", "sitelore", "visits", *files, *options], stderr=subprocess.PIPE
    ) as run:
        assert b"first: stored" in run.stderr.readline()
        how(run)
        assert b"Traceback" not in run.stderr.read()
    store.refresh()
    assert "2026-05-01" in store.profile("a.example").audience.winners
    texts = [path.read_text() for path in files[:2]]
    assert add(*texts).profiles[0].audience == add(*texts, site="b.example").profiles[0].audience
