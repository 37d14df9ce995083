import csv

import pytest

from sitelore import SiteloreError, Store, read
from sitelore.engine.evaluation import evaluate, wilson
from tests.sites import FILLER, page

BODIES = {
    "a.example": "<footer>г. Самара, ул. Ленина, д. 5</footer>",
    "b.example": "<footer>г. Омск, ул. Мира, д. 7</footer>",
    "c.example": FILLER,
    "d.example": FILLER,
}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "sitelore.db") as store:
        store.add(read(page(body, "=1+1", host=host)) for host, body in BODIES.items())
        store.refresh()
        yield store


def test_scores(store, tmp_path):
    labels = tmp_path / "labels.csv"
    rows = "Разметка\n\nСайт;Город\na.example;RU-SAM\nb.example;Тула\nc.example;Тверь\nd.example;нет\n"
    labels.write_bytes(rows.encode("cp1251"))
    content, visits, _, everything = evaluate(store, labels)
    assert [(share.hits, share.of) for share in (content.precision, content.recall, content.coverage)] == [
        (1, 2),
        (1, 3),
        (2, 4),
    ]
    assert (visits.coverage.hits, everything.precision) == (0, content.precision)
    assert evaluate(store, labels, min_confidence=1)[0].coverage.hits == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("site,place\na.example,Самраа\n", "row 2.*Самара"),
        ("site,place\na.example,\n", "no site is labelled"),
        ("site,place\nz.example,Тула\n", "z.example: no such site"),
        ("a.example,Тула\n", "no header"),
    ],
)
def test_bad_labels(store, tmp_path, text, message):
    (tmp_path / "labels.csv").write_text(text, "utf-8")
    with pytest.raises(SiteloreError, match=message):
        evaluate(store, tmp_path / "labels.csv")


def test_wilsons_interval():
    share = wilson(81, 263)
    assert (share.low, share.high) == (0.2553, 0.3662)


def test_a_sample_is_blind_and_never_overwrites_labels(store, run, tmp_path):
    assert run("evaluate", "labels.csv", "--sample", 3).returncode == 0
    rows = list(csv.DictReader((tmp_path / "labels.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["place"], row["title"]) for row in rows] == [("", "'=1+1")] * 3
    assert "name a new" in run("evaluate", "labels.csv", "--sample", 3).stderr
