import csv
import json

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from sitelore import Store
from sitelore.cli.app import build_app
from sitelore.model.dates import DAY
from sitelore.model.page import Gone, Redirect
from sitelore.model.profile import Correction
from sitelore.sources.tables import read_rows
from tests.history.firms import KAZAN, OMSK, SAMARA, add, at, cities, crawl, home
from tests.sites import FILLER, page


@pytest.fixture
def cli(store, tmp_path, monkeypatch):
    add(store, *crawl("2015-03-01", SAMARA), *crawl("2016-03-01", SAMARA))
    add(store, *crawl("2025-03-01", KAZAN, "kontakty"), *crawl("2025-03-01", OMSK, host="other.example"))
    monkeypatch.chdir(tmp_path)
    app = build_app(["history", "changes", "show", "export"])
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def lines(text):
    return list(map(json.loads, text.splitlines()))


def test_history_has_a_profile_for_each_period(cli):
    periods = [
        (p["places"][0]["name"], p["period"]) for p in lines(cli("history", "firm.example", "--format=jsonl"))
    ]
    assert [(city, period["since"], period["until"], period["looks"]) for city, period in periods] == [
        ("Самара", "2015-03-01", "2016-03-01", 2),
        ("Казань", "2025-03-01", "2025-03-01", 1),
    ]
    assert "moved: Самара → Казань" in cli("history", "firm.example")
    assert [
        row["city"] for row in csv.DictReader(cli("history", "firm.example", "--format=csv").splitlines())
    ] == ["Самара", "Казань"]


def test_show_and_export_as_of_a_date(cli):
    assert (
        lines(cli("show", "firm.example", "--as-of=2015-03-01", "--format=jsonl"))[0]["places"][0]["name"]
        == "Самара"
    )
    assert [p["site"] for p in lines(cli("export", "--as-of=2020-01-01", "--place=Самара"))] == [
        "firm.example"
    ]
    assert cli("export", "--as-of=2014-01-01") == ""
    assert cli("export", "--as-of=2025-03-01") == cli("export")


def test_changes_in_every_table_format(cli, tmp_path):
    expected = [("firm.example", "moved"), ("firm.example", "new phone"), ("other.example", "new")]
    for name in ("a.csv", "a.xlsx", "a.parquet"):
        cli("changes", "--since=2020-01-01", "-o", name)
        assert [(row[0], row[2]) for row in read_rows(tmp_path / name)] == [("site", "kind"), *expected]
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == lines(
        cli("changes", "--since=2020-01-01", "--format=jsonl")
    )
    assert "Самара → Казань" in cli("changes", "--since=2020-01-01")
    assert cli("changes", "--since=2025-03-02") == ""


@pytest.mark.parametrize(
    ("later", "changes"),
    [
        (crawl("2025-01-01", SAMARA, "kontakty"), []),
        (crawl("2025-01-01", SAMARA.replace("ул. Ново-Садовая, д.", "Ново-Садовая улица,")), []),
        (crawl("2025-01-01", SAMARA.replace("106А", "104-106А")), []),
        ([home("2025-01-01")], []),
        (crawl("2025-01-01", SAMARA.replace("Ново-Садовая", "Мира")), ["moved"]),
        (crawl("2024-01-20", KAZAN), ["moved", "new phone"]),
        (crawl("2025-01-01", SAMARA, name="Кама"), ["renamed"]),
        (crawl("2024-01-20", SAMARA.replace("11-22", "77-88")), ["new phone"]),
        ([Gone("https://firm.example/", at("2025-01-01"))], ["died"]),
        ([page("", "This domain is for sale", captured=at("2025-01-01"))], ["died"]),
        ([Redirect("https://firm.example/", "https://new.example/", at("2025-01-01"))], ["redirected"]),
    ],
)
def test_what_counts_as_a_change(store, later, changes):
    add(store, *crawl("2024-01-01", SAMARA), page(FILLER, path="news", captured=at("2024-01-01")))
    assert store.latest_changes("firm.example") == []
    add(store, *later)
    assert [change.kind for change in store.latest_changes("firm.example")] == changes


def test_a_correction_is_no_move_and_holds_from_its_date(store):
    add(store, *crawl("2015-03-01", SAMARA), *crawl("2025-03-01", SAMARA))
    store.correct("firm.example", Correction(524901, "2020-01-01"))
    assert store.changes("firm.example", at("2016-01-01")) == []
    assert [cities(store.require("firm.example", at(day))) for day in ("2019-01-01", "2021-01-01")] == [
        ["Самара"],
        ["Москва"],
    ]


def quarters(count):
    for quarter in range(count):
        time = at("2015-01-01") + 91 * DAY * quarter
        for site in range(30):
            for path in ("", "contacts", "about"):
                each = page(
                    f"<p>{SAMARA} {FILLER}<!-- {quarter} -->",
                    path,
                    path,
                    host=f"s{site}.example",
                    captured=time,
                )
                yield each


def test_ten_crawls_of_unchanged_sites_take_under_twice_the_space(tmp_path):
    def size(crawls):
        with Store(path := tmp_path / f"{crawls}.db") as store:
            add(store, *quarters(crawls))
        return path.stat().st_size

    assert size(10) - size(0) < 2 * (size(1) - size(0))


def test_judging_takes_no_more_steps_with_a_long_history():
    def steps(crawls):
        with Store(":memory:") as store:
            add(store, *(each for each in quarters(crawls) if "//s0." in each.url))
            count = []
            store._db.set_progress_handler(lambda: count.append(1), 10)
            store.judge([(0, "s0.example")])
        return len(count)

    assert steps(40) < 1.2 * steps(2)
