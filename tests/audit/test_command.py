import csv
import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from sitelore import Store
from sitelore.crawl import Settings
from sitelore.engine.audit import audit_inputs
from sitelore.engine.scan import scan_into
from tests.sites import FILLER, html

SPAM = "&lt;script&gt;alert(1)&lt;/script&gt; казино, ставки, займы, покер, рулетка, слоты"


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "firm.example"
    folder.mkdir()
    (folder / "index.html").write_bytes(html(f"<p>{FILLER}</p><p hidden>{SPAM}</p>", "Окна"))
    return folder


def test_the_report_is_whole_and_keeps_text_as_text(run, site, tmp_path):
    result = run("audit", site, "--html", "report.html", "--lang", "ru", "--fail-on", "error")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert result.returncode == 1
    assert "Текст скрыт от читателей" in result.stdout
    assert "Текст скрыт от читателей" in report
    assert "&lt;script&gt;alert(1)" in report
    assert "application/ld+json" in report
    assert not any(part in report for part in ("<script", " src=", "<link", str(tmp_path)))
    assert not (tmp_path / "sitelore.db").exists()


@pytest.mark.parametrize(("level", "status"), [("error", 0), ("warning", 1)])
def test_fail_on(run, site, level, status):
    (site / "index.html").write_bytes(html(FILLER, "Окна"))
    result = run("audit", site, "--fail-on", level, "--format", "csv")
    assert "no-description" in [row["code"] for row in csv.DictReader(result.stdout.splitlines())]
    assert result.returncode == status


def test_the_report_never_replaces_an_input(run, site):
    before = (site / "index.html").read_bytes()
    result = run("audit", site / "index.html", "--html", site / "index.html")
    assert "this is an input" in result.stderr
    assert (site / "index.html").read_bytes() == before


def test_a_stored_site_is_audited_on_all_its_pages(run, site, tmp_path):
    for n in range(60):
        (site / f"{n}.html").write_bytes(html(f"<h1>Страница {n}</h1>"))
    with Store(tmp_path / "sitelore.db") as store:
        scan_into(store, [str(site)])
    findings = json.loads(run("audit", "firm.example", "--format", "jsonl").stdout)["findings"]
    assert [finding["pages"] for finding in findings if finding["code"] == "no-title"] == [60]


def test_a_site_without_an_audit_does_not_pass_for_a_clean_one(site, tmp_path):
    with Store(tmp_path / "lore.db") as store:
        scan_into(store, [str(site)], location_only=True)
    site.rename(tmp_path / "gone")
    audit = audit_inputs(["firm.example"], tmp_path / "lore.db", Settings())
    assert (audit.profiles, "--location-only" in audit.failures[0]) == ([], True)


def test_a_live_site(site, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url, db = f"http://127.0.0.1:{server.server_port}/", tmp_path / "none.db"
        refused = audit_inputs([url], db, Settings(delay=0))
        allowed = audit_inputs([url], db, Settings(delay=0, allow_private=True))
        server.shutdown()
    assert "--allow-private" in refused.failures[0]
    assert allowed.profiles[0].findings[0].code == "hidden-text"
