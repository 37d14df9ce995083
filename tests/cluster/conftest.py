import re
import threading
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import pytest

from sitelore.engine.cluster import plan
from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.scan import scan_to_folder
from sitelore.engine.cluster.tasks import perform
from sitelore.export.parquet import read_parquet, write_parquet
from sitelore.model.errors import SiteloreError
from sitelore.pipeline.reading import EXTRACTOR_VERSION
from sitelore.sources import remote


class InProcess:
    """Runs a cluster's tasks here, and remembers them."""

    def __init__(self, out):
        self.out, self.before = out, lambda task: None

    def run(self, tasks, folder):
        for task in tasks:
            self.ran.append(type(task).__name__)
            try:
                self.before(task)
                with TemporaryDirectory() as scratch:
                    perform(task, folder, EXTRACTOR_VERSION, Path(scratch))
            except SiteloreError as error:
                yield task, str(error)
            else:
                yield task, None

    def scan(self, *inputs, **options):
        self.ran = []
        return scan_to_folder(inputs, Folder(str(self.out)), self, write_parquet, **options)

    def profiles(self):
        found = (profile for file in self.out.glob("profiles/*") for profile in read_parquet(file))
        return sorted(found, key=lambda profile: profile.site)


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "PARTITION_SCALE", 2)  # so that a few pages make several partitions
    return InProcess(tmp_path / "out")


@pytest.fixture
def web(tmp_path, monkeypatch):
    """Serves the scratch folder, with ranges or without, also as a proxy. It can refuse requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if next(server.refusals, False):
                return self.send_error(503)
            if not (file := tmp_path / urlsplit(self.path).path[1:]).is_file():
                return self.send_error(404)
            data, asked = file.read_bytes(), re.findall(r"\d+", self.headers.get("Range", "")) * server.ranges
            if asked and int(asked[0]) >= server.fails_from:
                return self.send_error(503)
            data = data[int(asked[0]) : int(asked[1]) + 1] if asked else data
            self.send_response(206 if asked else 200)
            if server.tells_size:
                self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            server.sent[file.suffixes[0]] += len(data) * (self.command == "GET")
            with suppress(OSError):
                self.wfile.write(data * (self.command == "GET"))
            return None

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}"
    server.ranges, server.tells_size, server.fails_from = True, True, float("inf")
    server.refusals, server.sent = iter(()), Counter()
    monkeypatch.setattr(remote, "_PAUSES", (0,))
    monkeypatch.setattr(remote, "_PAUSES_WHEN_BUSY", (0,) * 8)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
