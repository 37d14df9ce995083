import time
from io import BytesIO

import openpyxl
import pytest

from sitelore import scan
from sitelore.web import lists
from tests.web.conftest import serving


def add(client, content, name="реестр.csv"):
    return client.post("/api/lists", params={"name": name}, content=content)


def started(client, content):
    path = f"/api/lists/{add(client, content).raise_for_status().json()['id']}"
    client.post(f"{path}/start").raise_for_status()
    return path


def wait_for(client, path, **wanted):
    deadline = time.monotonic() + 60
    while not wanted.items() <= (check := client.get(path).json()).items():
        assert time.monotonic() < deadline and check["state"] != "failed", check
        time.sleep(0.02)
    return check


def cells(workbook):
    return list(openpyxl.load_workbook(workbook).active.values)


def test_the_workbook_is_the_one_that_scan_writes(serve, db, register, tmp_path):
    client = serve()
    path = started(client, register)
    check = wait_for(client, path, state="done")
    assert [column["holds"] for column in check["columns"]] == [None, "sites", "place"]
    assert (check["rows"], check["counts"]) == (4, {"differs": 1, "failed": 2, "changed": 0})
    failed = client.get(f"{path}/rows", params={"kind": "failed"}).json()["rows"]
    assert [(row["number"], row["failures"][0]["cause"]) for row in failed] == [
        (3, "no connection"),
        (5, "invalid URL"),
    ]
    (tmp_path / "a.csv").write_bytes(register)
    scan(tmp_path / "a.csv", db=db, allow_private=True, expected="Город", save_table=tmp_path / "a.xlsx")
    assert cells(BytesIO(client.get(f"{path}/workbook").content)) == cells(tmp_path / "a.xlsx")
    assert client.delete(path).status_code == 204
    assert not list(db.with_name("sites.db.lists").iterdir())


def test_a_check_is_stopped_and_goes_on(serve, register, live_site, other_site):
    client = serve()
    other_site.gate.clear()
    path = started(client, register)
    wait_for(client, path, finished=2)
    queued = started(client, live_site.url)
    assert client.post(f"{queued}/stop").json()["state"] == "stopped"
    assert client.delete(path).status_code == 409
    assert client.post(f"{path}/stop").json()["state"] == "stopping"
    other_site.gate.set()
    assert wait_for(client, path, state="stopped")["counts"]["differs"] == 0
    assert "Самара" in cells(BytesIO(client.get(f"{path}/workbook").content))[1][3:]
    client.post(f"{path}/start")
    assert wait_for(client, path, state="done")["counts"]["differs"] == 1


def test_a_check_outlasts_its_server(serve, db, register, live_site, other_site, monkeypatch):
    monkeypatch.setattr(lists, "_CLOSING_SECONDS", 0)
    other_site.gate.clear()
    with serving(db) as client:
        path = started(client, register)
        wait_for(client, path, finished=2)
    asked = len(live_site.asked)
    other_site.gate.set()
    assert wait_for(serve(), path, state="done")["counts"]["differs"] == 1
    assert len(live_site.asked) == asked


def test_the_visitor_chooses_other_columns(serve, live_site, other_site):
    client = serve()
    check = add(client, f"Сайт\tДилер\tГде\n{live_site.url}\t{other_site.url}\tОмск", "pasted.txt").json()
    path = f"/api/lists/{check['id']}"
    for wrong in ({}, {"Нет": "sites"}, {"Где": "sites"}, {"Сайт": "sites", "Дилер": "sites"}):
        assert client.post(f"{path}/start", json={"columns": wrong}).status_code == 400
    client.post(f"{path}/start", json={"columns": {"Дилер": "sites", "Где": "place"}}).raise_for_status()
    assert wait_for(client, path, state="done")["counts"]["differs"] == 1
    assert not live_site.asked


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2", b"PK\x03\x04broken", bytes(range(256))])
def test_what_is_no_list_is_refused_under_its_own_name(client, content):
    answer = client.post("/api/lists", params={"name": "../мой.xlsx", "lang": "ru"}, content=content)
    assert answer.status_code == 400
    assert "мой.xlsx" in answer.json()["error"]
    assert "upload" not in answer.text


def test_the_limits(serve, monkeypatch):
    monkeypatch.setattr(lists, "MAX_SITES", 1)
    monkeypatch.setattr(lists, "MAX_LISTS", 1)
    client = serve()
    assert add(client, "a.example\nb.example").json()["code"] == "many-sites"
    assert [add(client, "a.example").status_code for _ in range(2)] == [201, 429]


def test_a_folder_that_cannot_be_written_is_explained(serve, db):
    db.with_name("sites.db.lists").write_text("not ours")
    assert add(serve(), "a.example").json()["code"] == "no-disk"
