import os
import shutil
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from sitelore import Store, judge, merge, read, scan
from sitelore.export.tags import head_html
from sitelore.model.dates import DAY
from sitelore.model.page import Gone, Redirect
from sitelore.pipeline import judging
from sitelore.search import Index
from sitelore.store import profiles
from tests.cluster import crawls
from tests.history.firms import KAZAN, OMSK, SAMARA, add, at, cities, contacts, crawl, home
from tests.sites import FILLER, page, profile_of

CONTACTS = "https://firm.example/contacts"


@pytest.mark.parametrize("then", ["2015-03-01", "2024-12-01", "2025-02-27"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_firm_that_moved_is_where_it_is_now(store, then, order):
    looks = [crawl(then, SAMARA), crawl("2025-03-01", KAZAN, "kontakty")]
    for look in looks[::order]:
        profile = add(store, *look)
    assert (profile.scope, cities(profile), profile.dated) == ("local", ["Казань"], {})
    assert ([each.city for each in profile.addresses], profile.organisation.phones) == (
        ["Казань"],
        ["+78432003344"],
    )
    assert "Самар" not in head_html(profile)
    assert profile_of(*looks[0], *looks[1]) == profile


def test_a_crawl_that_took_weeks_is_one_look(store):
    link = '<a href="/kazan">Контакты в Казани</a>'
    homes = home("2025-03-01", words=link), home("2025-04-07", words=link + FILLER)
    profile = add(store, *homes, contacts("2025-03-01", SAMARA), contacts("2025-04-08", KAZAN, "kazan"))
    assert (sorted(cities(profile)), profile.dated) == (["Казань", "Самара"], {})


def test_an_earlier_look_answers_what_the_newest_leaves_open_and_gives_its_date(store):
    profile = add(store, *crawl("2015-03-01", SAMARA), *(home(f"{year}-03-01") for year in range(2016, 2026)))
    assert (cities(profile), profile.captured) == (["Самара"], "2025-03-01")
    assert profile.dated == {
        "places": "2015-03-01",
        "addresses": "2015-03-01",
        "organisation.phones": "2015-03-01",
    }
    assert "2015-03-01" in profile.notes[0]


def test_an_old_address_and_phone_do_not_follow_a_firm_to_another_city(store):
    now = page(
        f"<h1>Окна в Казани</h1><footer>г. Казань</footer>{FILLER}",
        "Окна в Казани",
        captured=at("2025-03-01"),
    )
    profile = add(store, *crawl("2015-03-01", SAMARA), now)
    assert (cities(profile), profile.organisation.phones) == (["Казань"], [])
    assert not any(address.street for address in profile.addresses)


def test_keywords_and_findings_are_those_of_the_newest_look(store):
    old = page("<p>Ремонт велосипедов. Ремонт велосипедов быстро.</p>", path="old", captured=at("2015-03-01"))
    assert "no-title" in [finding.code for finding in add(store, old).findings]
    profile = add(store, home("2025-03-01", words="Пластиковые окна. Ставим пластиковые окна."))
    assert "велосип" not in str(profile.keywords)
    assert "no-title" not in [finding.code for finding in profile.findings]


def test_a_parked_domain_is_not_placed_by_its_past(store):
    parked = page("", "This domain is for sale", captured=at("2025-03-01"))
    assert add(store, *crawl("2015-03-01", SAMARA), parked).reason.startswith("parked")


@pytest.mark.parametrize(
    "answer",
    [{"status": "404 No"}, {"status": "410 No"}, {"status": "301 Moved", "header": "Location: /"}],
    ids=str,
)
def test_a_page_that_is_gone_says_nothing(tmp_path, answer):
    old = crawls.write(tmp_path / "old.warc", [crawls.page("firm.example", "contacts")])
    new = [
        crawls.record("https://firm.example/", f"<p>{FILLER}", 9),
        crawls.record(CONTACTS, day=9, **answer),
    ]
    for inputs in (both := [old, crawls.write(tmp_path / "new.warc", new)], both[::-1]):
        [profile] = scan(inputs)
        assert (profile.places, profile.pages) == ([], 1)


@pytest.mark.parametrize(
    "record",
    [
        crawls.record(f"{CONTACTS}/", day=2, status="404 No"),
        crawls.record(f"{CONTACTS}/index.php", day=2, status="404 No"),
        crawls.record(CONTACTS, day=2, status="301 Moved", header="Location: /contacts/"),
        crawls.record(CONTACTS, day=2, status="503 Busy"),
    ],
)
def test_other_answers_of_the_same_crawl_end_no_page(tmp_path, record):
    [profile] = scan(crawls.write(tmp_path / "a.warc", [crawls.page("firm.example", "contacts"), record]))
    assert cities(profile) == ["Самара"]


def test_a_site_that_starts_to_redirect_and_stops_again(store):
    add(store, *crawl("2024-01-01", SAMARA), *crawl("2024-01-01", KAZAN, host="new.example"))
    with Index(store) as index:
        assert len(index.search("контакты").hits) == 2
        moved = add(store, Redirect("https://firm.example/", "https://new.example/", at("2024-01-09")))
        assert (moved.site, moved.aliases, list(store.sites())) == (
            "new.example",
            ["firm.example"],
            ["new.example"],
        )
        assert [hit.site for hit in index.search("контакты").hits] == ["new.example"]
    assert cities(add(store, *crawl("2024-02-01", OMSK))) == ["Омск"]
    assert store.require("new.example").aliases == []


def test_search_shows_an_earlier_page_only_where_the_newest_look_has_none(store):
    archived = [
        page(f"<p>Подоконники, модель {n}</p>", path=f"p{n}", captured=at("2024-03-01")) for n in range(60)
    ]
    add(store, *crawl("2024-03-01", SAMARA), *archived, *crawl("2025-03-01", KAZAN, "kontakty"))
    with Index(store) as index:
        [old], [new] = index.search("подоконники").hits, index.search("наш адрес").hits
        assert (old.is_earlier, old.date, old.place.name) == (True, "2024-03-01", "Казань")
        assert (new.is_earlier, new.url) == (False, "https://firm.example/kontakty")
        add(store, Gone(CONTACTS, at("2025-03-02")))
        assert index.search("Ново-Садовая").hits == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_location_only_scan_keeps_the_text_of_an_unchanged_page(store, order):
    first, again = (
        home("2025-01-01", words="Пластиковые окна."),
        home("2025-06-01", words="Пластиковые окна.<!-- 7 -->"),
    )
    profile = add(store, *[read(first), read(again, location_only=True)][::order])
    with Index(store) as index:
        assert [hit.is_earlier for hit in index.search("окна").hits] == [False]
    assert (bool(profile.keywords), profile.captured) == (True, "2025-06-01")


def test_forget_takes_the_words_out_of_every_file(store, tmp_path):
    add(store, page("<p>zanzibarquux</p>", "zanzibarquux"), page("<p>другое</p>", host="other.example"))
    with Index(store) as index:
        index.sync()
        store.forget("firm.example")
        files = [file for file in tmp_path.rglob("*") if file.is_file()]
        assert not [
            file for file in files if b"zanzibar" in file.read_bytes() or b"firm.ex" in file.read_bytes()
        ]
        assert [hit.site for hit in index.search("другое").hits] == ["other.example"]


def test_an_upgrade_judges_the_sites_again(store, monkeypatch):
    add(store, *crawl("2025-01-01", SAMARA), *crawl("2025-01-01", OMSK, host="other.example"))
    monkeypatch.setattr(profiles, "JUDGE", "next")
    monkeypatch.setattr(judging, "rank_site", lambda *_: [])
    assert store.require("firm.example").keywords == []
    assert [profile.keywords for profile in store.profiles()] == [[], []]


class TestFolders:
    @pytest.fixture
    def rescan(self, tmp_path):
        def rescan(files, name="firm.example"):
            for file, (each, time) in files.items():
                (path := tmp_path / name / file).parent.mkdir(exist_ok=True)
                path.write_bytes(each.html)
                os.utime(path, (time, time))
            return scan(tmp_path / name, db=tmp_path / "a.db")[0]

        return rescan

    def test_files_of_any_age_are_one_look(self, rescan):
        new, old = crawl("2025-01-01", SAMARA)
        profile = rescan({"index.html": (new, at("2025-01-01")), "contacts.html": (old, at("2011-01-01"))})
        assert (cities(profile), profile.dated, profile.captured) == (["Самара"], {}, "2025-01-01")
        assert rescan({}) == profile

    @pytest.mark.parametrize("time", [1000, 2000])
    def test_a_changed_file_counts_whatever_its_time(self, rescan, time):
        for address, mtime in ((SAMARA, 2000), (KAZAN, time), (OMSK, time)):
            assert address.split()[2][:-1] in cities(
                rescan({"contacts.html": (contacts("2025-01-01", address), mtime)})
            )

    def test_a_missing_file_says_nothing(self, rescan, tmp_path):
        first, second = crawl("2025-01-01", SAMARA)
        rescan({"index.html": (first, 1000), "contacts.html": (second, 1000)})
        (tmp_path / "firm.example" / "contacts.html").unlink()
        assert (rescan({}).places, rescan({}).pages) == ([], 1)

    def test_an_older_copy_elsewhere_does_not_win(self, rescan, tmp_path):
        rescan({"contacts.html": (contacts("2025-01-01", KAZAN), at("2025-01-01"))})
        (tmp_path / "old").mkdir()
        old = {"contacts.html": (contacts("2015-01-01", SAMARA), at("2015-01-01"))}
        assert cities(rescan(old, "old/firm.example")) == ["Казань"]

    def test_two_files_with_one_canonical_url_are_two_pages(self, tmp_path):
        head = '<link rel="canonical" href="https://firm.example/">'
        for name, each in zip(
            ("Волга.html", "Контакты.html"), crawl("2025-01-01", SAMARA, head=head), strict=True
        ):
            (tmp_path / name).write_bytes(each.html)
        [profile] = scan(tmp_path.glob("*.html"))
        assert (profile.pages, profile.title, cities(profile)) == (2, "Компания «Волга»", ["Самара"])

    def test_a_lone_file_is_judged_as_its_sites_home_page(self, tmp_path):
        (tmp_path / "site").mkdir()
        (tmp_path / "site" / "index.html").write_bytes(page(FILLER, "Окна в Самаре", head="").html)
        shutil.copy(tmp_path / "site" / "index.html", tmp_path / "saved.html")
        lone, whole = scan(tmp_path / "saved.html", tmp_path / "site")
        assert [(p.name, p.confidence) for p in lone.places] == [(p.name, p.confidence) for p in whole.places]


@cache
def _reading(kind, address):
    return read({"home": home("2025-01-01", address[:3])}.get(kind) or contacts("2025-01-01", address, kind))


def _record(kind, address, day, hour, is_gone):
    time = at("2020-01-01") + day * DAY + hour * 3600
    if is_gone:
        url = "https://firm.example/" + kind.replace("home", "")
        return Redirect(url, "https://new.example/", time) if address == OMSK else Gone(url, time)
    reading = _reading(kind, address)
    return replace(reading, facts=replace(reading.facts, captured=time))


def records(gone):
    days = st.sampled_from([0, 1, 20, 45, 90, 91, 400])
    kinds, addresses = st.sampled_from(["home", "contacts", "about"]), st.sampled_from([SAMARA, KAZAN, OMSK])
    return st.lists(
        st.builds(_record, kinds, addresses, days, st.integers(0, 1), gone), min_size=1, max_size=9
    )


@settings(max_examples=40)
@given(records(st.sampled_from([False, False, True])), st.data())
def test_any_order_and_grouping_give_the_same_profile_and_history(captures, data):
    def stored(groups):
        with Store(":memory:") as store:
            for group in groups:
                profile = add(store, *group)
            return profile, store.changes("firm.example", 0), profile and store.history("firm.example")

    shuffled = data.draw(st.permutations(captures + captures[:2]))
    cut = data.draw(st.integers(0, len(shuffled)))
    assert stored([captures]) == stored([shuffled[:cut], shuffled[cut:]])


@settings(max_examples=40)
@given(records(st.just(False)))
def test_the_store_and_the_pure_steps_agree(captures):
    with Store(":memory:") as store:
        assert add(store, *captures) == judge(merge(*(each.facts for each in captures)))
