"""A live site whose text is in its files."""

import sys

import pytest

from sitelore import judge, merge, scan
from sitelore.crawl import fetch_page, read_page
from sitelore.document import parse
from tests.crawl.pages import SAMARA, home, site
from tests.crawl.server import reply

SHELL = '<html><title>Окна</title><div id="app"></div><script src="/assets/index-B3x9kLm2.js"></script>'


def script(code):
    return reply(code, content_type="text/javascript")


APP = {
    "a.example/": SHELL,
    "a.example/assets/index-B3x9kLm2.js": script('import("./Contacts.js");x={href:"/contacts"}'),
    "a.example/assets/Contacts.js": script(f'jsx("p",{{children:"{SAMARA}"}})'),
    "a.example/contacts": SHELL,
}


def places(fetched):
    return [place.name for place in judge(merge(*(each.facts for each in fetched.readings))).places]


def test_its_files_place_it_and_are_no_pages(web):
    web.pages = dict(APP)
    fetched = web.fetch(pages=1)
    assert (places(fetched), len(fetched.readings), str(fetched.outcome)) == (["Самара"], 1, "fetched")


def test_one_page_comes_with_its_files(web):
    web.pages = dict(APP)
    assert SAMARA in parse(fetch_page("a.example", web.settings)).text
    assert SAMARA in read_page("a.example", web.settings).text


def test_no_file_is_fetched_twice(web):
    web.pages = APP | {"a.example/assets/Contacts.js": script("")}
    assert str(web.fetch().outcome) == "needs JavaScript"
    assert len(web.paths) == len(set(web.paths))


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({"a.example/robots.txt": reply("User-agent: *\nDisallow: /assets")}, "needs JavaScript"),
        ({"a.example/assets/Contacts.js": reply(status=500)}, "partly fetched: 500 on /assets/Contacts.js"),
    ],
)
def test_a_file_that_cannot_be_had(web, change, outcome):
    web.pages = APP | change
    assert str(web.fetch().outcome) == outcome


@pytest.mark.parametrize("has_contact_page", [True, False])
def test_the_files_of_a_page_with_some_text_come_last(web, has_contact_page):
    web.pages = APP | (site() if has_contact_page else {}) | {"a.example/": home({"/contacts": ""}) + SHELL}
    if not has_contact_page:
        del web.pages["a.example/contacts"]
    assert places(web.fetch()) == ["Самара"]
    assert ("/assets/Contacts.js" in web.paths) != has_contact_page


def test_asking_for_a_browser_fetches_again_only_the_sites_without_a_place(web, store, monkeypatch):
    monkeypatch.setenv("SITELORE_CHROMIUM", sys.executable)  # no page here is empty, so it is never started
    web.pages = site() | {"b.example/": home()}
    scan(["a.example", "b.example"], db=store.path, crawling=web.settings)
    web.requests.clear()
    scan(["a.example", "b.example"], db=store.path, crawling=web.settings, render=True)
    assert {request.host for request in web.requests} == {"b.example"}
