"""Pages in a real Chromium, which reaches nothing but the loopback servers of these tests."""

import asyncio
import base64
import hashlib
import json
import socket
from dataclasses import replace
from itertools import pairwise

import psutil
import pytest

from sitelore import scan
from sitelore.crawl import can_render, guard
from sitelore.engine.live import scan_sites
from sitelore.model.errors import SiteloreError
from tests.crawl.pages import contacts, home, site
from tests.crawl.server import redirect, reply
from tests.sites import FILLER

pytestmark = pytest.mark.skipif(not can_render(), reason="needs Playwright and Chromium")

DRAW = f"const draw = text => document.body.innerHTML = `<p>{FILLER}</p><footer>${{text}}</footer>`;"


def app(code, tags=""):
    return f"<html><title>Окна</title><body>{tags}<script>{DRAW}{code}</script>"


def scanned(web, store, *sites, warc=None, **limits):
    scan_sites(store, sites, replace(web.settings, render=True, pages=1, **limits), warc=warc)
    assert not [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
    return [store.profile(each) for each in sites]


def web_socket(web, message):
    async def answer(reader, writer):
        key = web.requests[-1].headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        accept = base64.b64encode(hashlib.sha1(key.encode()).digest()).decode()
        headers = f"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {accept}"
        writer.write(f"HTTP/1.1 101 X\r\n{headers}\r\n\r\n".encode())
        await reader.read(1)
        writer.write(bytes([0x81, len(message.encode())]) + message.encode())
        await asyncio.sleep(1)

    return answer


def test_an_address_put_together_from_replies_is_placed_and_saved(web, store, tmp_path):
    code = """
        const live = new WebSocket("ws://a.example/live");
        live.onopen = () => live.send("street?");
        Promise.all([
            fetch("//api.example/old", {headers: {"X-Key": "k"}}).then(reply => reply.json()),
            fetch("/house", {method: "POST"}).then(reply => reply.text()),
            new Promise(done => live.onmessage = event => done(event.data)),
        ]).then(([firm, house, street]) => {
            draw("");
            const shadow = document.querySelector("footer").attachShadow({mode: "open"});
            shadow.append(`${firm.t}, ${street} ${house}`);
        })"""
    web.pages = {
        "a.example/": app(
            code, '<img src="/a.png"><video src="/a.mp4"></video><link rel=stylesheet href=/a.css>'
        ),
        "api.example/old": redirect("/firm"),
        "api.example/firm": reply(json.dumps({"t": "г. Самара"}), Access_Control_Allow_Origin="*"),
        "a.example/house": "106А",
        "a.example/live": web_socket(web, "ул. Ново-Садовая,"),
    }
    [profile] = scanned(web, store, "a.example", warc=tmp_path / "a.warc", delay=0.05)
    assert (profile.places[0].name, profile.addresses[0].house) == ("Самара", "106А")
    own = [request for request in web.requests if request.host == "a.example"]
    assert sorted(request.path for request in own) == ["/", "/house", "/live", "/robots.txt"]
    assert all(b.time - a.time >= 0.05 for a, b in pairwise(own))
    assert [(each.site, each.addresses[0].house) for each in scan(tmp_path / "a.warc")] == [
        ("a.example", "106А")
    ]


def test_a_page_never_reaches_a_server_that_the_guard_refuses(web, store, monkeypatch):
    reached = []
    with socket.socket() as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        for listener in (tcp, udp):
            listener.bind(("127.0.0.1", 0))
            listener.setblocking(False)
        tcp.listen()
        second, by_udp = (f"127.0.0.1:{listener.getsockname()[1]}" for listener in (tcp, udp))
        refusing = guard.public_socket

        def all_but_the_site(target):
            if target[4][1] in (web.server.ports[80], web.server.closed_port):
                return socket.socket(*target[:3])
            reached.append(target[4])
            return refusing(target)

        monkeypatch.setattr(guard, "public_socket", all_but_the_site)
        asks = f"fetch('http://{second}/'); new WebSocket('ws://{second}/')"
        code = f"""
            for (const ask of [
                () => {{ {asks} }},
                () => fetch("/away"),
                () => new WebSocket("ws://a.example/away"),
                () => new Worker(URL.createObjectURL(new Blob([`{asks}`]))),
                () => new SharedWorker(URL.createObjectURL(new Blob([`{asks}`]))),
                () => navigator.serviceWorker.register("/worker.js"),
                () => navigator.sendBeacon("http://{second}/"),
                () => new EventSource("http://{second}/"),
                () => window.open("http://{second}/"),
                () => {{
                    const peer = new RTCPeerConnection({{iceServers: [{{urls: "stun:{by_udp}"}}]}});
                    peer.createDataChannel("a"), peer.setLocalDescription();
                }},
                () => setTimeout(() => {{ draw("Готово"); location = "http://{second}/" }}, 300),
            ]) try {{ ask() }} catch {{}}"""
        tags = f"""<script src="http://{second}/a.js"></script><iframe src="http://{second}/"></iframe>
            <iframe src="/away"></iframe><link rel="preconnect" href="http://{second}/">"""
        web.pages = {
            "a.example/": app(code, tags),
            "a.example/away": redirect(f"http://{second}/"),
            "a.example/worker.js": reply(asks, content_type="text/javascript"),
        }
        [profile] = scanned(web, store, "a.example", allow_private=False)
        assert (str(profile.outcome), bool(reached)) == ("no evidence", True)  # rendered, and refused
        for receive in (tcp.accept, lambda: udp.recv(1)):
            with pytest.raises(BlockingIOError):
                receive()


def test_a_script_may_set_a_cookie_and_move_the_site(web, store):
    move = app("location = 'http://b.example/'")
    web.pages = {"a.example/": [app("document.cookie = 'ok=1'; location.reload()"), move]}
    web.pages["b.example/"] = home() + contacts()
    [profile] = scanned(web, store, "a.example")
    assert (profile.site, profile.places[0].name) == ("b.example", "Самара")
    assert [each.headers.get("cookie") for each in web.requests if each.path == "/"] == [None, "ok=1", None]


def test_a_browser_that_hangs_or_swells_costs_one_site(web, store):
    swell = "const kept = []; while (kept.push(new Uint8Array(2e8).fill(1)) < 7);"
    web.pages = site("c.example") | {"a.example/": app("for (;;);"), "b.example/": app(swell)}
    [hung] = scanned(web, store, "a.example", render_timeout=1)
    swollen, other = scanned(web, store, "b.example", "c.example/contacts", render_memory=2**30)
    assert {str(hung.outcome), str(swollen.outcome)} == {"partly fetched: the browser crashed or hung on /"}
    assert other.places


def test_a_missing_browser_is_told_of_before_any_request(web, monkeypatch):
    monkeypatch.setenv("SITELORE_CHROMIUM", "no-such-browser")
    with pytest.raises(SiteloreError, match="no-such-browser is not a program"):
        web.fetch(render=True)
    assert not web.requests


def test_so_is_one_that_does_not_start(web, monkeypatch):
    monkeypatch.setenv("SITELORE_CHROMIUM", "false")
    web.pages = {"a.example/": app("")}
    with pytest.raises(SiteloreError, match="the browser did not start"):
        web.fetch(render=True)


def test_a_page_with_text_starts_no_browser(web, monkeypatch):
    monkeypatch.setattr("sitelore.crawl.browser.open_browser", None)
    web.pages = {"a.example/": home() + "<script></script>"}
    assert web.fetch(render=True).readings
