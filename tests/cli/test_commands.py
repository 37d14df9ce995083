import json
import sqlite3
from contextlib import closing

import pytest

from sitelore import SiteloreError, Store, read
from tests.sites import page

SITE = "okna-volga.example"


def test_show_takes_any_url_of_the_site(cli, db):
    assert "Ново-Садовая" in cli("show", f"https://WWW.{SITE}/prices?a=1")
    assert json.loads(cli("show", SITE, "--format=jsonl"))["places"][0]["name"] == "Самара"


def test_forget_takes_one_site(cli, db):
    before = cli("export").splitlines()
    cli("forget", SITE)
    assert cli("export").splitlines() == [line for line in before if json.loads(line)["site"] != SITE]


def test_forget_takes_a_site_that_a_killed_scan_left_unjudged(cli, tmp_path):
    with Store(tmp_path / "sitelore.db") as store:
        store.add([read(page("Окна"))])
    cli("forget", "firm.example")
    assert cli("export") == ""


@pytest.mark.parametrize("command", ["show", "forget", "tags"])
def test_an_unknown_site_is_named(cli, db, command):
    with pytest.raises(SiteloreError, match=r"other\.example: no such site"):
        cli(command, "other.example")


@pytest.mark.parametrize(
    "command", ["show a", "forget a", "tags a", "search a", "export", "report", "visits"]
)
def test_a_command_that_reads_makes_no_store(cli, tmp_path, command):
    with pytest.raises(SiteloreError, match="no such store"):
        cli(*command.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["scan a.html", "visits a.html", "show a", "forget a", "export"])
@pytest.mark.parametrize(
    ("change", "cause"), [("application_id = 7", "another program's"), ("user_version = 99", "upgrade")]
)
def test_a_foreign_or_newer_store_is_left_as_it_is(cli, db, tmp_path, command, change, cause):
    (tmp_path / "a.html").write_text("<p>a", "utf-8")
    with closing(sqlite3.connect(db)) as connection:
        connection.execute(f"PRAGMA {change}")
    before = db.read_bytes()
    with pytest.raises(SiteloreError, match=cause):
        cli(*command.split())
    assert db.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("notes.txt", "no column of it holds sites"),
        ("a.html --db folder/a.db", "cannot be opened"),
        ("a.html --since yesterday", "not a date"),
        ("a.html -o out.csv", "needs one list"),
    ],
)
def test_scan_names_what_is_wrong(cli, tmp_path, arguments, cause):
    (tmp_path / "a.html").write_text("<p>a", "utf-8")
    (tmp_path / "notes.txt").write_text("some words", "utf-8")
    with pytest.raises(SiteloreError, match=cause):
        cli("scan", *arguments.split())


def test_addresses_reads_a_page_as_a_browser_shows_it(cli, tmp_path):
    html = "<html><p>г.&nbsp;<b>Самара</b>, ул.&nbsp;<span class=street>Садовая</span>, д.&nbsp;5"
    (tmp_path / "a.html").write_text(html, "utf-16")
    found = json.loads(cli("addresses", "a.html", "--format=jsonl"))
    assert (found["city"], found["street"], found["house"]) == ("Самара", "Садовая", "5")
