"""How often a place of each confidence is right.

    python bench/calibration.py FOLDER

FOLDER holds NAME.warc.gz and NAME.labels.jsonl: one site a line, with its "places" as lat and lon.
Whole sites give too few wrong answers to tell, so each is also judged from every single page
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
from sitelore.location.confidence import confidence
from sitelore.location.roles import OWNER_ROLES
from sitelore.location.site import Site
from sitelore.location.tally import SAME_PLACE_KM
from sitelore.location.verdict import weigh
from sitelore.pipeline.merging import newest
from sitelore.places.geometry import great_circle_km
from sitelore.sources.inputs import read_records

BANDS = (0.0, 0.7, 0.85, 0.95, 1.01)

Case = tuple[float, bool, float]  # confidence, whether the place is right, weight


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
            yield confidence(seat), min(distances, default=math.inf) <= SAME_PLACE_KM, share


def report(scored: list[Case]) -> None:
    for low, high in pairwise(BANDS):
        band = [case for case in scored if low <= case[0] < high]
        if total := sum(weight for *_, weight in band):
            said, right = (sum(case[i] * case[2] for case in band) / total for i in (0, 1))
            print(f"from {low:.2f}: {len(band):4} answers, confidence {said:.2f}, right {right:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    report(list(cases(parser.parse_args().folder)))


if __name__ == "__main__":
    main()
