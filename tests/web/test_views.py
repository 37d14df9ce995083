import re
import signal
import subprocess
import sys

import httpx
import pytest

from sitelore import Store
from sitelore.audience import merge_audience
from sitelore.language.wording import wording
from sitelore.model.outcome import Cause, Outcome
from sitelore.web.rendering import LANGUAGES, choose_language

VIEWS = [
    "/",
    "/?q=окна&near=Тверь",
    "/?q=zzz&near=Тверб",
    "/sites",
    "/sites?name=zzz",
    "/overview",
    "/scan",
    "/lists",
    "/?near=Самара&industry=F",
    "/overview?industry=99",
    "/docs",
]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_view_and_every_site_renders(client, language):
    sites = re.findall(r'href="(/sites/[^"]+)"', client.get("/sites").text)
    assert len(sites) > 10
    for path in VIEWS + sites:
        page = client.get(path, headers={"Accept-Language": language}).raise_for_status().text
        assert f'<html lang="{language}">' in page


def test_an_empty_store_offers_a_scan(serve, tmp_path):
    with Store(tmp_path / "empty.db"):
        client = serve(tmp_path / "empty.db")
    for path in ("/", "/sites", "/overview"):
        assert 'id="scan"' in client.get(path).text


@pytest.mark.parametrize(
    ("path", "status", "text"),
    [
        ("/sites/new.example", 404, 'value="new.example"'),
        ("/nothing", 404, "no such page"),
        ("/sites?place=Samra", 400, "?place=Samara"),
        ("/sites?place=Russia", 400, "is a country"),
        ("/sites?country=Oz", 400, "Unknown country"),
        ("/sites?page=999", 200, "okna-volga.example"),
        ("/?q=окна&page=0", 200, "okna-volga.example"),
        ("/?page=x", 422, "“page” is missing or has a value"),
        ("/sites?place=Moscow&country=Germany", 400, "Germany has no city or region called"),
        ("/lists/none", 404, "no such list"),
        ("/?q=окна&page=9", 200, "no more results"),
        ("/?q=окна&near=Madrid", 200, "No site in or around it matches"),
    ],
)
def test_a_dead_end_says_where_to_go(client, path, status, text):
    answer = httpx.get(client.base_url.join(path))
    assert answer.status_code == status
    assert text in answer.text


@pytest.mark.parametrize(
    "path",
    [
        "/?only_here=я",
        "/sites?scope=я",
        "/sites?changed_since=я",
        "/?industry=яя",
        "/я",
        "/lists/я",
        "/?near=яяя",
    ],
)
def test_a_russian_page_refuses_in_russian(client, path):
    page = httpx.get(client.base_url.join(path), headers={"Accept-Language": "ru"}).text
    refusal = re.search(r'<p class="(?:lead|note bad)"[^>]*>(.*?)</p>', page, re.DOTALL)[1]
    assert not re.search("[a-z]{2}", re.sub("«.*?»|<.*?>", "", refusal))


@pytest.mark.parametrize("cause", Cause)
def test_every_outcome_has_its_words(cause):
    assert wording("ru").message(Outcome(cause).message) != cause
    assert (cause in wording().table("failure")) == Outcome(cause).failed


def test_the_reasons_and_evidence_of_the_examples_are_translated(db):
    with Store(db) as store:
        blog, firm = store.require("dalnie-dorogi.example"), store.require("okna-volga.example")
        conflict = merge_audience(store.require("amur-okna.example"), firm.audience)
    for message in (blog.reason_code, firm.places[0].evidence[-1].quote_code, *conflict.note_codes):
        assert not re.search("[a-z]", wording("ru").message(message))


@pytest.mark.parametrize(
    ("header", "language"), [("ru-RU,ru;q=0.9", "ru"), ("de, RU;q=0.5", "ru"), ("*", "en")]
)
def test_the_browsers_language_is_chosen(header, language):
    assert choose_language(None, header) == language


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_on_loopback_until_it_is_interrupted(db, run):
    command = [sys.executable, "-m", "sitelore", "serve", "--db", db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url = next(
                filter(None, (re.search(r"http://127\.0\.0\.1:(\d+)/", line) for line in server.stderr))
            )
            assert httpx.get(f"{url[0]}api/search?q=окна", timeout=60).json()["hits"]
            assert f"port {url[1]}" in run("serve", "--db", db, "--port", url[1]).stderr
            server.send_signal(signal.SIGINT)
            assert (server.wait(30), server.stderr.read()) == (0, "")
        finally:
            server.kill()


@pytest.mark.parametrize(("language", "expected"), [("en", "bike shop"), ("ru", "пластиковые окна")])
def test_the_start_page_offers_what_people_seek_and_the_store_has(client, language, expected):
    page = httpx.get(client.base_url, headers={"Accept-Language": language}).text
    offered = re.findall(r'<li><a href="\?q=[^"]*">([^<]*)', page)
    assert expected in offered
    assert all(client.get("/api/search", params={"q": each}).json()["hits"] for each in offered)


def test_a_refused_upload_keeps_its_name_and_names_no_option(serve):
    table = "city,foo,bar\nOmsk,1,2\nTomsk,4,5"
    text = serve().post("/api/visits/amur-okna.example?name=a.csv", content=table).json()["text"]
    assert text.startswith("a.csv: cannot tell")
    assert "--" not in text
