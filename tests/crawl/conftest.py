import os
import ssl
from dataclasses import replace

import pytest
import trustme

from sitelore import Store
from sitelore.crawl import Settings, fetch_site
from tests.crawl.server import NOT_FOUND, Loopback, Server, reply


class Web:
    """Invented hosts. `pages` maps "host/path" to HTML, to a reply, or to a list of replies given in turn."""

    def __init__(self, authority, tls):
        self.pages, self.requests = {}, []
        self.server = Server(self._answer, authority.server if tls else None)
        resolver = Loopback(self.server.ports, lambda host: any(k.startswith(f"{host}/") for k in self.pages))
        self.settings = Settings(allow_private=True, delay=0, resolver=resolver, tls=authority.client)

    def _answer(self, request):
        self.requests.append(request)
        answer = self.pages.get(request.host + request.path, NOT_FOUND)
        if isinstance(answer, list):
            answer = answer.pop(0)
        return reply(answer) if isinstance(answer, str) else answer

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def fetch(self, url="a.example", **limits):
        return fetch_site(url, settings=replace(self.settings, **limits))


class Authority:
    def __init__(self):
        issuer = trustme.CA()
        self.server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        issuer.issue_cert("a.example", "www.a.example").configure_cert(self.server)
        self.client = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        issuer.configure_trust(self.client)


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ftp_proxy", "unused")  # with any variable set, the system's own settings are not read


@pytest.fixture(scope="session")
def authority():
    return Authority()


@pytest.fixture
def web(authority):
    web = Web(authority, tls=False)
    yield web
    web.server.close()


@pytest.fixture
def secure_web(authority):
    web = Web(authority, tls=True)
    yield web
    web.server.close()


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "sitelore.db") as store:
        yield store
