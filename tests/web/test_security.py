import pytest

from sitelore import scan
from sitelore.export import FORMATS
from sitelore.web.rendering import site_path, web_url
from sitelore.web.security import MAX_BODY_BYTES
from tests.sites import html
from tests.web.conftest import MARKUP, SAVED

CORRECTION = "/api/corrections/okna-volga.example"


def correct(client, **headers):
    return client.put(CORRECTION, json={"place": "Тверь"}, headers=headers).status_code


def place(client):
    return client.get("/api/sites/okna-volga.example").json()["places"][0]["name"]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("LOCALHOST", 200),
        ("127.0.0.1:8000", 200),
        ("[::1]:8000", 200),
        ("rebound.example:8000", 421),
        ("localhost.rebound.example", 421),
        ("127.0.0.1.rebound.example", 421),
        ("", 421),
    ],
)
def test_only_its_own_names_are_answered(client, host, status):
    assert client.get("/api/sites", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
def test_other_sites_and_proxied_strangers_change_nothing(client, live_site, headers):
    assert correct(client, **headers) == 403
    assert client.delete(CORRECTION, headers=headers).status_code == 403
    assert client.post("/api/scans", json={"url": live_site.url}, headers=headers).status_code == 403
    assert (place(client), live_site.asked) == ("Самара", [])


def test_a_link_starts_no_scan(client, live_site):
    assert live_site.url in client.get("/scan", params={"url": live_site.url}).text
    assert client.get("/api/scans", params={"url": live_site.url}).status_code == 405
    assert not live_site.asked


def test_its_own_page_may_change_the_store(serve):
    client = serve()
    assert correct(client, Origin=str(client.base_url).rstrip("/")) == 200


@pytest.mark.parametrize("settings", [{"host": "0.0.0.0"}, {"names": ("Sites.example",)}])
def test_it_is_read_only_where_others_reach_it(serve, live_site, settings):
    client = serve(**settings)
    assert correct(client) == correct(client, Authorization="Bearer None") == 403
    assert client.post("/api/scans", json={"url": live_site.url}).status_code == 403
    assert client.post("/api/lookup", json={"hosts": []}).status_code == 200
    assert "read-only" in client.get("/scan").text
    assert 'id="correction"' not in client.get("/sites/okna-volga.example").text
    assert client.get("/", headers={"Host": "sites.example"}).is_success == ("names" in settings)


def test_a_token_allows_changes(serve):
    client = serve(host="0.0.0.0", token="сезам")
    for wrong in (b"", b"Bearer", "Bearer сеза".encode(), "Basic сезам".encode(), b"Bearer \xff"):
        assert correct(client, Authorization=wrong) == 401
    assert place(client) == "Самара"
    assert correct(client, Authorization="Bearer сезам".encode()) == 200
    assert "сезам" not in client.get("/scan").text


def test_large_requests_are_refused(client):
    assert client.post("/api/lookup", content=bytes(MAX_BODY_BYTES + 1)).status_code == 413
    assert client.post("/api/lookup", content=iter([b"{}"])).status_code == 411
    assert client.post("/api/lookup", json={"hosts": ["a"] * 10_001}).status_code == 422
    assert client.get("/api/search", params={"q": "a" * 20_000}).status_code == 414
    assert client.get("/api/search", params={"q": "a" * 2000}).status_code == 400


@pytest.mark.parametrize("path", ["/", "/docs", "/nothing", "/api/sites", "/static/map.js"])
def test_every_answer_has_the_policy(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize(
    "path", ["/?q=ловушка", "/sites", "/sites/trap.example", site_path(SAVED), f"/?q={MARKUP}"]
)
def test_text_and_urls_of_pages_stay_text(client, path):
    page = client.get(path).raise_for_status().text
    assert "&lt;img src=x" in page
    assert MARKUP not in page
    assert 'href="javascript' not in page
    assert 'href="file' not in page


@pytest.mark.parametrize(
    "url",
    ["javascript:alert(1)", " https://a", "java\nscript:1", "file:///a", "data:text/html,a", "//a", None],
)
def test_only_web_urls_are_links(url):
    assert web_url(url) is None


def test_no_answer_has_a_path_of_the_server(serve, tmp_path):
    folder = tmp_path / "top secret"
    (folder / "site").mkdir(parents=True)
    for file in (folder / "page.html", folder / "site/index.html"):
        file.write_bytes(
            html("<a href=a.html>Самовары</a><footer>г. Тула, ул. Мира, д. 5</footer>", "Самовары")
        )
    scan(folder / "page.html", folder / "site", db=folder / "sites.db")
    client = serve(folder / "sites.db")
    names = [each["site"] for each in client.get("/api/sites").json()["sites"]]
    assert [name.partition("~")[0] for name in names] == ["page.html", "site"]
    paths = ["/?q=самовары", "/sites", "/api/search?q=самовары", "/api/map/sites?bbox=0,0,90,90"]
    paths += [
        f"/{view}/{name}" for view in ("sites", "api/sites", "api/history", "api/tags") for name in names
    ]
    paths += [f"/api/export?format={name}" for name, format in FORMATS.items() if not format.is_binary]
    answers = [client.get(path).raise_for_status() for path in paths]
    answers.append(client.put(f"/api/corrections/{names[0]}", json={"place": "Омск"}).raise_for_status())
    answers.append(client.post("/api/lookup", json={"hosts": names}).raise_for_status())
    (folder / "sites.db").unlink()
    answers += [client.get("/api/sites"), client.get("/sites")]
    assert not [answer.url for answer in answers if "secret" in answer.text or tmp_path.name in answer.text]


def test_the_evidence_of_a_named_site_has_its_file_but_no_folder(client, examples):
    site = "okna-volga.example"
    assert client.get(f"/api/sites/{site}").json()["places"][0]["evidence"][0]["origin"] == "contacts.html"
    for path in (f"sites/{site}", f"history/{site}", "sites", "export", "search?q=окна"):
        assert str(examples) not in client.get(f"/api/{path}").raise_for_status().text


def test_lists_visits_and_forgetting_need_the_token(serve):
    client, site = serve(token="sesame"), "okna-volga.example"
    own = {"Authorization": "Bearer sesame"}
    path = f"/api/lists/{client.post('/api/lists', content='a.example', headers=own).json()['id']}"
    asked = [
        ("POST", each) for each in ("/api/lists", f"{path}/start", f"{path}/stop", f"/api/visits/{site}")
    ]
    asked += [("GET", "/api/lists"), ("DELETE", path), ("DELETE", f"/api/sites/{site}")]
    assert {client.request(*each).status_code for each in asked} == {401}
    assert client.get(path).json()["state"] == "draft"
