"""The manual's examples are run. Those that need the network or a user's files are checked for syntax."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from sitelore.cli.app import COMMANDS, build_app

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
APP = build_app(COMMANDS)
COMMAND = re.compile(r"^(?: {4}|\$ )?sitelore (?=[a-z-]+(?: |$))(.*)", re.MULTILINE)
OUTPUT_OPTIONS = ("-o", "--output", "--html")


def blocks(text, *languages):
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands_in(text):
    lines = COMMAND.findall("".join(blocks(text, "sh", "console")).replace("\\\n", ""))
    return [shlex.split(line, comments=True) for line in lines]


def runs_offline(arguments):
    inputs = [
        word
        for before, word in zip(["", *arguments], arguments, strict=False)
        if before not in OUTPUT_OPTIONS
    ]
    names = [word for word in inputs if re.fullmatch(r"\S*([a-z*]\.[a-z]|/)\S*", word)]
    is_example = all(name.startswith("examples/") or name.endswith(".example") for name in names)
    return is_example and arguments[0] not in ("serve", "download-geo-db", "load")


@pytest.fixture
def in_a_checkout(tmp_path, monkeypatch):
    """A folder with the examples, already scanned."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(APP, ["scan", "examples/sites"]).exit_code == 0


@pytest.mark.parametrize(
    "page", [page for page, text in PAGES.items() if "```" in text], ids=lambda p: p.name
)
def test_examples_run(page, in_a_checkout):
    group = typer.main.get_command(APP)
    for name, *rest in commands_in(PAGES[page]):
        if runs_offline([name, *rest]):
            result = CliRunner().invoke(APP, [name, *rest], catch_exceptions=False)
            assert result.exit_code == 0, (name, rest, result.output)
        else:
            known = {option for parameter in group.commands[name].params for option in parameter.opts}
            assert {word for word in rest if word.startswith("-")} <= known, (name, rest)
    for code in blocks(PAGES[page], "python"):
        program = compile(code, page.name, "exec")
        if "sitelore.crawl" not in code:
            exec(program, {})


@pytest.mark.parametrize("name", ["README.md", "README.ru.md"])
def test_the_readme_shows_real_output(name, in_a_checkout):
    shown = [block.splitlines() for block in blocks(PAGES[ROOT / name], "console")]
    assert shown
    for command, *lines in shown:
        printed = " ".join(CliRunner().invoke(APP, shlex.split(command)[2:]).stdout.split())
        for line in lines:
            assert " ".join(line.rstrip("…").split()) in printed


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_in_the_manual(command):
    assert re.search(rf"^\| `{command}[ `]", PAGES[ROOT / "docs" / "commands.md"], re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[path], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
