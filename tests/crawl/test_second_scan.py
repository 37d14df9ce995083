from dataclasses import replace
from datetime import timedelta

import pytest

from sitelore import scan
from sitelore.engine.audit import audit_inputs
from sitelore.engine.live import scan_sites
from sitelore.search import Index
from tests.crawl.pages import TOMSK, contacts, home, site
from tests.crawl.server import hang, redirect, reply


@pytest.fixture
def rescan(web, store):
    def rescan(pages, **settings):
        web.pages = pages
        scan_sites(store, ["a.example"], replace(web.settings, **settings), max_age=timedelta(0))
        return store.profile("a.example")

    return rescan


def cities(profile):
    return [place.name for place in profile.places]


@pytest.mark.parametrize("old_page", [reply(status=404), redirect("/kontakty"), contacts()])
def test_a_firm_moves_and_its_contact_page_changes_its_url(rescan, store, old_page):
    rescan(site())
    moved = {"a.example/": home({"/kontakty": "Контакты"}), "a.example/kontakty": contacts(TOMSK)}
    profile = rescan(moved | {"a.example/contacts": old_page})
    assert (cities(profile), profile.organisation.phones) == (["Томск"], ["+73822201122"])
    assert [change.kind for change in store.latest_changes("a.example")] == ["moved", "new phone"]
    assert [cities(past) for past in store.history("a.example")] == [["Самара"], ["Томск"]]


@pytest.mark.parametrize("answer", [reply(status=404), reply(status=410), redirect("/"), home()])
def test_a_contact_page_that_is_gone_says_nothing_though_no_link_leads_there(rescan, answer):
    rescan(site())
    assert rescan({"a.example/": home(), "a.example/contacts": answer}).places == []


@pytest.mark.parametrize(
    ("answer", "detail"), [(reply(status=503), "503"), (reply(status=429), "429"), (hang, "timeout")]
)
def test_a_partial_fetch_is_named_and_tried_again(web, store, answer, detail):
    settings = replace(web.settings, timeout=0.5)
    web.pages = site() | {"a.example/contacts": answer}
    scan_sites(store, ["a.example"], settings)
    profile = store.profile("a.example")
    assert profile.reason == str(profile.outcome) == f"partly fetched: {detail} on /contacts"
    audit = audit_inputs(["a.example"], store.path, settings)
    assert "no-address" not in [
        finding.code for each in (profile, *audit.profiles) for finding in each.findings
    ]
    assert "partly fetched" in audit.remarks[0]
    web.pages = site()
    scan_sites(store, ["a.example"], settings)
    assert (cities(profile := store.profile("a.example")), str(profile.outcome)) == (["Самара"], "fetched")


def test_after_a_partial_fetch_the_earlier_answer_stands_with_its_date(rescan):
    rescan(site())
    profile = rescan(site() | {"a.example/contacts": reply(status=503)})
    assert (cities(profile), "places" in profile.dated, "cut short" in profile.notes[-1]) == (
        ["Самара"],
        True,
        True,
    )


def test_an_error_on_robots_txt_is_no_ban(rescan):
    outcome = rescan(site() | {"a.example/robots.txt": reply(status=502)}).outcome
    assert (str(outcome), outcome.may_pass) == ("HTTP status: 502 on /robots.txt", True)


def test_location_only_keeps_the_text_of_an_unchanged_site(rescan, store):
    keywords = rescan(site()).keywords
    assert rescan(site(), location_only=True).keywords == keywords
    with Index(store) as index:
        assert index.search("покупателей").hits


def test_a_site_starts_to_redirect_and_stops(rescan, store):
    rescan(site())
    assert cities(rescan({"a.example/": redirect("//b.example/")} | site("b.example", TOMSK))) == ["Томск"]
    assert [(p.site, cities(p)) for p in store.profiles()] == [("a.example", []), ("b.example", ["Томск"])]
    assert cities(rescan(site())) == ["Самара"]
    assert store.require("b.example").aliases == []


def test_a_domain_that_is_gone_has_died(rescan, store):
    rescan(site())
    rescan({})
    assert list(map(str, store.latest_changes("a.example"))) == ["died: no such host"]


@pytest.mark.parametrize(("alive", "changes"), [("", []), ("d", ["died: no such host"])])
def test_a_run_in_which_no_name_is_found_buries_nobody(web, store, alive, changes):
    for letters in ("abcd", alive):
        web.pages = {url: page for letter in letters for url, page in site(f"{letter}.example").items()}
        scan_sites(store, [f"{letter}.example" for letter in "abcd"], web.settings, max_age=timedelta(0))
    assert list(map(str, store.latest_changes("a.example"))) == changes
    assert store.profile("a.example").outcome.cause == ("no such host" if alive else "no connection")


def test_a_fetch_of_last_quarter_is_made_again_by_default(web, store):
    web.pages = site()
    scan("a.example", db=store.path, crawling=web.settings)
    store._db.execute("UPDATE fetches SET fetched = fetched - 90 * 24 * 3600")
    web.pages = site(address=TOMSK)
    assert cities(*scan("a.example", db=store.path, crawling=web.settings)) == ["Томск"]
