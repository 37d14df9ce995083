import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from sitelore import Page, Store, crawl, read
from sitelore.engine.scan import scan_into
from sitelore.engine.visits import import_visits
from sitelore.model.visits import Rule
from sitelore.web import Settings, create_app
from sitelore.web.server import listen, server_for, url_of

MARKUP = "<img src=x onerror=alert(1)>"
SAVED = f"saved/{MARKUP}?.html"  # a site's name
_ESCAPED = MARKUP.replace("<", "&lt;")
_HOSTILE = f"""<title>Ловушка '"&lt;/script&gt;{_ESCAPED}</title><meta name=keywords content='{_ESCAPED}'>
<h1>Ловушка {_ESCAPED}</h1>
<footer>Адрес: г. Пермь, ул. Ленина, д. 5, тел. +7 342 200-00-00</footer>"""
_VISITORS = {"Самара": 220, "Москва": 60, "Казань": 14}


@pytest.fixture(scope="session")
def example_store(examples, tmp_path_factory):
    """The example sites, simulated visits to one, and two sites whose text and URLs are traps."""
    folder = tmp_path_factory.mktemp("web")
    rows = (
        f"okna-volga.example,2026-03-{day:02},{c},{n}" for day in range(1, 15) for c, n in _VISITORS.items()
    )
    (folder / "visits.csv").write_text("\n".join(["site,date,city,visitors", *rows]), "utf-8")
    traps = {
        "trap.example": "javascript:alert(1)//https://",
        SAVED: "file:///home/someone/a.html",
    }
    with Store(folder / "sites.db") as store:
        store.add(read(Page(url, _HOSTILE.encode(), site=site)) for site, url in traps.items())
        scan_into(store, [str(examples)])
        import_visits(
            store, [folder / "visits.csv"], Rule(), geo_db=None, site=None, log_format=None, say=print
        )
    return folder / "sites.db"


@contextmanager
def serving(db, **options):
    """Always on loopback, whatever interface the settings name."""
    options.setdefault("crawling", crawl.Settings(allow_private=True, delay=0))
    server = server_for(create_app(Settings(db=db, **options)))
    with listen("127.0.0.1", 0) as listener, httpx.Client(base_url=url_of(listener), timeout=60) as client:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            client.get("/static/icon.svg")
            yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def client(example_store, tmp_path_factory):
    """For tests that change nothing."""
    with serving(shutil.copy(example_store, tmp_path_factory.mktemp("shared") / "sites.db")) as client:
        yield client


@pytest.fixture
def db(example_store, tmp_path):
    return shutil.copy(example_store, tmp_path / "sites.db")


@pytest.fixture
def serve(db):
    """Starts a server of the test's own, with the given settings."""
    with ExitStack() as servers:
        yield lambda db=db, **options: servers.enter_context(serving(db, **options))


@contextmanager
def _hosting(folder):
    """An example site on loopback. It holds back its inner pages while `gate` is clear."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            if self.path.endswith(".html"):
                server.gate.wait(20)
            super().do_GET()

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    server.asked, server.gate, server.url = [], threading.Event(), f"http://127.0.0.1:{server.server_port}/"
    server.gate.set()
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    try:
        yield server
    finally:
        server.gate.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def live_site(examples):
    with _hosting(examples / "okna-volga.example") as server:
        yield server


@pytest.fixture
def other_site(examples):
    with _hosting(examples / "amur-okna.example") as server:
        yield server


@pytest.fixture
def register(live_site, other_site, dead_url):
    """A row that agrees, one that fails, one that differs, and one that names a file of the server."""
    sites = {live_site.url: "Самара", dead_url: "Тверь", other_site.url: "Омск", __file__: "Тула"}
    rows = (f"{number};{site};{city}" for number, (site, city) in enumerate(sites.items(), 1))
    return "\n".join(["№;Сайт;Город", *rows]).encode("cp1251")


@pytest.fixture
def dead_url():
    """A port of our own that accepts nothing."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unused.getsockname()[1]}/"
