import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import typer

import sitelore
from sitelore import Page, SiteloreError, Store
from sitelore.cli.app import build_app
from sitelore.scanning import ScanOptions
from tests.crawl.pages import TOMSK, contacts, site
from tests.crawl.server import hang


def test_scan_takes_sites_lists_and_files_together(web, examples, tmp_path):
    web.pages = site() | site("b.example", TOMSK)
    (tmp_path / "list.csv").write_text("Сайт\nb.example\n", "utf-8")
    inputs = ["a.example", tmp_path / "list.csv"], examples / "okna-volga.example"
    profiles = sitelore.scan(*inputs, crawling=web.settings, pages=2, save_table=tmp_path / "out.csv")
    assert {p.site: p.places[0].name for p in profiles} == {
        "a.example": "Самара",
        "b.example": "Томск",
        "okna-volga.example": "Самара",
    }
    assert "Томск" in (tmp_path / "out.csv").read_text("utf-8")


def test_scan_has_every_option_of_the_command():
    command = typer.main.get_command(build_app(["scan"])).commands["scan"]
    assert {each.name for each in command.params} - vars(ScanOptions()).keys() == {"inputs", "format"}


def test_the_async_form_scans_several_sites_at_once(web):
    async def main():
        slow = asyncio.create_task(
            sitelore.scan_async("slow.example", crawling=replace(web.settings, timeout=1))
        )
        [profile] = await sitelore.scan_async("a.example", crawling=web.settings)
        return profile.scope, str((await slow)[0].outcome)

    web.pages = site() | {"slow.example/": hang}
    assert asyncio.run(main()) == ("local", "timeout")


def test_one_call_for_html():
    profile = sitelore.scan_html(contacts(), "https://www.a.example/contacts")
    assert (profile.site, profile.places[0].name) == ("a.example", "Самара")
    assert json.loads(json.dumps(profile.to_dict()))["addresses"][0]["house"] == "106А"
    assert sitelore.scan_html(contacts().encode("cp1251")).places[0].name == "Самара"


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: Page("https://a.example/", "<p>"), "html must be bytes"),
        (lambda: sitelore.read("<p>"), "scan_html"),
        (lambda: sitelore.merge(sitelore.read(Page("https://a.example/", b"<p>"))), "facts"),
        (lambda: sitelore.judge([]), "merge"),
        (lambda: sitelore.scan("<html><p>"), "scan_html"),
        (lambda: sitelore.scan(None), "by name"),
        (lambda: sitelore.scan("a.html", job=2), "no option 'job'"),
    ],
)
def test_a_mistake_gets_a_clear_error(call, advice):
    with pytest.raises(SiteloreError, match=advice):
        call()


def test_a_store_in_another_thread_or_after_its_end(tmp_path):
    with (
        Store(tmp_path / "a.db") as store,
        ThreadPoolExecutor() as pool,
        pytest.raises(SiteloreError, match="thread"),
    ):
        pool.submit(store.profile, "a.example").result()
    with pytest.raises(SiteloreError, match="closed"):
        store.profile("a.example")


def test_version(run):
    assert run("--version").stdout == f"sitelore {sitelore.__version__}\n"
