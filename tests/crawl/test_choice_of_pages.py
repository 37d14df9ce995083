import pytest

from tests.crawl.pages import contacts, home, site, text
from tests.crawl.server import hang, redirect

GOODS = {f"/goods/{n}": f"Товар {n}" for n in range(40)}


def test_the_owners_pages_come_first_and_the_budget_holds(web):
    links = GOODS | {"/news": "Новости", "/o-nas": "", "/r": "Реквизиты", "/?p=39": "Наш адрес"}
    web.pages = {f"a.example{path}": text(path) for path in links} | {"a.example/": home(links)}
    web.fetch(pages=5)
    assert web.paths == ["/robots.txt", "/", "/?p=39", "/r", "/o-nas", "/goods/0"]


def test_failures_spend_the_budget_too(web):
    web.pages = {"a.example/": home(GOODS | {"/contacts": ""})}
    web.fetch(pages=3)
    assert len(web.paths) == 1 + 3


def test_files_actions_and_other_sites_are_left_alone(web):
    links = [
        "/contacts",
        "/price.pdf",
        "/logout",
        "/?add-to-cart=5",
        "//b.example/about",
        "/contacts?utm_x=1",
    ]
    web.pages = site() | site("b.example") | {"a.example/": home(dict.fromkeys(links, ""))}
    web.fetch()
    assert web.paths == ["/robots.txt", "/", "/contacts"]


@pytest.mark.parametrize("location", ["/", "//b.example/"])
def test_a_link_that_leads_back_or_away_is_not_followed_there(web, location):
    web.pages = site() | site("b.example") | {"a.example/contacts": redirect(location)}
    assert (len(web.fetch().readings), web.paths[-1]) == (1, "/contacts")


def test_a_copy_of_the_home_page_is_no_page(web):
    web.pages = dict.fromkeys(site(), site()["a.example/"])
    assert len(web.fetch().readings) == 1


@pytest.mark.parametrize(
    "first",
    [
        '<frameset><frame src="ru/main.html"></frameset>',
        '<meta http-equiv="Refresh" content="0;URL=ru/main.html">',
        home({"main.html": "О нас"}, head='<base href="/ru/">'),
    ],
    ids=["frameset", "refresh", "base"],
)
def test_ways_in(web, first):
    inner = {"a.example/ru/main.html": home({"k.html": "Контакты"}), "a.example/ru/k.html": contacts()}
    web.pages = {"a.example/": first, **inner}
    assert web.fetch().readings[-1].facts.key == "/ru/k.html"


def test_the_sitemap_stands_in_for_links(web):
    web.pages = site() | {
        "a.example/": home(),
        "a.example/robots.txt": "Sitemap: http://a.example/maps.xml",
        "a.example/maps.xml": "<sitemapindex><loc>http://a.example/post.xml</loc><loc>http://a.example/pages.xml</loc>",
        "a.example/pages.xml": "<urlset><loc>http://a.example/x</loc><loc> http://a.example/contacts </loc>",
    }
    web.fetch(pages=2)
    assert web.paths == ["/robots.txt", "/", "/maps.xml", "/pages.xml", "/contacts"]


def test_a_url_with_a_path_is_fetched_with_its_home_page(web):
    web.pages = site() | {"a.example/deep/page?x=1": text("Deep")}
    assert [r.facts.key for r in web.fetch("a.example/deep/page?x=1#top", pages=1).readings] == [
        "",
        "/deep/page?x=1",
    ]


def test_and_even_when_the_home_page_fails(web):
    web.pages = {"a.example/contacts": contacts()}
    assert web.fetch("a.example/contacts").outcome.cause == "fetched"


def test_a_page_that_hangs_ends_the_visit_and_the_rest_is_kept(web):
    web.pages = {"a.example/": home(GOODS | {"/contacts": ""}), "a.example/contacts": hang}
    fetched = web.fetch(timeout=0.5)
    assert (fetched.outcome.cause, len(fetched.readings), web.paths[-1]) == ("partly fetched", 1, "/contacts")


def test_with_no_link_to_the_owner_the_customary_places_are_tried(web):
    web.pages = {
        "a.example/": home({"/goods.html": "Товары"}),
        "a.example/contacts.html": text("Страница не найдена"),
        "a.example/kontaktyi.html": contacts(),
    }
    assert [reading.facts.key for reading in web.fetch().readings] == ["", "/kontaktyi.html"]
    assert web.paths[2:] == ["/sitemap.xml", "/contacts.html", "/kontaktyi.html", "/goods.html"]


def test_frames_cost_no_budget(web):
    web.pages = site() | {
        "a.example/": '<frameset><frame src="top"><frame src="menu"></frameset>',
        "a.example/top": text("Окна"),
        "a.example/menu": site()["a.example/"],
    }
    assert len(web.fetch(pages=2).readings) == 4
