"""No command writes over what it reads, passes on a terminal's commands, or ends in a traceback."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from sitelore import SiteloreError, scan
from sitelore.cli.app import COMMANDS, build_app
from tests.cluster.crawls import page, record, write

APP = build_app(COMMANDS)
ESCAPE = "\x1b]0;owned\x07"


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(APP, arguments, color=True)


@pytest.mark.parametrize(
    "command",
    [
        "audit site --html site/index.html",
        "audit site/*.html --html site/index.html",
        "scan list.csv --db s.xlsx -o s.xlsx",
        "scan list.csv -o list.csv",
        "scan list.csv --save-warc out.csv -o out.csv",
        "scan a.warc --save-warc a.warc",
        "changes --since 2020-01-01 --db s.xlsx -o s.xlsx",
    ],
)
def test_no_command_writes_over_what_it_reads(cli, tmp_path, command):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("<html><p>Окна", "utf-8")
    (tmp_path / "list.csv").write_text("site\n127.0.0.1:9\n")
    scan(write(tmp_path / "a.warc", [page("a.example")]), db="s.xlsx")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    assert "name another file" in str(cli(*command.split()).exception)
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize("format", ["table", "csv"])
def test_an_escape_sequence_in_a_url_or_a_files_name_stays_text(cli, tmp_path, format):
    body = (
        f'<link rel=canonical href="https://b.example/{ESCAPE}"><p>Окна. Наш адрес: г. Омск, ул. Мира, д. 7'
    )
    write(tmp_path / "a.warc", [record(f"https://a.example/contacts{ESCAPE}", body), page("%1b.example")])
    (tmp_path / f"{ESCAPE}.html").write_text(f"<html>{body}", "utf-8")
    for command in (
        ["scan", "a.warc", f"{ESCAPE}.html"],
        ["audit", "a.warc"],
        ["show", "a.example"],
        ["show", "b.example"],
        ["search", "окна"],
    ):
        printed = cli(*command, "--format", format).output
        assert (".example" in printed, "\x1b]" in printed, "\x1b." in printed) == (True, False, False)


@pytest.mark.parametrize("damage", ["UPDATE profiles SET profile = '{'", "UPDATE pages SET text = x'00ff'"])
def test_a_corrupt_record_is_one_line_and_can_be_mended(cli, tmp_path, damage):
    cli("scan", name := write(tmp_path / "a.warc", [page("a.example")]))
    with closing(sqlite3.connect("sitelore.db")) as connection, connection:
        connection.execute(damage)
    error = cli("search", "окна").exception
    assert (isinstance(error, SiteloreError), "damaged" in str(error)) == (True, True)
    assert [
        cli(*each).exit_code for each in (["forget", "a.example"], ["scan", name], ["search", "окна"])
    ] == [0] * 3


def test_ctrl_c_at_start_up():
    interrupt = "class Finder:\n def find_spec(name, *_):\n  if name == 'typer': raise KeyboardInterrupt"
    code = f"import sys\n{interrupt}\nsys.meta_path.insert(0, Finder)\nfrom sitelore.cli import main\nmain()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_ctrl_c_that_lands_in_a_finaliser_still_stops_the_command():
    program = """
import time
from sitelore.cli import app, main
class Finalised:
    def __del__(self): raise KeyboardInterrupt
def work():
    Finalised()
    for _ in range(1000): time.sleep(0.01)
app.main = work
main()
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (130, b"")
