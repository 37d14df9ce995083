"""Drives the page in headless Chromium: the one on PATH, or the one that SITELORE_BROWSER names."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sitelore.web.rendering import site_path
from sitelore.web.security import TILE_SERVER
from tests.web.conftest import MARKUP, SAVED

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
_NOT_OURS = re.compile(r"^(?!http://127\.0\.0\.1:)")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def tab():
    """One for all the tests, since Chromium takes a second or two to open each."""
    path = os.environ.get("SITELORE_BROWSER") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium: set SITELORE_BROWSER")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_OFFLINE)
        page = browser.new_page(locale="en", permissions=["clipboard-read", "clipboard-write"])
        page.faults, page.outside = [], []
        page.route(_NOT_OURS, lambda route: (page.outside.append(route.request.url), route.abort()))
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("dialog", lambda dialog: (page.faults.append(dialog), dialog.dismiss()))
        page.on("console", lambda line: "Content Security" in line.text and page.faults.append(line.text))
        yield page


@pytest.fixture
def visit(tab):
    """Opens a page. No request leaves this machine, and a script's error fails the test."""

    def visit(client, path, width=1000):
        tab.set_viewport_size({"width": width, "height": 640})
        tab.goto(str(client.base_url.join(path)))
        return tab

    tab.context.clear_cookies()
    tab.faults, tab.outside = [], []
    yield visit
    assert not tab.faults


def test_a_search_by_keyboard_alone(visit, client):
    page = visit(client, "/")
    expect(page.get_by_label("What")).to_be_focused()
    page.keyboard.insert_text("установка окон ПВХ")
    page.keyboard.press("Tab")
    page.keyboard.insert_text("Хабар")
    expect(page.locator("datalist option").first).to_have_attribute("value", "Хабаровск")
    page.keyboard.insert_text("овск")
    page.keyboard.press("Enter")
    expect(page.locator(".hits li").first).to_contain_text("In this city")
    page.locator(".map .pin.is-near").press("Enter")
    expect(page.locator(".leaflet-popup a").first).to_have_text("amur-okna.example")
    page.keyboard.press("/")
    expect(page.get_by_label("What")).to_be_focused()
    page.get_by_role("link", name="Русский").click()
    expect(page.locator(".hits li").first).to_contain_text("В этом городе")
    page.get_by_role("link", name="Проверка").click()
    expect(page.get_by_role("heading", name="Проверить сайт")).to_be_visible()


def test_the_map_works_offline_and_asks_for_tiles_only_on_a_click(visit, client):
    page = visit(client, "/")
    expect(page.locator(".map canvas")).to_be_visible()
    expect(page.locator(".map .city", has_text="Madison")).to_be_attached()
    page.get_by_title("Khabarovsk, sites: 1").press("Enter")
    expect(page.get_by_role("link", name="amur-okna.example")).to_be_focused()
    assert not page.outside
    with page.expect_request(f"{TILE_SERVER}/**"):
        page.get_by_role("button", name="Streets").click()
    expect(page.get_by_role("link", name="OpenStreetMap")).to_be_visible()


def test_a_sites_page_and_its_tags(visit, client):
    page = visit(client, "/sites/okna-volga.example")
    expect(page.locator("#verdict")).to_contain_text("Samara Oblast, Russia")
    expect(page.locator("#verdict blockquote").first).to_contain_text("Ново-Садовая")
    expect(page.locator("#audience tr").first).to_contain_text("Samara Oblast")
    page.locator(".map .pin").click()
    expect(page.locator(".leaflet-popup")).to_contain_text("the city's centre")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert '<meta name="geo.region" content="RU-SAM">' in page.evaluate("navigator.clipboard.readText()")


def test_a_correction_with_a_token(visit, serve):
    page = visit(serve(host="0.0.0.0", token="сезам"), site_path(SAVED))
    page.get_by_label("City or region").fill("Хабаровкс")
    page.get_by_label("Access token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("token is missing or wrong")
    page.get_by_label("Access token").fill("сезам")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Хабаровск", exact=True).click()
    page.keyboard.press("Enter")
    expect(page.locator("#verdict strong")).to_have_text("Khabarovsk")
    page.wait_for_load_state()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#verdict strong")).to_have_text("Perm")


def test_a_scan_shows_its_failure_or_its_progress_and_then_the_site(visit, serve, live_site, dead_url):
    page = visit(serve(), "/scan")
    page.get_by_label("Domain or URL").fill(dead_url)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("It accepts no connection")
    live_site.gate.clear()
    page.get_by_label("Domain or URL").fill(live_site.url)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("1 of at most")
    live_site.gate.set()
    expect(page.locator("#verdict strong")).to_have_text("Samara")


def test_the_list_is_filtered_and_downloaded(visit, client):
    page = visit(client, "/sites")
    page.get_by_label("Scope").select_option("multi")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_text("Download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    _, row = download.value.path().read_text("utf-8").splitlines()
    assert row.startswith("teplodom.example")


def test_hits_in_one_city_fan_out_and_their_text_stays_text(visit, client):
    page = visit(client, "/?q=ловушка")
    page.locator(".map .group").press("Enter")
    page.get_by_title(SAVED).press("Enter")
    expect(page.locator(".leaflet-popup")).to_contain_text(MARKUP)
    expect(page.locator("main img, a[href^=javascript], a[href^=file]")).to_have_count(0)


@pytest.mark.parametrize(
    "path", ["/?q=окна&", "/sites?", "/sites/okna-volga.example?", "/overview?", "/docs?"]
)
def test_the_views_fit_a_phone(visit, client, path):
    page = visit(client, f"{path}lang=ru", width=340)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert not page.outside
