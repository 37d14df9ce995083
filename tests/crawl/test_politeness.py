from dataclasses import replace
from itertools import pairwise

import pytest

from sitelore.engine.live import scan_sites
from tests.crawl.pages import home, site
from tests.crawl.server import hang, redirect, reply

EVERYTHING = ["/robots.txt", "/", "/contacts"]


def least_pause(requests):
    return min(later.time - earlier.time for earlier, later in pairwise(requests))


@pytest.mark.parametrize(
    ("robots", "paths", "outcome"),
    [
        (reply(status=404), EVERYTHING, "fetched"),
        (reply(status=403), EVERYTHING, "fetched"),
        (reply(status=500), EVERYTHING[:1], "HTTP status: 500 on /robots.txt"),
        ("\ufeffUser-agent: *\nDisallow: /", EVERYTHING[:1], "blocked by robots"),
        ("User-agent: SiteLore\nDisallow: /\n\nUser-agent: *\nAllow: /", EVERYTHING[:1], "blocked by robots"),
        ("User-agent: other\nDisallow: /", EVERYTHING, "fetched"),
        ("User-agent: *\nDisallow: /cont*", EVERYTHING[:2], "fetched"),
        ("User-agent: *\nCrawl-delay: 3600", EVERYTHING[:2], "fetched"),
        ("User-agent: *\nCrawl-delay: nan", EVERYTHING, "fetched"),
        (redirect("/robots.txt"), EVERYTHING[:1] * 5 + EVERYTHING, "fetched"),
    ],
)
def test_robots(web, robots, paths, outcome):
    web.pages = {**site(), "a.example/robots.txt": robots}
    assert (str(web.fetch().outcome), web.paths) == (outcome, paths)


def test_no_answer_for_robots_disallows(web):
    web.pages = {**site(), "a.example/robots.txt": hang}
    assert web.fetch(timeout=0.2).outcome.cause == "timeout"
    assert "/" not in web.paths


def test_the_target_of_a_redirect_has_its_own_robots(web):
    web.pages = {"a.example/": redirect("//b.example/"), "b.example/robots.txt": "User-agent: *\nDisallow: /"}
    assert (web.fetch().outcome.cause, web.paths[-1]) == ("blocked by robots", "/robots.txt")


def test_crawl_delay(web):
    web.pages = {**site(), "a.example/robots.txt": "User-agent: *\nCrawl-delay: 0.1"}
    web.fetch()
    assert web.paths == EVERYTHING
    assert least_pause(web.requests) >= 0.1


def test_sites_on_one_host_share_its_pace_and_its_robots(web, store):
    web.pages = {f"a.example/~{name}": home() for name in "xy"} | {"b.example/": redirect("//a.example/~x")}
    scan_sites(
        store, ["a.example/~x", "a.example/~y", "b.example"], replace(web.settings, delay=0.05, pages=1)
    )
    requests = [request for request in web.requests if request.host == "a.example"]
    assert sorted(request.path for request in requests) == ["/robots.txt", "/~x", "/~x", "/~y"]
    assert least_pause(requests) >= 0.05


@pytest.mark.parametrize("when", ["0", "Wed, 21 Oct 2015 07:28:00 GMT"])
def test_a_busy_host_is_asked_again_when_it_says(web, when):
    web.pages = {"a.example/": [reply(status=503, Retry_After=when), home()]}
    assert web.fetch().outcome.cause == "fetched"


def test_and_no_sooner(web):
    web.pages = {"a.example/": [reply(status=429, Retry_After=1), home()]}
    web.fetch(pages=1)
    assert least_pause(web.requests[1:]) >= 1


@pytest.mark.parametrize("headers", [{}, {"Retry_After": 86400}])
def test_a_host_that_wants_a_long_rest_is_left_alone(web, headers):
    web.pages = {
        "a.example/": home({"/1": "", "/2": ""}),
        "a.example/sitemap.xml": reply(status=429, **headers),
    }
    assert (len(web.fetch().readings), web.paths[-1]) == (1, "/sitemap.xml")


def test_a_rule_that_the_size_limit_cuts_is_dropped(web):
    rules = "User-agent: *\nDisallow: /\n#".ljust(500 * 1024 - len("\nAllow: /"), "#") + "\nAllow: /public\n"
    web.pages = {**site(), "a.example/robots.txt": rules}
    assert web.fetch().outcome.cause == "blocked by robots"


@pytest.mark.parametrize(
    ("robots", "is_allowed"),
    [
        ("User-agent: *\nDisallow: /\n\nUser-agent: site\nAllow: /", False),
        ("User-agent: s\nDisallow: /", True),
        ("User-agent: sitelore-news\nDisallow: /", True),
        ("User-agent: SiteLore/2.0 # any version\rDisallow: /", False),
        ("User-agent: other, sitelore*\nDisallow: /", False),
        ("User-agent: sitelore/0.1\nDisallow: /a\n\nUser-agent: sitelore\nDisallow: /$", False),
        ("User-agent: *\nDisallow: /\n\nUser-agent: other\nUser-agent: sitelore/1\nDisallow:", True),
    ],
)
def test_a_group_of_robots_txt_is_ours_by_its_whole_name(web, robots, is_allowed):
    web.pages = site() | {"a.example/robots.txt": reply(robots, content_type="text/plain")}
    assert bool(web.fetch().readings) == is_allowed
