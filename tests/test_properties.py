"""What holds for any input. The examples are drawn from a fixed seed."""

import csv
import json
import random
import re
from io import BytesIO, StringIO

import msgspec
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from sitelore import Page, Profile, Store, extract_keywords, find_addresses, read, scan
from sitelore.engine.visits import import_visits
from sitelore.export import FORMATS
from sitelore.export.parquet import read_parquet
from sitelore.model.visits import Rule
from sitelore.sources.inputs import read_records
from sitelore.sources.tables import read_rows
from tests.cluster.crawls import CITIES, firms, spread, tangle
from tests.sites import page, profile_of

ADDRESSES = [
    "443001, г. Самара, ул. Ново-Садовая, д. 106А, оф. 2",
    "Хабаровск, Амурский бульвар, 12/1",
    "м. Львів, вул. Городоцька, буд. 45",
    "1250 W. Lake St., Madison, WI 53703",
    "Burgstraße 5a, 04229 Leipzig",
]
# These change their length when they are folded or normalised, or count as a space or a digit.
AWKWARD = "İßﬁ\u0301\u00ad\u200b\ufeff😀²№\xa0\u2028\r\n\t ,.-"
noise = st.text(AWKWARD, max_size=8) | st.text(max_size=8)
printable = st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Cn"]) | st.sampled_from('\n"\\,;<&=')
).filter(lambda text: text == text.strip() != "")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return lambda: tmp_path_factory.mktemp("example")


def letters(text):
    return re.sub(r"[\W_]", "", text).casefold()


@given(noise, st.sampled_from(ADDRESSES), noise)
def test_offsets_point_at_the_address(before, address, after):
    [alone] = find_addresses(address)
    text = f"{before}\n\n{address}\n\n{after}"
    assert address[alone.start : alone.end] in [text[a.start : a.end] for a in find_addresses(text)]


@given(st.lists(st.sampled_from([*ADDRESSES, *" ".join(ADDRESSES).split()]) | noise, max_size=12))
def test_the_quoted_text_holds_the_parts(pieces):
    text, end = " ".join(pieces), 0
    for found in find_addresses(text):
        assert end <= found.start < found.end <= len(text)
        assert letters(found.street or "") in letters(text[found.start : found.end])
        end = found.end


@given(
    st.lists(st.sampled_from(["окна", "пластиковых окон", "bike repair", ". "]) | noise), st.integers(0, 5)
)
def test_keywords_are_distinct_and_best_first(pieces, limit):
    found = extract_keywords(" ".join(pieces), limit=limit)
    weights = [keyword.weight for keyword in found]
    assert len({keyword.text for keyword in found}) == len(found) <= limit
    assert weights == sorted(weights, reverse=True)


def verdicts(archives):
    """Without the evidence's places in the archives."""
    return re.sub(rb'"origin":"[^"]*"', b"", msgspec.json.encode(scan(*archives)))


@pytest.fixture(scope="module")
def in_order(folder):
    return verdicts(spread(folder(), tangle(), 1))


@settings(max_examples=5)
@given(st.integers(), st.integers(1, 4))
def test_the_order_of_pages_and_archives_changes_nothing(folder, in_order, seed, files):
    random.Random(seed).shuffle(records := tangle())
    assert verdicts(spread(folder(), records, files)) == in_order


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.integers(1, 9), st.sampled_from(CITIES), st.integers(1, 500)), min_size=2),
    st.data(),
)
def test_the_order_of_visit_tables_changes_nothing(folder, rows, data):
    paths = [(here := folder()) / "0.csv", here / "1.csv"]
    for number, path in enumerate(paths):
        lines = data.draw(st.permutations(rows[number::2]))
        text = "".join(f"2026-05-0{day},{city},{count}\n" for day, city, count in lines)
        path.write_text(f"date,city,visitors\n{text}", "utf-8")
    with Store(":memory:") as one, Store(":memory:") as other:
        forward = import_visits(one, paths, Rule(), site="a.example").profiles
        assert import_visits(other, paths[::-1] * 2, Rule(), site="a.example").profiles == forward != []


@settings(max_examples=25)
@given(printable)
def test_exports_read_back(folder, text):
    profile = profile_of(page(f"<footer>Наш адрес: {ADDRESSES[0]}</footer>"))
    profile.title = text

    def exported(format):
        FORMATS[format].writer(None, [profile], out := BytesIO())
        return out.getvalue()

    assert msgspec.json.decode(exported("jsonl"), type=Profile) == profile
    assert list(read_parquet(BytesIO(exported("parquet")))) == [profile]
    assert json.loads(exported("geojson"))["features"][0]["properties"]["title"] == text
    [row] = csv.DictReader(StringIO(exported("csv").decode("utf-8-sig"), newline=""))
    assert row["title"] == (f"'{text}" if text[0] in "=+-@" else text)
    (path := folder() / "a.xlsx").write_bytes(exported("xlsx"))
    header, cells = read_rows(path)
    assert cells[header.index("title")] == text
    for format in ("turtle", "json-ld"):
        assert rdflib.Literal(text) in rdflib.Graph().parse(data=exported(format), format=format).objects()


@settings(max_examples=50)
@given(
    st.lists(st.lists(printable, min_size=3, max_size=3), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_table_reads_back_however_it_is_saved(folder, rows, delimiter, encoding):
    rows = [["site", "city", "note"], *rows]
    with (path := folder() / "table").open("w", encoding=encoding, newline="") as out:
        csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    assert list(read_rows(path)) == rows


@given(st.integers(0, 330), st.integers(0, 40), st.binary(max_size=8))
def test_damage_in_one_record_spares_those_before_it(folder, at, removed, added):
    first, second, third = firms(1)
    (path := folder() / "a.warc").write_bytes(first + second[:at] + added + second[at + removed :] + third)
    found = [read(each).facts.url for each in read_records(str(path)) if isinstance(each, Page)]
    assert found[0] == "https://f0.example/"
