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
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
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
        tab.goto("about:blank")  # or the same URL would keep the last test's view of the map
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
    expect(page.get_by_role("alert")).to_contain_text("streets could not be loaded")


def test_a_search_says_what_it_corrected_and_can_be_overruled(visit, client):
    page = visit(client, "/?q=устанвка окон&near=[f,fhjdcr")
    expect(page.locator("#corrected b")).to_have_text("установка окон")
    expect(page.locator(".near")).to_contain_text("typing corrected: Khabarovsk")
    expect(page.locator(".map .where")).to_contain_text("Khabarovsk")
    expect(page.locator(".map .pin.is-near")).to_be_in_viewport()
    page.get_by_label("Only here").check()
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".hits li")).to_have_count(1)
    page.locator("#corrected a").click()
    expect(page.locator(".hits li")).to_contain_text("Lacks: устанвка")


def test_the_map_says_where_it_is_and_keeps_its_view(visit, client):
    page = visit(client, "/?near=Самара")
    expect(page.locator(".hits li").first).to_contain_text("okna-volga.example")
    scale = page.locator(".leaflet-control-scale")
    for _ in range(4):
        before = scale.inner_text()
        page.get_by_title("Zoom in").click()
        expect(scale).not_to_have_text(before)
    close = scale.inner_text()
    expect(page.locator(".map .caption")).to_contain_text("Samara, Samara Oblast")
    expect(page.get_by_text("Press Streets")).to_be_visible()
    page.get_by_role("link", name="Sites", exact=True).click()
    page.go_back()
    expect(scale).to_have_text(close)
    page.route("**/api/map/clusters*", lambda route: route.abort(), times=1)
    page.reload()
    expect(scale).to_have_text(close)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".map .cluster")).to_have_text("1")
    expect(page.locator(".map .trouble")).to_be_hidden()


def test_a_group_of_several_cities_is_not_named_as_one(visit, client):
    page = visit(client, "/?q=окна&near=")
    page.get_by_title("Zoom out").click()
    expect(page.locator(".map .city", has_text="etc.").first).to_be_attached()


def test_the_keyboard_gets_into_a_cluster_and_out_of_the_map(visit, client):
    page = visit(client, "/?near=")
    page.get_by_title("and other places").first.press("Enter")
    expect(page.locator(".map")).to_be_focused()
    page.wait_for_function("() => history.state.view.zoom > 2")
    for _ in range(25):
        page.keyboard.press("Tab")
        if not page.evaluate("document.activeElement.closest('.map') !== null"):
            return
    pytest.fail("Tab does not leave the map")


def test_a_popup_closes_on_a_phone_and_by_escape(visit, client):
    page = visit(client, "/?q=окна&near=Самара", width=360)
    marker = page.locator(".map .pin.is-near")
    marker.click()
    page.locator(".leaflet-popup-close-button").click()
    expect(page.locator(".leaflet-popup")).to_have_count(0)
    marker.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator(".leaflet-popup")).to_have_count(0)
    expect(marker).to_be_focused()


def test_a_list_is_uploaded_checked_and_downloaded(visit, serve, register, other_site):
    page = visit(serve(token="сезам"), "/lists")
    page.get_by_label("A spreadsheet").set_input_files(
        {"name": "реестр.csv", "mimeType": "", "buffer": register}
    )
    page.get_by_label("Access token").fill("сезам")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_label("Город")).to_have_value("place")
    other_site.gate.clear()
    page.get_by_role("button", name="Start the check").click()
    expect(page.locator(".done")).to_have_text("Sites done: 2 of 3")
    page.reload()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    other_site.gate.set()
    page.get_by_role("link", name="Differ: 1").click()
    expect(page.locator("tbody tr")).to_contain_text("Your list has “Омск”. The site names Хабаровск.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the workbook").click()
    assert download.value.suggested_filename == "реестр-checked.xlsx"
    page.get_by_role("link", name="Lists").click()
    expect(page.locator("#earlier li")).to_contain_text("реестр.csv")


def test_a_form_waits_for_its_script(visit, serve):
    """Or a quick visitor's click would be lost, and the token that they had typed."""
    page, held = visit(serve(token="сезам"), "/sites/amur-okna.example"), []
    page.route("**/forms.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/forms.js"):
        page.get_by_role("link", name="Lists").click()
    page.get_by_label("Access token").fill("сезам")
    page.locator("textarea").fill("amur-okna.example")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    held[0].continue_()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("button", name="Start the check")).to_be_enabled()


def test_several_urls_in_the_scan_box_become_a_list(visit, serve, live_site, other_site):
    page = visit(serve(), "/scan")
    page.get_by_label("Domain or URL").fill(f"{live_site.url} {other_site.url}")
    page.keyboard.press("Enter")
    expect(page.locator(".heading")).to_contain_text("2 sites")
    assert not live_site.asked


def test_a_webmaster_adds_visits_and_forgets_the_site(visit, serve):
    page = visit(serve(), "/sites/amur-okna.example")
    page.get_by_text("Add a log").click()
    table = "city,visitors\nХабаровск,900\nМосква,90".encode()
    page.locator("#visits [type=file]").set_input_files({"name": "a.csv", "mimeType": "", "buffer": table})
    page.get_by_role("button", name="Add").click()
    expect(page.locator("#audience tr").first).to_contain_text("Khabarovsk")
    page.get_by_text("Forget this site").click()
    page.get_by_role("button", name="Forget it").click()
    expect(page.locator("tbody")).to_contain_text("okna-volga")
    expect(page.locator("tbody")).not_to_contain_text("amur-okna")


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
    token = page.locator("#correction").get_by_label("Access token")
    token.fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator("#correction .status")).to_contain_text("token is missing or wrong")
    token.fill("сезам")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Хабаровск", exact=True).click()
    page.keyboard.press("Enter")
    expect(page.locator("#verdict strong")).to_have_text("Khabarovsk")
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
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("1 of at most")
    live_site.gate.set()
    expect(page.locator("#verdict strong")).to_have_text("Samara")


def test_the_list_is_filtered_and_downloaded(visit, client):
    page = visit(client, "/sites")
    page.get_by_label("Site or company").fill("https://www.teplodom.example/about")
    page.get_by_label("City or region").fill("Казань")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody td").nth(1)).to_contain_text("Kazan")
    page.get_by_text("Download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    _, row = download.value.path().read_text("utf-8").splitlines()
    assert row.startswith("teplodom.example,multi,Казань")
    assert "Бутырская" not in row


def test_hits_in_one_city_fan_out_and_their_text_stays_text(visit, client):
    page = visit(client, "/?q=ловушка")
    page.locator(".map .group").press("Enter")
    page.get_by_title(SAVED).press("Enter")
    expect(page.locator(".leaflet-popup")).to_contain_text(MARKUP)
    expect(page.locator("main img, a[href^=javascript], a[href^=file]")).to_have_count(0)


@pytest.mark.parametrize(
    "path", ["/?q=окна&", "/sites?", "/sites/okna-volga.example?", "/overview?", "/lists?", "/docs?"]
)
def test_the_views_fit_a_phone(visit, client, path):
    page = visit(client, f"{path}lang=ru", width=340)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert not page.outside


def test_a_phone_shows_a_long_name_whole_and_the_confidence(visit, serve):
    client = serve()
    client.put("/api/corrections/amur-okna.example", json={"place": "Александровск-Сахалинский"})
    lines = """(node) => {
        const text = document.createTreeWalker(node, NodeFilter.SHOW_TEXT).nextNode(), word = new Range();
        word.setStart(text, text.data.indexOf("Алекс"));
        word.setEnd(text, text.data.indexOf("-"));
        return word.getClientRects().length;
    }"""
    page = visit(client, "/sites?name=amur&lang=ru", width=360)
    assert page.locator("tbody td").nth(1).evaluate(lines) == 1
    expect(page.get_by_text("100%")).to_be_visible()
    page = visit(client, "/sites/amur-okna.example", width=360)
    assert page.locator("#verdict strong").evaluate(lines) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
