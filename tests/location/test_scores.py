"""Guards the weights: the invented sites must keep their scores, and not only their verdicts.

After a fit, or any other change that is meant to move them, write scores.json anew and read the diff:

    python -m tests.location.test_scores
"""

import json
from functools import cache
from pathlib import Path

import pytest
from rich.console import Console

from sitelore import read
from sitelore.cli.views.explanation import render_explanation
from sitelore.location import Site, weigh
from sitelore.location.verdict import WEIGHTS
from sitelore.scoring import read_scorers
from tests.location.cases import LOCAL, MULTI, NOWHERE, UNKNOWN_TOWN

SNAPSHOT = Path(__file__).with_name("scores.json")
SITES = {name: pages for name, (pages, _) in (LOCAL | MULTI | NOWHERE).items()} | {
    "unknown town": UNKNOWN_TOWN
}


@cache
def weighed(name):
    facts = [read(page, location_only=True).facts for page in SITES[name]]
    return weigh(Site(facts[0].site, facts))


def scored(name):
    """By scorer, the site's addresses and its three best places."""
    weighing = weighed(name)
    return {
        "address": {each.source.quote: each for each in weighing.premises},
        "seat": {seat.place.name: seat for seat in weighing.seats[:3]},
    }


def scores(name):
    return {label: round(each.score, 2) for kind in scored(name).values() for label, each in kind.items()}


@pytest.mark.parametrize("name", SITES)
def test_scores_are_as_in_the_snapshot(name):
    assert scores(name) == pytest.approx(json.loads(SNAPSHOT.read_text("utf-8"))[name], abs=0.1)


@pytest.mark.parametrize("kind", ["address", "seat"])
def test_every_weight_has_a_part_in_the_snapshot(kind):
    scorer = read_scorers(WEIGHTS)[kind]
    everything = [each for name in SITES for each in scored(name)[kind].values()]
    used = {part.feature for each in everything for part in scorer.parts(each.features)}
    assert used == set(scorer.weights)


def test_an_explanation_gives_each_part_and_the_sum():
    weighing, console = weighed("dealers"), Console(width=100)
    with console.capture() as printed:
        console.print(render_explanation(weighing))
    text = " ".join(printed.get().split())
    assert "Самара (RU-SAM): yes" in text
    assert f"{weighing.seats[0].score:+.2f} in all" in text
    assert "г. Омск, ул. Мира, 7: no https://firm.example/contacts" in text
    assert f"{weighing.scorers['address'].weights['listing_label']:+.2f} listing_label" in text


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(scores(name), ensure_ascii=False)}" for name in SITES)
    SNAPSHOT.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
