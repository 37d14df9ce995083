"""Getting in, and every way of failing to."""

import asyncio
import gzip
from zlib import crc32

import pytest

from sitelore import judge, merge, scan
from sitelore.crawl import guard
from sitelore.model.errors import SiteloreError
from tests.cluster.crawls import record, write
from tests.crawl.pages import home, site
from tests.crawl.server import bomb, drip, flood, hang, hang_up, redirect, reply


def urls(fetched):
    return [reading.facts.url for reading in fetched.readings]


def test_a_bare_domain_is_tried_over_https_first(secure_web):
    secure_web.pages = site()
    assert urls(secure_web.fetch()) == ["https://a.example/", "https://a.example/contacts"]


def test_an_http_only_site(web):
    web.pages = site()
    assert urls(web.fetch()) == ["http://a.example/", "http://a.example/contacts"]
    assert "sitelore" in web.requests[0].headers["user-agent"]


def test_whoever_types_https_gets_a_checked_certificate_or_nothing(secure_web):
    secure_web.pages = site("b.example")
    assert secure_web.fetch("https://b.example").outcome.cause == "TLS error"
    assert not secure_web.requests
    assert urls(secure_web.fetch("b.example"))[0] == "http://b.example/"


def test_a_site_that_has_only_a_www_name(web):
    web.pages = site("www.a.example")
    assert urls(web.fetch())[0] == "http://www.a.example/"


def test_cyrillic_domains_and_paths(web):
    web.pages = {"xn--80atjc.xn--p1ai/": home({"/контакты": ""})}
    assert web.fetch("Окна.рф").site == "окна.рф"
    assert "/контакты" in web.paths


def test_a_redirect_in_a_legacy_encoding_keeps_its_bytes(web):
    web.pages = {"a.example/": redirect("/\udcff"), "a.example/\\xff": home()}
    assert urls(web.fetch()) == ["http://a.example/%FF"]


def test_a_redirect_within_the_site_is_its_home_page(web):
    moved = {f"a.example/{path}": redirect(f"//www.a.example/{path or 'ru/'}") for path in ("", "robots.txt")}
    web.pages = {**moved, "www.a.example/ru/": home()}
    fetched = web.fetch(pages=1)
    assert ([r.facts.key for r in fetched.readings], fetched.aliases) == ([""], [])
    assert web.paths == ["/robots.txt", "/robots.txt", "/", "/ru/"]


@pytest.mark.parametrize(
    "answer",
    [
        redirect("http://b.example/"),
        '<meta http-equiv="refresh" content="0; url=http://b.example/">',
        '<frameset><frame src="http://b.example/"></frameset>',
    ],
)
def test_a_move_to_another_host_is_followed_and_recorded(web, answer):
    web.pages = {"a.example/": answer, **site("b.example")}
    fetched = web.fetch()
    assert (fetched.site, fetched.aliases, len(fetched.readings)) == ("b.example", ["a.example"], 2)


def test_a_cookie_comes_back(web):
    web.pages = {"a.example/": [redirect("/", Set_Cookie="seen=1; Path=/"), home()]}
    web.fetch(pages=1)
    assert web.requests[-1].headers["cookie"] == "seen=1"


@pytest.mark.parametrize(
    ("cookie", "sent"),
    [
        ("seen=1; Domain=.a.example", "seen=1"),
        ("seen=a/b+c==; domain=a.example; expires=never", "seen=a/b+c=="),
        ("seen=Yes; Domain=A.Example", "seen=Yes"),
        ("seen=1", None),
        ("seen=1; Domain=b.example", None),
        ("seen=1; Domain=a.example; Max-Age=0", None),
        ("seen=\udcff; Domain=a.example", None),
    ],
    ids=ascii,
)
def test_a_cookie_goes_to_the_hosts_that_it_names(web, cookie, sent):
    web.pages = {"a.example/": redirect("//www.a.example/", Set_Cookie=cookie), "www.a.example/": home()}
    assert web.fetch(pages=1).readings
    assert web.requests[-1].headers.get("cookie") == sent


@pytest.mark.parametrize(
    ("refresh", "url"),
    [
        ("0; url=/ru/", "a.example/ru/"),
        ("3;URL='http://b.example/'", "b.example/"),
        ("0, /ru/", "a.example/ru/"),
        ("5", "a.example/"),
        ("0; url=/", "a.example/"),
        ("1800; url=/ru/", "a.example/"),
        ("0; url=javascript:go()", "a.example/"),
    ],
)
def test_the_refresh_header_is_a_redirect(web, refresh, url):
    web.pages = {"a.example/": reply(home(), Refresh=refresh), "a.example/ru/": home(), "b.example/": home()}
    assert urls(web.fetch(pages=1)) == [f"http://{url}"]


def test_and_needs_no_page_around_it(web):
    web.pages = {
        "a.example/": reply(content_type="text/plain", Refresh="0;url=/ru/"),
        "a.example/ru/": home(),
    }
    assert urls(web.fetch(pages=1)) == ["http://a.example/ru/"]


@pytest.mark.parametrize(
    ("head", "encoding", "sent"),
    [
        ('<meta charset="windows-1251">', "cp1251", "cp1251"),
        ("", "cp1251", "cp1251"),
        ('<meta charset="koi8-r">', "koi8-r", "koi8-r"),
        ('<meta charset="windows-1251">', "ascii", "cp1251"),
        ('<meta charset="windows-1251">', "utf-8", "utf-8"),
        ("", "utf-16", "utf-8"),
    ],
)
def test_a_query_is_sent_in_the_encoding_of_its_page_and_a_path_in_utf8(web, head, encoding, sent):
    page = home({"/о?p=контакты&n=1": "Контакты"}, head).encode(encoding, "xmlcharrefreplace")
    web.pages = {"a.example/": reply(page)}
    web.fetch(pages=2)
    assert f"/о?p={'контакты'.encode(sent).decode(errors='backslashreplace')}&n=1" in web.paths


PAGE = home().encode()
CHUNKED = b"%x\r\n%b\r\n0\r\n\r\n" % (len(PAGE), PAGE)


@pytest.mark.parametrize(
    ("lines", "body"),
    [
        ("".join(f"Set-Cookie: c{n}=1\r\n" for n in range(300)) + "Content-Length: {n}", PAGE),
        ("Content-Length: {n}\r\ncontent-length: {n}", PAGE),
        ("Content-Length: {n}, {n}", PAGE),
        ("Content-Length : {n}\nno colon here\r\nX-Folded: a\r\n b\r\nBad Name: c", PAGE),
        ("Content-Length: 5\r\nTransfer-Encoding: chunked", CHUNKED),
    ],
    ids=["many", "length twice", "length listed", "malformed", "length and chunks"],
)
def test_headers_that_a_browser_takes(web, lines, body):
    hints = "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
    answer = f"{hints}HTTP/1.1 200 OK\r\n{lines.format(n=len(PAGE))}\r\n\r\n".encode() + body

    async def in_pieces(reader, writer):
        for piece in (answer[:3], answer[3:60], answer[60:]):
            writer.write(piece)
            await asyncio.sleep(0.005)

    web.pages = {"a.example/": [answer, in_pieces]}
    assert [web.fetch(pages=1).readings[0].facts.digest for _ in range(2)] == [crc32(PAGE)] * 2


def test_a_packed_page(web):
    web.pages = {"a.example/": reply(gzip.compress(home().encode()), Content_Encoding="gzip")}
    assert web.fetch().readings[0].facts.declared.title == "Окна"


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (reply(status=404), "HTTP status: 404"),
        (reply("Forbidden", 403), "HTTP status: 403"),
        (reply(status=403, cf_mitigated="challenge"), "bot wall: 403"),
        (reply("<title>Just a moment...</title>", 503), "bot wall: 503"),
        ("<html><h1>Подтвердите, что вы не робот</h1>", "bot wall"),
        ('<html><div id="app"></div><script src="/app.js"></script>', "needs JavaScript"),
        (reply("%PDF-", content_type="application/pdf"), "not HTML: application/pdf"),
        (redirect("/"), "too many redirects"),
        (redirect("file:///a"), "invalid URL: a redirect to what is not an http or https URL"),
        (bomb(6), "too large"),
        (flood, "too large"),
        (hang_up, "bad response: the connection broke"),
        (reply(home(), content_length=5), "bad response: not valid HTTP"),
        (b"no HTTP at all\r\n\r\n", "bad response: not valid HTTP"),
        (reply(b"\x1f\x8b no gzip", Content_Encoding="gzip"), "bad response: damaged compression"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_failure_has_its_cause(web, answer, outcome):
    web.pages = {"a.example/": answer}
    assert str(web.fetch().outcome) == outcome


@pytest.mark.parametrize("answer", [hang, drip])
def test_the_time_limit_covers_the_whole_answer(web, answer):
    web.pages = {"a.example/": answer}
    assert web.fetch(timeout=0.3).outcome.cause == "timeout"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("missing.example", "no such host"),
        ("https://a.example", "no connection"),
        ("ftp://a.example", "invalid URL"),
        ("http://", "invalid URL"),
        ("a.example:99999", "invalid URL"),
    ],
)
def test_failures_before_any_request(web, url, cause):
    web.pages = site()
    assert (web.fetch(url).outcome.cause, web.requests) == (cause, [])


@pytest.mark.parametrize(("hops", "cause"), [(5, "fetched"), (6, "too many redirects")])
def test_five_redirects(web, hops, cause):
    web.pages = {f"a.example/{n or ''}": redirect(f"/{n + 1}") for n in range(hops)} | {
        f"a.example/{hops}": home()
    }
    assert web.fetch().outcome.cause == cause


def test_it_works_where_an_event_loop_is_running(web):
    async def notebook():
        return web.fetch()

    web.pages = site()
    assert len(asyncio.run(notebook()).readings) == 2


@pytest.mark.parametrize("url", ["a.example", "http://127.0.0.1:{port}/"])
def test_a_private_address_is_refused(web, url):
    web.pages = site()
    fetched = web.fetch(url.format(port=web.server.ports[80]), allow_private=False)
    assert (fetched.outcome.cause, web.requests) == ("private address", [])


def test_and_after_a_redirect(web, monkeypatch):
    # The server passes for public until it has redirected.
    monkeypatch.setattr(guard, "is_public", lambda _: "/" not in web.paths)
    web.pages = {"a.example/": redirect("http://b.example/"), **site("b.example")}
    assert web.fetch(allow_private=False).outcome.cause == "private address"
    assert {request.host for request in web.requests} == {"a.example"}


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fe80::1 "  # noqa: SIM905
    "fc00::1 fec0::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::".split(),
)
def test_addresses_that_are_not_public(address):
    assert not guard.is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"])
def test_addresses_that_are(address):
    assert guard.is_public(address)


@pytest.fixture
def proxied(web, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://user:secret@127.0.0.1:{web.server.ports[80]}")
    web.pages = site()
    return web


def test_a_private_proxy_serves_public_sites(proxied, monkeypatch):
    monkeypatch.setattr(guard, "is_public", lambda _: True)
    monkeypatch.setattr(guard, "public_socket", None)
    assert len(proxied.fetch("http://a.example", allow_private=False).readings) == 2
    assert all("proxy-authorization" in request.headers for request in proxied.requests)


@pytest.mark.parametrize(("host", "cause"), [("a.example", "private address"), ("b.example", "no such host")])
def test_the_proxy_is_asked_only_for_what_is_known_to_be_public(proxied, host, cause):
    assert (proxied.fetch(f"http://{host}", allow_private=False).outcome.cause, proxied.requests) == (
        cause,
        [],
    )


def test_no_proxy(proxied, monkeypatch):
    monkeypatch.setenv("no_proxy", "a.example")
    proxied.fetch("http://a.example")
    assert ["proxy-authorization" in request.headers for request in proxied.requests] == [False] * 3


def test_a_proxy_that_is_down(web, monkeypatch):
    monkeypatch.setenv("all_proxy", f"127.0.0.1:{web.server.closed_port}")
    assert web.fetch().outcome.cause == "proxy error"


def test_a_socks_proxy_is_not_silently_bypassed(web, monkeypatch):
    monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{web.server.closed_port}")
    with pytest.raises(SiteloreError, match="all_proxy: only http"):
        web.fetch()


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        ("noindex, nofollow", True),
        ("googlebot: noindex", True),
        ("somebot: noindex", False),
        ("max-image-preview:none", False),
    ],
)
def test_a_header_may_keep_a_page_out_of_search(web, tmp_path, rules, counts):
    web.pages = {"a.example/": reply(home(), **{"X-Robots-Tag": rules})}
    archived = record("http://a.example/", home(), header=f"X-Robots-Tag: {rules}")
    live = judge(merge(*(reading.facts for reading in web.fetch(pages=1).readings)))
    for profile in (live, *scan(write(tmp_path / "a.warc", [archived]))):
        quoted = [f"X-Robots-Tag: {rules}" in f.evidence for f in profile.findings if f.code == "noindex"]
        assert quoted == [True] * counts
