"""What the audit learns from the server's answers and from earlier looks."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

import pytest
from msgspec.structs import replace

from sitelore import Store, read
from sitelore.crawl import Settings
from sitelore.engine.audit import audit_inputs
from sitelore.export.report import write_report
from sitelore.model.dates import DAY
from sitelore.model.page import Gone, Redirect
from tests.audit.pages import FOOTER, codes, firm, meta, tag_link

FIRST, SECOND = 1_700_000_000, 1_700_000_000 + 90 * DAY
MENU = '<a href="/contacts">Контакты</a>'
CONTACTS = "https://firm.example/contacts"


@pytest.fixture
def look(tmp_path):
    def look(time, *records):
        with Store(tmp_path / "lore.db") as store:
            dated = (replace(each, captured=time) for each in records)
            store.add(each if isinstance(each, Gone | Redirect) else read(each) for each in dated)
        return audit_inputs(["firm.example"], tmp_path / "lore.db", Settings()).profiles[0]

    return look


def contacts(address, footer=FOOTER):
    return firm(f"<p>Наш адрес: г. Самара, {address}</p>", title="Контакты", path="contacts", footer=footer)


def codes_in(findings):
    return [finding.code for finding in findings]


@pytest.mark.parametrize(
    ("answers", "found"),
    [
        ([Gone(CONTACTS)], ["dead-contact-link"]),
        ([Redirect(CONTACTS, "https://firm.example/")], []),
        ([], []),
    ],
)
def test_only_a_page_that_the_server_denies_is_dead(look, answers, found):
    assert codes_in(look(FIRST, firm(MENU), *answers).findings) == found


def test_a_dead_link_is_mended_only_once_it_is_asked_for_again(look):
    look(FIRST, firm(MENU), Gone(CONTACTS))
    unasked = look(SECOND, firm(MENU))
    assert (unasked.findings, unasked.audit.mended) == ([], [])


def test_what_was_mended(look):
    closed = meta("robots", "noindex")
    look(FIRST, firm(MENU, closed, tags=""), firm(title="", path="unread"), Gone(CONTACTS))
    profile = look(SECOND, firm(MENU, tags=""), contacts("ул. Садовая, д. 5"))
    assert codes_in(profile.audit.mended) == ["noindex", "dead-contact-link"]
    assert (codes_in(profile.findings), profile.audit.since) == (["no-description"], "2023-11-14")
    write_report([profile], out := BytesIO(), "de")
    assert "Seit der letzten Prüfung behoben (2023-11-14)" in out.getvalue().decode()


def test_a_saved_site_is_compared_with_the_store(look, tmp_path):
    look(FIRST, firm(head=meta("robots", "noindex")))
    (folder := tmp_path / "firm.example").mkdir()
    (folder / "index.html").write_bytes(firm().html)
    (profile,) = audit_inputs([str(folder)], tmp_path / "lore.db", Settings()).profiles
    assert codes_in(profile.audit.mended) == ["noindex"]


def test_a_footer_that_did_not_move_with_the_firm(look):
    look(FIRST, firm(MENU), contacts("ул. Садовая, д. 5"))
    (finding,) = look(SECOND, firm(MENU), contacts("ул. Гагарина, д. 12")).findings
    assert (finding.code, finding.pages) == ("old-address", 2)
    assert "Садовая" in finding.details["quote"] and "Гагарина" in finding.details["address"]


def test_a_second_office_is_no_move(look):
    look(FIRST, firm(MENU), contacts("ул. Садовая, д. 5"))
    both = contacts("ул. Садовая, д. 5</p><p>Филиал: г. Самара, ул. Гагарина, д. 12")
    assert look(SECOND, firm(MENU), both).findings == []


def test_a_site_that_says_that_it_has_moved():
    moved = contacts("ул. Гагарина, д. 12</p><p>Старый адрес: г. Самара, ул. Садовая, д. 5", footer="")
    assert codes(firm(MENU), moved) == ["old-address"]


def test_a_live_audit_asks_for_what_the_tags_name(tmp_path):
    head = tag_link("/gone") + tag_link("/de/", "de") + tag_link("/en", "en")  # the last redirects to /en/
    (tmp_path / "index.html").write_bytes(firm(head=head).html)
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "index.html").write_bytes(firm(title="Окна").html)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        audit = audit_inputs([url], tmp_path / "none.db", Settings(pages=1, delay=0, allow_private=True))
        server.shutdown()
    found = [(each.code, each.details["tag"], each.details["target"]) for each in audit.profiles[0].findings]
    assert found == [("dead-url-tag", "canonical", f"{url}gone"), ("dead-url-tag", "hreflang", f"{url}de/")]
