"""Fits the weights of a place's confidence, and checks how well they are calibrated.

    python tools/fit_confidence.py FOLDER            # writes location/confidence.json
    python tools/fit_confidence.py FOLDER --check    # only reports, with the weights as they are

FOLDER holds NAME.warc.gz and NAME.labels.jsonl: one site a line, with its "places" as lat and lon.
Whole sites give too few wrong answers to learn from, so each is also judged from every single page
and without its contact pages, as a partial crawl would see it. Those views share one site's weight.
"""

import argparse
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from sitelore import Page, read
from sitelore.document.urls import site_key
from sitelore.location.confidence import WEIGHTS, features, probability
from sitelore.location.roles import OWNER_ROLES
from sitelore.location.site import Site
from sitelore.location.tally import SAME_PLACE_KM
from sitelore.location.verdict import weigh
from sitelore.pipeline.merging import newest
from sitelore.places.geometry import great_circle_km
from sitelore.sources.inputs import read_records

RIDGE = 0.15
STEPS, RATE = 4000, 2.0
BANDS = (0.0, 0.7, 0.85, 0.95, 1.01)

Case = tuple[dict[str, float], bool, float]  # features, whether the place is right, weight


def cases(folder: Path) -> Iterator[Case]:
    for archive in sorted(folder.glob("*.warc.gz")):
        pages = defaultdict(list)
        for record in read_records(str(archive)):
            if isinstance(record, Page):
                pages[site_key(record.url)].append(read(record, location_only=True).facts)
        lines = archive.with_name(archive.name.replace(".warc.gz", ".labels.jsonl")).read_text("utf-8")
        for label in map(json.loads, lines.splitlines()):
            if not label.get("doubtful"):
                name = site_key(label["site"])
                yield from site_cases(Site(name, newest(pages[name])), label["places"])


def site_cases(site: Site, truth: list[dict]) -> Iterator[Case]:
    parts = [[page] for page, _ in site.pages] + [
        [page for page, role in site.pages if role not in OWNER_ROLES]
    ]
    views = [(site, 1.0), *((Site(site.name, part), 1 / len(parts)) for part in parts if part)]
    for view, weight in views:
        seats = [seat for seat in weigh(view).seats if seat.is_office and seat.place.level == "city"]
        for seat in seats:
            distances = (great_circle_km(seat.place.lat, seat.place.lon, p["lat"], p["lon"]) for p in truth)
            share = weight if seat.is_main else weight / (len(seats) - 1)
            yield features(seat), min(distances, default=math.inf) <= SAME_PLACE_KM, share


def fit(data: list[Case]) -> dict[str, float]:
    """Logistic regression, by gradient descent."""
    weights = dict.fromkeys(data[0][0], 0.0)
    total = sum(weight for *_, weight in data)
    for _ in range(STEPS):
        gradient = {name: RIDGE * value * (name != "bias") for name, value in weights.items()}
        for values, is_right, weight in data:
            error = weight * (probability(values, weights) - is_right)
            for name, value in values.items():
                gradient[name] += error * value
        weights = {name: value - RATE * gradient[name] / total for name, value in weights.items()}
    return {name: round(value, 2) for name, value in weights.items()}


def report(data: list[Case], weights: dict[str, float]) -> None:
    scored = [(probability(values, weights), is_right, weight) for values, is_right, weight in data]
    for low, high in pairwise(BANDS):
        band = [case for case in scored if low <= case[0] < high]
        if total := sum(weight for *_, weight in band):
            said, right = (sum(case[i] * case[2] for case in band) / total for i in (0, 1))
            print(f"from {low:.2f}: {len(band):4} answers, confidence {said:.2f}, right {right:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    data = list(cases(arguments.folder))
    if not arguments.check:
        WEIGHTS.write_text(json.dumps(fit(data), indent=2) + "\n", "utf-8")
    report(data, json.loads(WEIGHTS.read_text("utf-8")))


if __name__ == "__main__":
    main()
