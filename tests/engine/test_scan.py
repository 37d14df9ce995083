import gzip
import json
import random
import signal
import subprocess
import sys
import time
import tracemalloc

import pytest
from typer.testing import CliRunner

from sitelore import Store, scan
from sitelore.cli.app import build_app
from sitelore.engine import listing, reading, workers
from sitelore.engine import scan as engine
from sitelore.engine.listing import Batch
from sitelore.engine.scan import scan_into
from sitelore.model.errors import SiteloreError
from sitelore.model.summary import Summary
from sitelore.sources.filters import parse_filter
from sitelore.store.bulk import Bulk
from sitelore.store.rows import PageRow
from tests.cluster.crawls import firms, record, tangle, write


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(build_app(["scan", "load"]), arguments)


def start(folder, *inputs):
    command = [sys.executable, "-m", "sitelore", "scan", *inputs, "--format=jsonl", "--jobs=2"]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def stored(folder):
    with Store(folder / "sitelore.db") as store:
        assert store._db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return list(store.profiles())


def test_workers_share_one_archive(tmp_path, monkeypatch):
    name = write(tmp_path / "a.warc.gz", tangle())
    alone = scan(name)
    monkeypatch.setattr(engine, "STRETCH_BYTES", 3000)
    monkeypatch.setattr(workers, "_SECONDS_BEFORE_POOL", -1)
    monkeypatch.setattr(listing, "read_records", None)  # so this process cannot be the one that reads
    assert scan(name, jobs=2) == alone


def test_an_archive_gzipped_whole_is_read_in_batches(tmp_path):
    (path := tmp_path / "a.warc.gz").write_bytes(gzip.compress(b"".join(firms(50))))
    seen = []
    with Store(tmp_path / "a.db") as store:
        scan_into(store, [str(path)], on_progress=lambda summary: seen.append(summary.pages))
    assert seen[:2] == [100, 150]


def test_filtered_records_are_never_parsed(tmp_path, monkeypatch):
    parsed, read = [], reading.try_read_all
    monkeypatch.setattr(
        reading, "try_read_all", lambda pages, **rest: parsed.extend(pages) or read(pages, **rest)
    )
    with Store(tmp_path / "a.db") as store:
        summary = scan_into(
            store, [write(tmp_path / "a.warc", firms(5))], records=parse_filter(["f3.example"])
        )
        assert [*store.sites()] == ["f3.example"]
    assert (len(parsed), summary.pages, summary.sites, summary.filtered) == (3, 3, 1, 12)


def test_memory_does_not_grow_with_the_sites(tmp_path, monkeypatch):
    def perform(options, number):
        rows = [PageRow(f"s{number}-{n}.example", "", 0, 0, "", 0, 0, 0, 0, b"") for n in range(100)]
        return Batch(rows, summary=Summary(pages=100))

    monkeypatch.setattr(engine.FileScan, "_tasks", lambda *_: range(100))
    monkeypatch.setattr(engine, "_list", perform)
    monkeypatch.setattr(engine, "_read", lambda *_: Batch())
    monkeypatch.setattr(Store, "_try_judge", lambda *_: None)
    monkeypatch.setattr(Bulk, "has_profile", lambda *_: True)
    name = write(tmp_path / "a.warc", firms(1))
    with Store(tmp_path / "a.db") as store:
        tracemalloc.start()
        sites = scan_into(store, [name]).sites
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert sites == 10_000
    assert peak < 400_000  # a set of their names alone would take a megabyte


@pytest.mark.parametrize("name", ["missing.warc", "empty.warc", "*.wacz"])
def test_a_bad_input_leaves_no_store(cli, tmp_path, name):
    write(tmp_path / "empty.warc", [])
    assert name in str(cli("scan", name).exception)
    assert not list(tmp_path.glob("*.db*"))


def test_an_archive_without_pages_fails_only_if_it_is_damaged(cli, tmp_path):
    write(tmp_path / "images.warc", [record("https://a.example/a", "x", header="Content-Type: image/png")])
    write(tmp_path / "cut.warc", [firms(1)[0][:-50]])
    assert (cli("scan", "images.warc").exit_code, cli("scan", "cut.warc").exit_code) == (0, 1)


def test_min_confidence_filters_what_is_printed_and_not_what_is_stored(cli, tmp_path):
    write(tmp_path / "a.warc", firms(1))
    printed = json.loads(cli("scan", "*.warc", "--format=jsonl", "--min-confidence=1").stdout)
    assert (printed["places"], printed["scope"]) == ([], "none")
    assert stored(tmp_path)[0].places[0].name == "Самара"


@pytest.mark.parametrize("options", [["--cluster=local"], ["--output=out"], ["a.example", "--domain=ru"]])
def test_options_that_do_not_go_together(cli, tmp_path, options):
    assert isinstance(cli("scan", write(tmp_path / "a.warc", firms(1)), *options).exception, SiteloreError)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_kills_at_random_moments_lose_nothing(tmp_path):
    (path := tmp_path / "a.warc.gz").write_bytes(gzip.compress(b"".join([*tangle(), *firms(150, 20)])))
    chance = random.Random(1)
    for sign in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGKILL):
        log = tmp_path / "sitelore.db-wal"
        with start(tmp_path, path) as process:
            while process.poll() is None and not log.exists():
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 0.5))
            process.send_signal(sign)
            process.communicate()
        stored(tmp_path)
    with start(tmp_path, path) as process:
        assert len(process.communicate()[0].splitlines()) == 164
    assert stored(tmp_path) == scan(path)


def test_two_scans_write_at_once(tmp_path):
    records = [*tangle(), *firms(100, 20, pages=4)]
    names = [write(tmp_path / f"{n}.warc", records[n::2]) for n in range(2)]
    for process in [start(tmp_path, name) for name in names]:
        out, _ = process.communicate()
        assert (process.returncode, len(out.splitlines()) > 100) == (0, True)
    assert stored(tmp_path) == scan(*names)
