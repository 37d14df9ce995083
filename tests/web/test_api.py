import re
import time

import msgspec
import pytest
from mmdb_writer import MMDBWriter
from netaddr import IPSet

from sitelore import Profile, Store, crawl, read
from sitelore.export import FORMATS
from sitelore.places.resolve import find_place
from sitelore.web import jobs
from sitelore.web.public import concealed
from tests.sites import page

WINDOWS = "установка окон ПВХ"


def get(client, path, **parameters):
    return client.get(f"/api{path}", params=parameters).raise_for_status().json()


def names(client, **filters):
    return [profile["site"] for profile in get(client, "/sites", **filters)["sites"]]


def finished(client, job):
    while job["state"] == "running":
        time.sleep(0.02)
        job = get(client, f"/scans/{job['id']}")
    return job


def scan(client, url):
    return finished(client, client.post("/api/scans", json={"url": url}).raise_for_status().json())


@pytest.mark.parametrize(
    ("near", "first"),
    [("Хабаровск", "amur-okna"), ("Yekaterinburg", "ural-profil"), ("RU-SAM", "okna-volga")],
)
def test_search_puts_the_local_firm_first(client, near, first):
    assert get(client, "/search", q=WINDOWS, near=near)["hits"][0]["site"] == f"{first}.example"


def test_the_searchers_place_comes_from_their_address_until_they_change_it(serve, tmp_path):
    writer = MMDBWriter(database_type="Test-City")
    writer.insert_network(
        IPSet(["192.0.2.0/24"]), {"city": "Khabarovsk", "latitude": 48.48, "longitude": 135.08}
    )
    writer.to_db_file(str(tmp_path / "city.mmdb"))
    client = serve(geo_db=tmp_path / "city.mmdb")
    assert get(client, "/search", q=WINDOWS)["near"] is None
    client.headers["X-Forwarded-For"] = "192.0.2.7"
    assert get(client, "/search", q=WINDOWS)["near"]["name"] == "Хабаровск"
    assert get(client, "/search", q=WINDOWS, near="")["near"] is None
    assert 'value="Khabarovsk"' in client.get("/").text
    client.get("/", params={"near": "Самара"})
    assert 'value="Самара"' in client.get("/").text
    client.get("/", params={"near": ""})
    assert 'name="near" value=""' in client.get("/").text


def test_an_unknown_place_gets_suggestions(client):
    answer = client.get("/api/search", params={"q": "окна", "near": "Хабарвкс"})
    assert (answer.status_code, answer.json()["suggestions"][0]) == (400, "Хабаровск")


@pytest.mark.parametrize("start", ["хаб", "Springf", "Киров", "mosc", "Татар", "спб"])
def test_a_suggestion_leads_to_its_own_place(client, start):
    offered = get(client, "/places", q=start, lang="ru")["places"]
    assert offered
    assert [find_place(each["text"]).geonameid for each in offered] == [
        e["place"]["geonameid"] for e in offered
    ]


def test_the_list_is_filtered_and_paged(client):
    assert names(client, scope="multi") == ["teplodom.example"]
    assert names(client, place="Самарская область", scope="", country="") == ["okna-volga.example"]
    assert names(client, country="Germany") == ["holzwerk-leipzig.example"]
    assert names(client, name="OKNA", limit=1, offset=1) == ["okna-volga.example"]
    assert names(client, changed_since="2999-01-01") == []


@pytest.mark.parametrize("format", FORMATS)
def test_a_download_in_each_format(client, format):
    answer = client.get("/api/export", params={"format": format, "place": "Самара"}).raise_for_status()
    assert FORMATS[format].extension in answer.headers["content-disposition"]
    if not FORMATS[format].is_binary and "mapping" not in format:
        assert "okna-volga" in answer.text
        assert "amur-okna" not in answer.text


def test_a_profile_is_the_stores_own(client, db):
    with Store(db) as store:
        served = client.get("/api/sites/https://www.teplodom.example/about").content
        assert msgspec.json.decode(served, type=Profile) == concealed(store.profile("teplodom.example"))


def test_many_hosts_are_looked_up_in_order(client):
    hosts = ["WWW.Okna-Volga.example", "unknown.example", "", "http://dalnie-dorogi.example/a"]
    results = client.post("/api/lookup", json={"hosts": hosts}).json()["results"]
    assert [each["host"] for each in results] == hosts
    assert [each["scope"] for each in results] == ["local", None, None, "none"]
    assert results[0]["places"][0]["region"] == "RU-SAM"


def test_tags_and_overview(client):
    assert 'content="RU-SAM"' in get(client, "/tags/okna-volga.example")["meta"]
    assert get(client, "/overview")["sites"] == len(names(client))


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/search", 422),
        ("/search?q=a&offset=99999", 400),
        ("/sites?scope=wide", 422),
        ("/sites?min_confidence=nan", 422),
        ("/sites?changed_since=soon", 400),
        ("/sites?offset=99999999999999999999", 422),
        ("/sites/unknown.example", 404),
        ("/export?format=doc", 400),
        ("/map/clusters?bbox=1,2,3&zoom=1", 422),
        ("/map/cities?bbox=nan,0,inf,9", 422),
        ("/scans/none", 404),
    ],
)
def test_a_bad_request_is_explained(client, path, status):
    answer = client.get(f"/api{path}")
    assert answer.status_code == status
    assert answer.json()["error"]


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"hosts": [1]}', b'{"hosts": ["\\ud800"]}', b"\xff"])
def test_a_bad_body_is_explained(client, body):
    answer = client.post("/api/lookup", content=body, headers={"Content-Type": "application/json"})
    assert answer.is_client_error
    assert answer.json()["error"]


def test_every_reference_of_the_openapi_document_is_in_it(client):
    document = client.get("/api/openapi.json")
    referred = set(re.findall(r'"#/components/schemas/(\w+)"', document.text))
    assert {"Profile", "Hit", "Hosts"} <= referred <= document.json()["components"]["schemas"].keys()


def test_a_correction_is_set_cleared_and_undone(serve):
    client, path = serve(), "/api/corrections/okna-volga.example"
    assert client.put(path, json={"place": "Тверь"}).json()["places"][0]["method"] == "correction"
    assert names(client, place="Тверь") == ["okna-volga.example"]
    assert client.put(path, json={}).status_code == 422
    assert client.put(path, json={"place": " "}).status_code == 400
    assert client.put(path, json={"place": None}).json()["scope"] == "none"
    assert client.delete(path).json()["places"][0]["name"] == "Самара"


def test_a_scan_stores_the_site(serve, live_site):
    client = serve()
    job = scan(client, live_site.url)
    assert (job["state"], job["site"], job["pages"][0]) == (
        "done",
        live_site.url.split("/")[2],
        live_site.url,
    )
    assert names(client, place="Самара") == [job["site"], "okna-volga.example"]


def test_several_sites_are_no_url(client, live_site, dead_url):
    answer = client.post("/api/scans", json={"url": f"{live_site.url} {dead_url}"})
    assert (answer.status_code, answer.json()["code"], live_site.asked) == (400, "several-sites", [])


def test_visits_are_added_and_a_site_is_forgotten(serve):
    client, site = serve(), "amur-okna.example"
    table = "\n".join(["date,city,visitors", *(f"2026-03-{day:02},Хабаровск,300" for day in range(1, 15))])
    answer = client.post(f"/api/visits/{site}", params={"name": "../../a.csv"}, content=table)
    assert answer.json()["audience"]["place"]["region"] == "RU-KHA"
    refusal = client.post(f"/api/visits/{site}", params={"name": "мой.csv", "lang": "ru"}, content="a,b\n1,2")
    assert refusal.json()["text"].startswith("мой.csv")
    assert client.delete(f"/api/sites/{site}").status_code == 204
    assert site not in names(client) + [hit["site"] for hit in get(client, "/search", q="окна")["hits"]]


def test_the_industry_narrows_the_list_the_search_the_overview_and_the_map(client):
    code = get(client, "/sites/lakeside-cycles.example")["industry"]["code"]
    chosen = names(client, industry=code)
    assert "lakeside-cycles.example" in chosen
    assert "okna-volga.example" not in chosen
    assert sorted(hit["site"] for hit in get(client, "/search", q="", industry=code)["hits"]) == chosen
    assert get(client, "/overview", industry=code)["industries"][0]["sites"] == len(chosen)
    assert list(get(client, "/map/sites", bbox="-180,-90,180,90", industry=code)["industries"]) == chosen


def test_a_scan_keeps_off_private_addresses_by_default(serve, live_site):
    client = serve(crawling=crawl.Settings())
    job = scan(client, live_site.url)
    assert (job["state"], job["outcome"]["cause"]) == ("failed", "private address")
    assert live_site.asked == names(client, name="127") == []


@pytest.mark.parametrize("url", ["", " ", "javascript:alert(1)", "file:///nothing.html", "http://"])
def test_only_a_web_address_is_scanned(client, url):
    assert client.post("/api/scans", json={"url": url}).status_code == 400


def test_scans_are_limited_and_not_doubled(serve, live_site, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_RUNNING", 1)
    client = serve()
    live_site.gate.clear()
    first, again = (client.post("/api/scans", json={"url": live_site.url}).json() for _ in range(2))
    assert first["id"] == again["id"]
    assert client.post("/api/scans", json={"url": f"{live_site.url}~other/"}).status_code == 429
    live_site.gate.set()
    assert finished(client, first)["state"] == "done"


def test_sites_that_a_cut_off_scan_left_are_judged(serve, db):
    with Store(db) as store:
        store.add([read(page("Ремонт самоваров"))])
    client, deadline = serve(), time.monotonic() + 60
    while not names(client, name="firm"):
        assert time.monotonic() < deadline


def test_it_serves_while_a_scan_writes(serve, db):
    client = serve()
    with Store(db) as store:
        with store.transaction():
            store.add([read(page("Ремонт самоваров. Адрес: г. Тула, ул. Советская, д. 5", "Самовары"))])
            store.refresh()
            for path in ("/", "/?q=окна", "/sites", "/overview", "/api/export"):
                assert client.get(path).is_success
            assert get(client, "/search", q="самовары")["hits"] == []
        assert get(client, "/search", q="самовары")["hits"][0]["site"] == "firm.example"
        assert get(client, "/overview")["sites"] == len(names(client))
        store.forget("okna-volga.example")
        assert get(client, "/overview")["sites"] == len(names(client))
