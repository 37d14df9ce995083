import json

import pytest
from typer.testing import CliRunner

from sitelore.cli.app import build_app
from sitelore.model.errors import SiteloreError

TEXT = "Мы делаем натяжные потолки. Цена натяжных потолков зависит от площади комнаты."
HTML = f"<!doctype html><title>Натяжные потолки</title><nav>Вакансии маляров</nav><p>{TEXT}</p>"


def keywords(*arguments, input=None):
    command = ["keywords", *map(str, arguments)]
    return CliRunner().invoke(build_app(["keywords"]), command, input=input, catch_exceptions=False).stdout


@pytest.mark.parametrize("content", [TEXT, HTML], ids=["text", "html"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1251"])
def test_a_file_in_any_encoding(tmp_path, content, encoding):
    (path := tmp_path / "page").write_text(content, encoding)
    found = [json.loads(line)["text"] for line in keywords(path, "--format", "jsonl").splitlines()]
    assert found[0] == "натяжные потолки"
    assert not any("маляр" in text for text in found)


def test_standard_input_by_frequency_as_csv():
    printed = keywords(
        "--method", "frequency", "--threshold", 0.5, "--format", "csv", input="окна окна окон дверь"
    )
    assert printed == "text,weight\nокна,0.75\n"


def test_empty_input_is_no_error(run):
    done = run("keywords", input="")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "No keywords.\n")


@pytest.mark.parametrize("content", [b"%PDF-1.7 obj", b"\x7fELF\x02\x01\x01\0\0\0\0" * 9, None])
def test_what_is_no_text_is_refused_by_name(tmp_path, content):
    if content:
        (tmp_path / "report").write_bytes(content)
    with pytest.raises(SiteloreError, match="report"):
        keywords(tmp_path / "report")
