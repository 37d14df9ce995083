"""Empty pages, with their embedded data and their files."""

import json
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from sitelore import judge, merge, read
from sitelore.document import parse
from sitelore.model.page import Page
from sitelore.pipeline.script_files import files_to_add, pages_to_fill
from tests.sites import FILLER

URL = "https://a.example/"
WHOLE = "410 Alder Street, Boise, ID 83702"
PARTS = {"street": "410 Alder Street", "city": "Boise", "state": "ID", "zip": "83702"}
NUXT = [["Reactive", 1], {"city": 2, "self": 1, "state": 3, "street": 4}, "Boise", "ID", PARTS["street"]]
STREAM = f'1:I[5,[],""]\n2:["$","p",null,{{"children":"{WHOLE}"}}]\n'


def shell(body, url=URL, files=()):
    html = f'<html lang="en"><title>Bakery</title><body><div id="app"></div>{body}'
    return Page(url, html.encode(), files=tuple((name, code.encode()) for name, code in files))


def places(*pages):
    return [place.name for place in judge(merge(*(read(page).facts for page in pages))).places]


def flight(*pieces):
    return "".join(f"<script>self.__next_f.push([1,{json.dumps(piece)}])</script>" for piece in pieces)


def data(name, value):
    return f'<script id="{name}" type="application/json">{json.dumps(value)}</script>'


@pytest.mark.parametrize(
    ("source", "body"),
    [
        ("__NEXT_DATA__", data("__NEXT_DATA__", {"props": {"pageProps": {"shop": PARTS}}})),
        ("__next_f", flight(STREAM[:50], STREAM[50:])),
        ("__next_f", flight("3:T400,", f"<p>Don't miss us</p><p>{WHOLE}</p>", '4:["$","b",null,{}]\n')),
        ("__NUXT_DATA__", data("__NUXT_DATA__", NUXT)),
        ("__NUXT__", f"<script>window.__NUXT__=(function(a){{return {{address:'{WHOLE}'}}}}(1))</script>"),
        ("wix-warmup-data", data("wix-warmup-data", {"c1": {"html": f"<p>{WHOLE}</p>"}})),
        ("data-page", f'<div data-page="{escape(json.dumps({"props": PARTS}))}"></div><script></script>'),
        ("<template>", f"<template><template><p>{WHOLE}</p></template></template><script></script>"),
        ("<script>", f"<script>document.write(unescape('{quote(f'<p>{WHOLE}</p>')}'))</script>"),
        (
            "packed",
            data("packed", f"<html><script>x={json.dumps(PARTS)}</script>").replace("</s", "<\\/s", 1),
        ),
        ("shop", f'<script id="shop" type="text/x-template"><p>{{{{ name }}}}</p><p>{WHOLE}</p></script>'),
        ("<script>", f"<script type='text/babel'>f(() => <p>We're at<br/>\n {WHOLE}</p>)</script>"),
    ],
    ids=lambda value: value[:16],
)
def test_embedded_data_places_an_empty_page(source, body):
    facts = read(shell(body)).facts
    assert [facts.blocks[clue.block].source for clue in facts.clues.addresses] == [source]
    assert (places(shell(body)), facts.length) == (["Boise"], 0)


@pytest.mark.parametrize(
    "settings",
    [
        {"website": {"location": {"addressLine1": "410 Alder Street", "addressLine2": "Boise, ID 83702"}}},
        {"seo": {"context": {"businessLocationFormatted": WHOLE, "businessLocationCity": "Boise"}}},
    ],
)
def test_of_a_full_page_only_the_address_in_its_settings_is_read(settings):
    script = data("settings", settings | {"about": "We bake bread every single morning."})
    document = parse(shell(f"<p>{FILLER}</p>" * 12 + script))
    assert [line for line, block in zip(document.lines, document.blocks, strict=True) if block.source] == [
        WHOLE
    ]
    assert not parse(shell(f"<p>{FILLER}</p>" * 12 + script, f"{URL}news")).scripted


def test_what_the_page_shows_is_not_read_twice():
    assert parse(shell(f"<p>{WHOLE}</p>" + data("state", {"address": WHOLE}))).lines == [WHOLE]


def test_tildas_markers():
    script = '<script>var arMapMarkers12 = [{title: "Shop", lat: "43.615", lng: "-116.202"}]</script>'
    assert parse(shell(script)).map_points == [(43.615, -116.202)]


def wanted(body, code=""):
    files = [(f"{URL}static/js/main.js", code)] if code else []
    return [url.removeprefix(URL) for url in parse(shell(body, files=files)).wanted_files]


def test_only_the_sites_own_files_are_wanted_and_the_likeliest_first():
    names = [
        "/a.js",
        "/contact.js",
        "/jquery.min.js",
        "//cdn.example/x.js",
        "//s.a.example/main.js",
        "/b.js?v=2",
    ]
    body = "".join(f'<script src="{name}"></script>' for name in names) + '<link href="/a.css">'
    assert wanted(body) == ["contact.js", "https://s.a.example/main.js", "b.js?v=2", "a.js"]


@pytest.mark.parametrize(
    ("code", "urls"),
    [
        ('import("./Shop-x.js")', ["static/js/Shop-x.js"]),
        ('fetch("./shop.json");fetch("https://b.example/x.json")', ["shop.json"]),
        (
            'u=e=>"static/js/"+e+"."+{7:"ab",9:"cd"}[e]+".chunk.js"',
            ["static/js/7.ab.chunk.js", "static/js/9.cd.chunk.js"],
        ),
        ('u=e=>"js/"+({7:"about"}[e]||e)+"."+{7:"ab"}[e]+".js"', ["static/js/about.ab.js"]),
        ('loadPath:"/locales/{{lng}}/{{ns}}.json"', ["locales/en/translation.json"]),
    ],
)
def test_a_file_names_others(code, urls):
    assert wanted('<script src="/static/js/main.js"></script>', code) == urls


def test_gatsbys_data_is_found_by_the_pages_path():
    body, first = '<div id="___gatsby"></div><script></script>', "page-data/index/page-data.json"
    assert wanted(body) == [first]
    then = parse(shell(body, files=[(URL + first, '{"staticQueryHashes":["42"]}')]))
    assert then.wanted_files == [f"{URL}page-data/sq/d/42.json"]


def test_a_small_ordinary_page_wants_no_files():
    assert not wanted(f'<p>{FILLER}</p><script src="/menu.js"></script>')
    assert wanted(f'<p>{FILLER}</p><script src="js/config.js?v=2"></script>')
    assert wanted(f'<p>{FILLER}</p><script src="/assets/index-B3x9kLm2.js"></script>')


def test_a_page_sent_in_place_of_a_file_is_not_read():
    assert not parse(shell("<script></script>", files=[(f"{URL}a.js", f'<html><p title="{WHOLE}">')])).lines


@dataclass
class Source:
    code: dict
    loaded: int = 0

    def fill(self, page):
        while urls := files_to_add(read(page).facts):
            self.loaded += len(urls)
            page = replace(page, files=(*page.files, *((url, self.code.get(url, b"")) for url in urls)))
        return page


def test_files_are_added_until_there_is_an_address_and_within_a_limit():
    page = shell("".join(f'<script src="/{n}.js"></script>' for n in range(40)))
    without, found = Source({}), Source({f"{URL}36.js": json.dumps(PARTS).encode()})
    assert (places(without.fill(page)), without.loaded) == ([], 15)
    assert (places(found.fill(page)), found.loaded) == (["Boise"], 6)
    assert read(found.fill(page)).facts.rank > read(page).facts.rank


def test_a_site_that_has_an_address_needs_no_files():
    home, news = (read(shell('<script src="/a.js"></script>', URL + path)).facts for path in ("", "news"))
    assert pages_to_fill([news, home]) == [home]
    assert pages_to_fill([home, read(shell(WHOLE, f"{URL}contacts")).facts]) == []
