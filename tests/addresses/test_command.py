import csv
import json

TEXT = "Офис: г. Тула, ул. Мира, 5"


def test_an_argument_gives_a_list_of_parts(run):
    assert run("addresses", TEXT).stdout.split()[5:11] == ["city", "Тула", "street", "Мира", "house", "5"]


def test_standard_input_and_files_give_the_same(run, tmp_path):
    (tmp_path / "in.txt").write_text(TEXT, "utf-16")
    piped = run("addresses", "--format", "jsonl", input=TEXT).stdout
    assert json.loads(piped)["text"] == "г. Тула, ул. Мира, 5"
    assert run("addresses", "-f", "in.txt", "--format", "jsonl").stdout == piped


def test_each_line_keeps_its_row(run):
    printed = run("addresses", "--each-line", "--format", "csv", input="Кирова, 41\n\n=1+1\n").stdout
    rows = [(row["text"], row["house"]) for row in csv.DictReader(printed.splitlines())]
    assert rows == [("Кирова, 41", "41"), ("", ""), ("'=1+1", "")]


def test_mistakes_are_named(run):
    missing, unknown = run("addresses", "-f", "none.txt"), run("addresses", TEXT, "--language", "xx")
    assert missing.returncode and "none.txt" in missing.stderr
    assert unknown.returncode and "xx: no address model" in unknown.stderr
