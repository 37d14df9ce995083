import csv
import json
from io import BytesIO, StringIO

import duckdb
import msgspec
import pytest
from python_calamine import CalamineWorkbook
from rdflib import RDF, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic

from sitelore import Profile, SiteloreError
from sitelore.export import FORMATS, xlsx
from sitelore.export.files import replacing
from sitelore.export.opensearch import MAPPING
from sitelore.export.parquet import read_parquet, write_parquet
from sitelore.model.audience import Audience, Bar
from sitelore.model.outcome import Cause, Outcome

SCHEMA = Namespace("http://schema.org/")
SITES = ["blog.example", "chain.example", "samara.example", "ufa.example"]
TITLE = '=1+1 "a" \\ </script><!-- & ёж'


def sheets(data):
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    return [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]


def test_jsonl(exported, store):
    assert msgspec.json.Decoder(Profile).decode_lines(exported("jsonl")) == list(store.profiles())


def test_csv_is_fit_for_excel(exported):
    text = exported("csv").decode()
    rows = list(csv.DictReader(StringIO(text.removeprefix("\ufeff"))))
    assert text[0] == "\ufeff"
    assert [row["site"] for row in rows] == SITES
    assert (rows[3]["city"], rows[3]["title"], rows[3]["inn"]) == ("Уфа", f"'{TITLE}", "'0274062111")


def test_xlsx_keeps_text_as_text(exported):
    ((header, *rows),) = sheets(exported("xlsx"))
    row = dict(zip(header, rows[3], strict=True))
    assert (row["title"], row["inn"], round(row["lat"])) == (TITLE, "0274062111", 55)


def test_xlsx_goes_on_in_another_sheet(exported, monkeypatch):
    monkeypatch.setattr(xlsx, "ROWS_A_SHEET", 3)
    firsts = [[row[0] for row in sheet] for sheet in sheets(exported("xlsx"))]
    assert firsts == [["site", *SITES[:3]], ["site", SITES[3]]]


def test_xlsx_takes_no_text_for_its_own_xml():
    xlsx.write_xlsx([Profile(site="a.example", title="<r>a & <b</r>")], out := BytesIO())
    assert "<r>a & <b</r>" in [str(cell).strip() for cell in sheets(out.getvalue())[0][1]]


def test_duckdb_reads_nested_parquet(exported, tmp_path):
    (path := tmp_path / "lore.parquet").write_bytes(exported("parquet"))
    query = "SELECT site, places[1].region FROM read_parquet(?) WHERE scope = 'local'"
    assert duckdb.execute(query, [str(path)]).fetchall() == [
        ("samara.example", "RU-SAM"),
        ("ufa.example", "RU-BA"),
    ]


def test_parquet_gives_the_profiles_back(store):
    audience = Audience(
        histogram=[Bar("RU-SAM", "Самара", 5, 0.5, 0.1, 5.0)], winners={"2024-05-01": "RU-SAM"}
    )
    bare = Profile(site="a.example", audience=audience, outcome=Outcome(Cause.TIMEOUT))
    profiles = [*store.profiles(), *[bare] * 300]
    write_parquet(profiles, out := BytesIO())
    assert list(read_parquet(out)) == profiles


def test_geojson_has_a_point_for_each_place(exported):
    features = json.loads(exported("geojson"))["features"]
    points = {(f["properties"]["site"], *map(round, f["geometry"]["coordinates"])) for f in features}
    assert points == {(SITES[1], 49, 56), (SITES[1], 50, 53), (SITES[2], 50, 53), (SITES[3], 56, 55)}
    assert all(f["properties"]["city"] in f["properties"]["address"] for f in features)


def test_turtle_and_json_ld_say_the_same(exported):
    turtle = Graph().parse(data=exported("turtle"), format="turtle")
    site = URIRef("https://samara.example/#website")
    assert isomorphic(turtle, Graph().parse(data=exported("json-ld"), format="json-ld"))
    assert turtle.value(site, SCHEMA.name) == Literal(TITLE)
    assert turtle.value(site, SCHEMA.spatialCoverage) == URIRef("https://sws.geonames.org/499099/")
    assert len(set(turtle.subjects(RDF.type, SCHEMA.WebSite))) == len(SITES)


def test_bulk_has_pages_with_their_sites_places_and_no_spam(exported):
    lines = list(map(json.loads, exported("opensearch").splitlines()))
    page = lines[5]
    assert len({action["index"]["_id"] for action in lines[::2]}) == len(SITES)
    assert (page["url"], page["region"], page["keywords"]) == (
        "https://samara.example/",
        ["RU-SAM"],
        ["окна ПВХ"],
    )
    assert "казино" not in page["text"]
    assert page.keys() == MAPPING["mappings"]["properties"].keys()
    assert json.loads(exported("opensearch-mapping")) == MAPPING


def test_an_empty_selection_is_a_valid_file(exported):
    empty = {format: exported(format, name="nothing") for format in FORMATS}
    assert json.loads(empty["geojson"])["features"] == json.loads(empty["json-ld"])["@graph"] == []
    assert list(read_parquet(BytesIO(empty["parquet"]))) == []
    assert len(sheets(empty["xlsx"])[0]) == 1


def test_a_failure_leaves_the_older_file(tmp_path):
    (path := tmp_path / "old.csv").write_text("old")
    with pytest.raises(SiteloreError, match="disk full"), replacing(path) as out:
        out.write(b"new")
        raise OSError("disk full")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_the_command_prints_jsonl_and_filters(run, db):
    result = run("export", "--db", db, "--place", "Самара", "--scope", "local")
    assert [json.loads(line)["site"] for line in result.stdout.splitlines()] == ["samara.example"]


def test_the_command_takes_the_format_from_the_name(run, db, tmp_path):
    run("export", "--db", db, "-o", "Sites.XLSX")
    assert len(sheets((tmp_path / "Sites.XLSX").read_bytes())[0]) == len(SITES) + 1
    assert "add --format" in run("export", "--db", db, "-o", "sites.txt").stderr


def test_the_command_never_replaces_the_store(run, db, store):
    assert "this is the store" in run("export", "--db", db, "--format", "csv", "-o", db).stderr
    assert db.read_bytes().startswith(b"SQLite")
