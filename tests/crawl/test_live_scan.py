import json
import os
import subprocess
import sys
import threading
from dataclasses import replace
from datetime import timedelta

import pytest

from sitelore import Store, scan
from sitelore.engine.inputs import sort_inputs
from sitelore.engine.live import scan_sites
from sitelore.model.errors import SiteloreError
from tests.crawl.pages import TOMSK, contacts, home, site
from tests.crawl.server import hang, redirect, reply

NOW = timedelta(0)


def test_every_input_gets_a_profile_with_an_outcome(web, store):
    web.pages = site() | {"b.example/": redirect("//a.example/"), "c.example/": home()}
    scan_sites(
        store, ["b.example", "http://www.c.example/", "c.example", "d.example", "no url"], web.settings
    )
    assert {profile.site: str(profile.outcome) for profile in store.profiles()} == {
        "a.example": "fetched",
        "b.example": "redirected: a.example",
        "c.example": "no evidence",
        "d.example": "no such host",
        "no url": "invalid URL",
    }
    assert store.profile("b.example").places[0].name == "Самара"
    assert store.profile("d.example").reason == "no such host"


@pytest.mark.parametrize("answer", [reply(status=500), "<title>Just a moment...</title>"])
def test_a_failed_fetch_erases_nothing(web, store, answer):
    web.pages = site()
    scan_sites(store, ["a.example"], web.settings)
    before = store.profile("a.example")
    web.pages = dict.fromkeys(site(), answer)
    scan_sites(store, ["a.example"], web.settings, max_age=NOW)
    after = store.profile("a.example")
    assert (after.outcome.failed, after.places, after.title) == (True, before.places, before.title)


@pytest.mark.parametrize(
    ("url", "limits", "max_age", "is_fetched"),
    [
        ("a.example", {}, None, False),
        ("http://www.a.example/index.html", {"pages": 2}, timedelta(days=1), False),
        ("a.example", {}, NOW, True),
        ("a.example", {"pages": 20}, None, True),
        ("a.example/new", {}, None, True),
    ],
)
def test_when_a_finished_site_is_fetched_again(web, store, url, limits, max_age, is_fetched):
    web.pages = site()
    scan_sites(store, ["a.example"], web.settings)
    web.requests.clear()
    scan_sites(store, [url], replace(web.settings, **limits), max_age=max_age)
    assert bool(web.requests) == is_fetched


def test_a_failure_that_may_pass_is_tried_again_once_the_run_is_complete(web, store):
    scan_sites(store, ["a.example"], web.settings)
    web.pages = site()
    scan_sites(store, ["a.example"], replace(web.settings, allow_private=False))
    scan_sites(store, ["a.example"], web.settings)
    assert store.profile("a.example").scope == "local"


def test_a_run_that_is_cut_off_goes_on_to_the_same_end(web, store, tmp_path):
    def press_ctrl_c(summary):
        if len(summary.outcomes) == 2:
            raise InterruptedError

    web.pages = {"x.example/": reply(status=500)} | site() | site("b.example", TOMSK)
    hosts, settings = ["x.example", "a.example", "b.example"], replace(web.settings, hosts_at_once=1)
    with pytest.raises(InterruptedError):
        scan_sites(store, hosts, settings, on_progress=press_ctrl_c)
    web.requests.clear()
    scan_sites(store, hosts, settings)
    assert {request.host for request in web.requests} == {"b.example"}
    with Store(tmp_path / "whole.db") as whole:
        scan_sites(whole, hosts, settings)
        assert list(store.profiles()) == list(whole.profiles())


def test_a_slow_host_holds_up_no_other(web, store):
    web.pages = {"slow.example/": hang} | site()
    summary = scan_sites(store, ["slow.example", "a.example"], replace(web.settings, timeout=1))
    assert list(summary.outcomes) == ["a.example", "slow.example"]


@pytest.mark.parametrize("name", ["saved.warc", "saved.warc.gz"])
def test_the_saved_warc_gives_the_same_places(web, store, tmp_path, name):
    web.pages = site() | site("b.example", TOMSK) | {"a.example/robots.txt": home()}
    scan_sites(store, ["a.example"], web.settings)
    for host in ("a.example", "b.example"):
        scan_sites(store, [host], web.settings, warc=tmp_path / name)
    assert [(p.places[0].name, p.pages) for p in scan(tmp_path / name)] == [("Самара", 2), ("Томск", 2)]


def test_no_other_file_is_taken_for_the_warc(web, store):
    with pytest.raises(SiteloreError, match="not a WARC"):
        scan_sites(store, ["a.example"], web.settings, warc=store.path)


@pytest.mark.parametrize(
    "name", ["a.example", "окна.рф/контакты", "HTTP://a.example/a.html", "localhost:8000"]
)
def test_live_inputs(name):
    assert sort_inputs([name]).urls == [name]


@pytest.mark.parametrize("name", ["pages.warc.gz", "list.xlsx", "pages", "a.example/b.warc", "./a.example"])
def test_a_mistyped_file_is_no_host(name):
    with pytest.raises(SiteloreError, match="no such file"):
        sort_inputs([name])


def test_a_folder_comes_before_the_host_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.example").mkdir()
    (tmp_path / "a.example" / "index.html").write_text(home(), "utf-8")
    assert sort_inputs(["a.example"]).stored == [str(tmp_path / "a.example")]


def test_the_command_refuses_private_addresses(web, run):
    result = run("scan", f"127.0.0.1:{web.server.ports[80]}", "--format", "jsonl")
    assert (json.loads(result.stdout)["outcome"]["cause"], web.requests) == ("private address", [])
    assert "--allow-private" in result.stderr


def test_the_command_goes_on_after_it_is_killed(web, run, tmp_path):
    async def hang_and_tell(reader, writer):
        stuck.set()
        await hang(reader, writer)

    stuck = threading.Event()
    web.pages = {
        "a.example/robots.txt": "User-agent: *\nDisallow: /",
        "b.example/": [hang_and_tell, contacts()],
    }
    (tmp_path / "list.csv").write_text("Сайт;Город\nhttp://a.example;\nhttp://b.example;Самара\n", "utf-8")
    arguments = ["scan", "list.csv", "--allow-private", "--pages=1", "--expected=город", "-o", "out.csv"]
    # The server is the proxy, so that the command looks up no name.
    env = os.environ | {"all_proxy": f"http://127.0.0.1:{web.server.ports[80]}"}
    with subprocess.Popen([sys.executable, "-m", "sitelore", *arguments], cwd=tmp_path, env=env) as first:
        assert stuck.wait(60)
        first.kill()
    web.requests.clear()
    assert run(*arguments, env=env).returncode == 0
    assert {request.host for request in web.requests} == {"b.example"}
    _, blocked, found = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert "blocked by robots,unknown" in blocked
    assert "fetched,agrees" in found
