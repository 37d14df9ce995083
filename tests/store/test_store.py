import shutil
import sqlite3

import pytest
from msgspec.structs import replace

from sitelore import SiteloreError, Store, read
from sitelore.model.page import Redirect
from sitelore.model.profile import Correction
from sitelore.store import database, visits
from tests.sites import FILLER, page

SAMARA = "<footer>г. Самара, ул. Ленина, д. 5</footer>"
OMSK = "<footer>г. Омск, ул. Мира, д. 7</footer>"


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "lore.db") as store:
        yield store


def add(store, *records):
    store.add(record if isinstance(record, Redirect) else read(record) for record in records)
    store.refresh()


def city(store, site="firm.example"):
    return [place.name for place in store.require(site).places]


def test_a_later_scan_adds_to_a_site(store):
    add(store, page(FILLER))
    assert city(store) == []
    add(store, page(SAMARA, path="contacts"))
    assert (city(store), store.require("https://www.firm.example/x").pages) == (["Самара"], 2)


@pytest.mark.parametrize("order", [1, -1])
def test_the_newer_capture_wins_in_either_order(store, order):
    for capture in [page(SAMARA, captured=1), page(OMSK, path="index.html", captured=2)][::order]:
        add(store, capture)
    assert (city(store), store.require("firm.example").pages) == (["Омск"], 1)


def test_scanning_twice_changes_nothing(store):
    add(store, page(SAMARA))
    before = list(store._db.iterdump())
    add(store, page(SAMARA))
    assert list(store._db.iterdump()) == before


def test_text_and_facts_read_back(store):
    add(store, page(SAMARA))
    [stored], original = store.readings("firm.example"), read(page(SAMARA))
    assert (stored.facts, stored.text) == (replace(original.facts, digest=0, origin=""), original.text)


def test_a_redirect_makes_an_alias_unless_it_leads_to_a_parking_page(store):
    add(store, page(SAMARA), page("", "This domain is for sale", host="parking.example"))
    add(store, Redirect("http://old.example/", "https://firm.example/"))
    add(store, Redirect("http://gone.example/", "https://parking.example/"))
    add(store, Redirect("http://blog.example/post", "https://firm.example/"))
    assert store.require("old.example").aliases == ["old.example"]
    assert store.profile("gone.example") is None


def test_a_correction_survives_rescans_and_can_be_undone(store):
    add(store, page(SAMARA, captured=1))
    store.correct("firm.example", Correction(524901))
    add(store, page(OMSK, captured=2))
    assert city(store) == ["Москва"]
    assert store.correct("firm.example", None).places[0].name == "Омск"


def test_forget_leaves_no_trace(store):
    add(store, page(SAMARA), page(OMSK, host="other.example"))
    store.forget("firm.example")
    assert [profile.site for profile in store.profiles()] == ["other.example"]
    assert "firm.example" not in "".join(store._db.iterdump())


def test_forgetting_an_alias_spares_its_site(store):
    add(store, page(SAMARA), Redirect("http://old.example/", "https://firm.example/"))
    assert store.forget("old.example") == "old.example"
    assert (store.profile("old.example"), store.require("firm.example").aliases) == (None, [])


def test_a_verdict_on_outdated_pages_is_not_kept(store):
    store.add([read(page(SAMARA, captured=1))])

    def overtaken(batches):
        verdicts = store.judge(next(batches))
        with Store(store.path) as other:
            add(other, page(OMSK, captured=2))
        yield verdicts

    store.refresh(overtaken)
    assert city(store) == ["Омск"]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("CREATE TABLE notes (x)", "not a sitelore store"),
        (f"PRAGMA application_id = {int.from_bytes(b'LORE')}; PRAGMA user_version = 99", "upgrade"),
    ],
)
def test_other_databases_are_refused_and_left_alone(tmp_path, sql, message):
    path = tmp_path / "other.db"
    sqlite3.connect(path).executescript(sql).connection.close()
    before = path.read_bytes()
    with pytest.raises(SiteloreError, match=message):
        Store(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("notes " * 100)
    with pytest.raises(SiteloreError, match="txt: cannot be opened"):
        Store(tmp_path / "a.txt")


def test_a_migration_keeps_the_data_and_is_all_or_nothing(store, tmp_path, monkeypatch):
    add(store, page(SAMARA))
    migrations = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(database, "MIGRATIONS", migrations)
    script = migrations / f"{len(list(migrations.iterdir())) + 1:04}" / "note.sql"
    script.parent.mkdir()
    script.write_text("ALTER TABLE pages ADD COLUMN note TEXT;\nnonsense;\n")
    with pytest.raises(SiteloreError):
        Store(store.path)
    script.write_text("ALTER TABLE pages ADD COLUMN note TEXT;\n")
    with Store(store.path) as upgraded:
        assert upgraded._db.execute("SELECT note FROM pages").fetchall() == [(None,)]
        assert city(upgraded) == ["Самара"]


def test_a_full_disk_is_one_line_and_loses_nothing(tmp_path):
    with pytest.raises(SiteloreError, match="full"), Store(tmp_path / "lore.db") as store:
        add(store, page(SAMARA))
        store._db.execute("PRAGMA max_page_count = 1")
        add(store, *(page(f"{OMSK}{FILLER}", host=f"s{n}.example") for n in range(50)))
    with Store(tmp_path / "lore.db") as store:
        assert city(store) == ["Самара"]


def test_a_new_baseline_reaches_the_site_that_a_visited_host_redirects_to(store, monkeypatch):
    add(store, page(SAMARA), Redirect("https://old.example/", "https://firm.example/"))
    monkeypatch.setattr(visits, "update_baseline", lambda _: True)
    monkeypatch.setattr(visits, "sites", lambda _: ["old.example"])
    store.update_baseline()
    stale = {site for (site,) in store._db.execute("SELECT site FROM stale")}
    assert stale == {"old.example", "firm.example"}
