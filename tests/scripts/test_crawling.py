"""A live site whose text is in its files."""

import pytest

from sitelore import judge, merge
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
