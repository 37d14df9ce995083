"""Sites that die or change hands, and inputs that are moved, deleted or replaced between scans."""

import json
import os
import shutil
from datetime import date

import pytest

from sitelore import SiteloreError, Store, scan
from sitelore.engine.scan import scan_into
from sitelore.export.rows import profile_row
from sitelore.model.outcome import Cause, Outcome
from sitelore.model.page import Gone, Redirect
from sitelore.store.rows import Home
from tests.cluster import crawls
from tests.history.firms import KAZAN, SAMARA, add, at, cities, contacts, crawl, home
from tests.sites import FILLER, page

HOME = "https://firm.example/"


def article(date):
    return page(f"<h1>Акция</h1><p>{FILLER}", "Весенний Марафон", "news", captured=at(date))


def kinds(store, site="firm.example"):
    return [change.kind for change in store.changes(site, 0)]


def test_the_answer_of_a_dead_site_has_its_date_and_no_stray_name(store):
    add(store, *crawl("2015-03-01", SAMARA), article("2015-03-01"))
    profile = add(store, Gone(HOME, at("2020-03-01")))
    assert (cities(profile), profile.organisation.name) == (["Самара"], None)
    assert profile_row(profile)["place_as_of"] == profile.dated["organisation.phones"] == "2015-03-01"
    assert all(text.is_earlier for text in store.feed.texts("firm.example"))


def test_the_answer_of_a_site_that_could_not_be_fetched_has_its_date(store):
    add(store, *crawl("2015-03-01", SAMARA))
    store.fetches.add_outcome("firm.example", Outcome(Cause.TIMEOUT), at("2020-03-01"))
    assert store.require("firm.example", at("2021-01-01")).dated["places"] == "2015-03-01"
    assert store.require("firm.example", at("2016-01-01")).dated == {}


def test_a_site_may_die_on_the_day_of_its_last_fetch(store):
    fetched = at("2025-03-01")
    add(store, *crawl("2025-03-01", SAMARA), Home("firm.example", fetched, opens_look=True))
    store.fetches.add_outcome("firm.example", Outcome(Cause.HTTP_STATUS, "404"), fetched + 3600)
    add(store, Gone(HOME, fetched + 3600))
    assert kinds(store) == ["new", "died"]


def test_a_look_without_the_home_page_keeps_the_name(store):
    profile = add(store, *crawl("2015-03-01", SAMARA), article("2020-03-01"))
    assert (profile.organisation.name, profile.dated["organisation.name"]) == ("Волга", "2015-03-01")


@pytest.mark.parametrize(
    "between",
    [article("2020-03-01"), page("Ждите", "Технические работы", captured=at("2020-03-01"))],
)
def test_a_stray_title_is_no_renaming(store, between):
    add(store, *crawl("2015-03-01", SAMARA), between, *crawl("2025-03-01", SAMARA))
    assert kinds(store) == ["new"]


def test_a_nameless_site_is_not_named_after_an_inner_page(store):
    nameless = page(FILLER, captured=at("2015-03-01")), contacts("2015-03-01", SAMARA)
    assert add(store, *nameless, article("2020-03-01")).organisation.name is None


def test_a_crawl_of_a_branch_page_alone_is_no_move(store):
    first = add(store, *crawl("2015-03-01", f"{SAMARA}</p><p>Филиал: {KAZAN}"))
    assert cities(first) == ["Самара", "Казань"]
    add(store, contacts("2020-03-01", KAZAN, "kazan"), *crawl("2025-03-01", SAMARA))
    assert "moved" not in kinds(store)


@pytest.mark.parametrize(("owner", "places"), [("Волга", ["Самара"]), ("Кама", [])])
def test_the_last_owner_does_not_answer_for_a_new_one(store, owner, places):
    old = home("2015-03-01"), contacts("2015-03-01", f"ООО «Волга», {SAMARA}")
    profile = add(store, *old, home("2025-03-01", "kontakty", owner))
    assert (cities(profile), bool(profile.organisation.phones)) == (places, bool(places))


def test_an_alias_of_an_unknown_site_says_where_it_leads(store):
    add(store, *crawl("2015-03-01", SAMARA), Redirect(HOME, "https://new.example/", at("2020-03-01")))
    with pytest.raises(SiteloreError, match=r"leads to new\.example"):
        store.require("firm.example")


def test_a_host_that_is_deleted_from_a_mirror_is_gone_until_it_is_back(tmp_path):
    mirror, db = tmp_path / "mirror", tmp_path / "a.db"
    for host in ("a.example", "b.example"):
        (mirror / host).mkdir(parents=True)
        (mirror / host / "index.html").write_bytes(contacts("2024-01-01", SAMARA).html)
        os.utime(mirror / host / "index.html", (at("2024-01-01"),) * 2)

    def sites_after(*inputs, **options):
        scan(*inputs, db=db, **options)
        with Store(db) as store:
            return [site[0] for site in store.sites()], kinds(store, "b.example")

    assert sites_after(mirror) == (["a", "b"], ["new"])
    shutil.move(mirror / "b.example", tmp_path)
    assert sites_after(mirror / "a.example") == sites_after(mirror, host="a.example") == (["a", "b"], ["new"])
    assert sites_after(mirror) == sites_after(mirror) == (["a"], ["new", "died"])
    shutil.move(tmp_path / "b.example", mirror)
    assert sites_after(mirror) == sites_after(mirror) == (["a", "b"], ["new", "died", "new"])


def test_a_folder_that_is_refilled_with_each_batch_loses_no_site(tmp_path):
    for host in ("a.example", "b.example", "c.example"):
        (tmp_path / "batch" / host).mkdir(parents=True)
        (tmp_path / "batch" / host / "index.html").write_bytes(contacts("2024-01-01", SAMARA).html)
        scan(tmp_path / "batch", db=tmp_path / "a.db")
        shutil.rmtree(tmp_path / "batch")
    with Store(tmp_path / "a.db") as store:
        assert len(list(store.sites())) == 3


def test_an_archive_that_was_moved_is_read_where_it_is_now(tmp_path):
    old, db = crawls.write(tmp_path / "old.warc", crawls.firms(1, pages=30)), tmp_path / "a.db"
    scan(old, db=db, location_only=True)
    new = shutil.move(old, tmp_path / "new.warc")
    assert scan(new, db=db, survey=True) == scan(new, survey=True)


def test_a_dead_site_is_not_counted(tmp_path):
    gone = crawls.record("https://f0.example/", day=9, status="404 No")
    archive = crawls.write(tmp_path / "a.warc", [*crawls.firms(2, pages=1), gone])
    with Store(tmp_path / "a.db") as store:
        assert scan_into(store, [archive]).sites == len(list(store.sites())) == 1


def test_a_newer_table_of_undated_texts_wins_and_is_not_audited(tmp_path):
    for address, written, city in (SAMARA, "2020-01-01", "Самара"), (KAZAN, "2025-01-01", "Казань"):
        row = {"url": HOME + written, "text": f"Контакты\nНаш адрес: {address}\n{FILLER}"}
        (table := tmp_path / "pages.jsonl").write_text(json.dumps(row))
        os.utime(table, (at(written),) * 2)
        [profile] = scan(table, db=tmp_path / "a.db")
        assert (cities(profile), profile.findings) == ([city], [])


def test_the_library_takes_what_a_program_is_likely_to_give(store, tmp_path):
    archive = crawls.write(tmp_path / "a.warc", crawls.firms(1))
    assert scan(archive, db=":memory:", host=None, since=date(2026, 1, 1)) == scan(archive) != []
    add(store, *crawl("2015-03-01", SAMARA))
    assert kinds(store, "https://www.firm.example/") == ["new"]
    with pytest.raises(SiteloreError, match="Unix time"):
        store.profile("firm.example", "2020-01-01")
