"""The commands as processes, in a world that fails them."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sitelore import Store
from sitelore.engine.visits import import_visits
from sitelore.model.visits import Rule
from tests.cluster.crawls import CITIES

resource = pytest.importorskip("resource", reason="needs POSIX")


@pytest.fixture
def start(tmp_path):
    def start(*arguments, stdout=subprocess.PIPE, file_bytes=None, **variables):
        return subprocess.Popen(
            [sys.executable, "-m", "sitelore", *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": "1", **variables},
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            preexec_fn=file_bytes and (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes,) * 2)),
        )

    return start


@pytest.fixture
def tables(tmp_path):
    """Each holds the visits of five sites of its own."""
    paths = [tmp_path / f"{number}.csv" for number in range(12)]
    for path in paths:
        rows = (
            f"s{path.stem}-{n}.example,2026-05-{day:02},{city},90\n"
            for n, city in enumerate(CITIES)
            for day in range(1, 15)
        )
        path.write_text("site,date,city,visitors\n" + "".join(rows), "utf-8")
    return paths


def stored(path):
    with Store(path) as store:
        assert store._db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        store.refresh()
        return list(store.profiles())


def undisturbed(tables):
    with Store(tables[0].with_name("other.db")) as store:
        return import_visits(store, tables, Rule()).profiles


# One for each way of printing: buffered text, bytes, Rich, and a ZIP file.
@pytest.mark.parametrize("command", ["tags teplodom.example", "export", "report", "export --format=xlsx"])
def test_a_closed_pipe_ends_a_command_in_silence(start, db, command):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*command.split(), stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_results_that_cannot_be_written_are_a_failure(start, db):
    with Path("/dev/full").open("wb") as full:
        process = start("tags", "teplodom.example", stdout=full)
    [line] = process.communicate()[1].splitlines()
    assert (process.returncode, line.startswith("sitelore: standard output:")) == (1, True)


def test_an_export_to_a_full_disk_leaves_the_older_file(start, db, tmp_path):
    (older := tmp_path / "sites.jsonl").write_bytes(b"older")
    with Store(db):  # open, so that its side files need not be written
        process = start("export", "-o", older, file_bytes=4096)
        [line] = process.communicate()[1].splitlines()
    assert (process.returncode, "cannot be written" in line) == (1, True)
    assert (older.read_bytes(), sorted(tmp_path.iterdir())) == (b"older", [db, older])


def test_a_full_disk_loses_no_visits_that_were_reported(start, db, tables):
    before = len(stored(db))
    process = start("visits", *tables, file_bytes=100_000)
    *reported, failure = process.communicate()[1].splitlines()
    assert (process.returncode, failure.startswith("sitelore: sitelore.db:")) == (1, True)
    assert len(stored(db)) - before == 5 * len(reported) > 0


def test_kills_lose_no_visits_that_were_reported(start, tables, tmp_path):
    chance = random.Random(1)
    for reported in (1, 6, 12):
        with start("visits", *tables) as process:
            assert all("stored" in process.stderr.readline() for _ in range(reported))
            time.sleep(chance.uniform(0, 0.01))
            process.kill()
        files, rest = divmod(len(stored(tmp_path / "sitelore.db")), 5)
        assert (files >= reported, rest) == (True, 0)
    start("visits", *tables).communicate()
    assert stored(tmp_path / "sitelore.db") == undisturbed(tables)


def test_two_imports_write_at_once(start, tables, tmp_path):
    for process in [start("visits", *tables[:8]), start("visits", *tables[:3:-1])]:
        process.communicate()
        assert process.returncode == 0
    assert stored(tmp_path / "sitelore.db") == undisturbed(tables)


def test_cyrillic_names_in_an_ascii_locale(start, examples, tmp_path):
    shutil.copytree(examples / "okna-volga.example", tmp_path / "мои сайты" / "окна.рф")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    for command in (["scan", "мои сайты"], ["search", "балконы"]):
        out, _ = start(*command, "--db=моя база", "--format=jsonl", **ascii_only).communicate()
        assert json.loads(out)["site"] == "окна.рф"
