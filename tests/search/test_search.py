import csv
import json

import pytest

from sitelore import read
from sitelore.engine.scan import scan_into
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Correction
from sitelore.places.resolve import resolve_place
from sitelore.search import Index
from sitelore.store import Store
from tests.sites import FILLER, page

WINDOWS = "установка окон ПВХ"
FIRMS = {"amur-okna.example", "ural-profil.example", "okna-volga.example", "teplodom.example"}


@pytest.fixture(scope="module")
def db(examples, tmp_path_factory):
    with Store(tmp_path_factory.mktemp("search") / "sites.db") as store:
        scan_into(store, [str(examples)])
    return store.path


@pytest.fixture(scope="module")
def search(db):
    with Store(db) as store, Index(store) as index:
        yield lambda query, near=None, **paging: index.search(query, near and resolve_place(near), **paging)


@pytest.fixture
def search_in(tmp_path):
    """Searches the given pages, of which `places` says where some sites are."""

    def search_in(pages, query, near=None, places=None, **paging):
        with Store(tmp_path / "own.db") as store, Index(store) as index:
            store.add(map(read, pages))
            store.refresh()
            for site, place in (places or {}).items():
                store.correct(site, Correction(resolve_place(place).geonameid))
            return index.search(query, near and resolve_place(near), **paging)

    return search_in


def sites(results):
    return [hit.site for hit in results.hits]


@pytest.mark.parametrize(
    ("near", "site", "nearness"),
    [
        ("Хабаровск", "amur-okna.example", "city"),
        ("Екатеринбург", "ural-profil.example", "city"),
        ("Самара", "okna-volga.example", "city"),
        ("Тольятти", "okna-volga.example", "region"),
        ("RU-KHA", "amur-okna.example", "region"),
        ("Казань", "teplodom.example", "branch"),
    ],
)
def test_the_nearest_firm_is_first_and_the_others_stay(search, near, site, nearness):
    results = search(WINDOWS, near)
    assert (results.hits[0].site, results.hits[0].why.nearness) == (site, nearness)
    assert set(sites(results)[:4]) == FIRMS
    assert [hit.score for hit in results.hits] == sorted((hit.score for hit in results.hits), reverse=True)


def test_a_branch_comes_after_the_citys_own_firm_and_is_the_place_shown(search):
    branch = search(WINDOWS, "Екатеринбург").hits[1]
    assert (branch.site, branch.place.name) == ("teplodom.example", "Екатеринбург")
    assert branch.why.text.startswith("Has a branch in Екатеринбург; matches in title")


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ("окна в Хабаровске", "Хабаровск"),
        ("окна хабаровск", "Хабаровск"),
        ("Екатеринбург, ремонт окон", "Екатеринбург"),
        ("окна спб", "Санкт-Петербург"),
        ("окна в нижнем новгороде", "Нижний Новгород"),
        ("окна самарская область", "Самарская область"),
        ("bike repair in madison", "Madison"),
        ("тульский пряник", None),
        ("speed reading", None),
        ("nice windows", None),
        ("мирный атом", None),
    ],
)
def test_a_place_in_the_query_takes_the_place_of_near(search, query, place):
    results = search(query, "Томск")
    assert (results.near.name, results.near_from_query) == (place or "Томск", bool(place))


@pytest.mark.parametrize(
    ("query", "url"),
    [
        ("окнами Самара", "okna-volga.example/index.html"),
        ("регулировка окна", "ural-profil.example/repair.html"),
        ("купить жалюзи недорого", "okna-volga.example/index.html"),
        ("bicycle repairs", "lakeside-cycles.example/index.html"),
        ("Einbauschrank", "holzwerk-leipzig.example/index.html"),
        ("кави", "kava-lviv.example/index.html"),
        ("Лиссабон", "dalnie-dorogi.example/lisbon.html"),
    ],
)
def test_finds_the_page_in_any_form_of_the_words(search, query, url):
    best = search(query).hits[0]
    assert (best.url, best.why.missing) == (f"https://{url}", [])


@pytest.mark.parametrize(
    "query",
    [
        '"окна ПВХ',
        "(окна) [ПВХ]",
        "+окна -ПВХ",
        "окна^2 ПВХ~",
        "окна* \\ПВХ/",
        "ОКНА\x00\tпвх\ud800",
        "окна: ПВХ!",
    ],
)
def test_signs_are_no_operators(search, query):
    assert set(sites(search(query))[:4]) == FIRMS


@pytest.mark.parametrize("query", ['"', "*", "()", "😀", "абракадабра", "я" * 900])
def test_a_query_without_known_words_finds_nothing(search, query):
    assert search(query, "Самара").hits == []


def test_refuses_what_is_past_the_limits(search):
    with pytest.raises(SiteloreError, match="limit is 1,000"):
        search("окна " * 300)
    with pytest.raises(SiteloreError, match="1 to 10,000"):
        search("окна", offset=10**12)


def test_hidden_text_and_unsupported_keywords_do_not_count(search):
    assert sites(search("гороскоп")) == []
    assert "shiny-deshevo.example" not in sites(search(WINDOWS, "Воронеж"))


def test_a_place_alone_lists_its_sites(search):
    assert sites(search("Екатеринбург")) == ["ural-profil.example", "teplodom.example"]


def test_highlights_point_at_the_words(search):
    hit = search("окно установки", "Хабаровск").hits[0]
    assert {"Установка", "окон"} <= {hit.snippet[start:end] for start, end in hit.highlights}


def test_pages_of_results_join_up(search):
    parts = [search("окна", "Самара", limit=2, offset=offset) for offset in (0, 2, 4)]
    assert [site for part in parts for site in sites(part)] == sites(search("окна", "Самара"))
    assert [part.more for part in parts] == [True, True, False]


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Ремонт обуви", "Ремонт обуви и сумок."),
        (
            "Новости",
            f"Начался ремонт моста. {FILLER} В школе нет стиральных порошков. {FILLER} Стало больше машин.",
        ),
    ],
)
def test_an_irrelevant_local_site_does_not_rise(search_in, title, text):
    far = page(f"<p>Ремонт стиральных машин на дому. {FILLER}</p>", "Мастер", host="far.example")
    local = page(f"<p>{text}</p>", title, host="local.example")
    results = search_in([far, local], "ремонт стиральных машин", "Омск", {"local.example": "Омск"})
    assert sites(results)[0] == "far.example"


def test_a_local_site_rises_on_a_synonym(search_in):
    far = page("<p>Установка окон ПВХ.</p>", "Окна", host="far.example")
    local = page("<p>Монтаж пластиковых окон.</p>", "Монтаж пластиковых окон", host="local.example")
    assert sites(search_in([far, local], WINDOWS, "Омск", {"local.example": "Омск"}))[0] == "local.example"


def test_a_large_site_does_not_crowd_out_the_rest(search_in):
    large = [page(f"<p>Окна, окна {n}</p>", "Окна", f"p{n}", host="large.example") for n in range(450)]
    small = page(f"<p>Окна. {FILLER}</p>", host="small.example")
    assert sites(search_in([*large, small], "окна")) == ["large.example", "small.example"]


def test_command_prints_each_format(run, db):
    arguments = "search", WINDOWS, "--near", "Самара", "--db", db
    assert "okna-volga.example" in run(*arguments).stdout.splitlines()[1]
    hit = json.loads(run(*arguments, "--format", "jsonl").stdout.splitlines()[0])
    row = next(csv.DictReader(run(*arguments, "--format", "csv").stdout.splitlines()))
    assert hit["site"] == row["site"] == "okna-volga.example"
    assert (hit["url"], hit["title"]) == (row["url"], row["title"])


def test_command_suggests_for_an_unknown_place(run, db):
    result = run("search", "окна", "--near", "Хабарвс", "--db", db)
    assert result.returncode == 1
    assert "did you mean 'Хабаровск'" in result.stderr
