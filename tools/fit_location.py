"""Fits the weights of the verdict, in src/sitelore/location/weights.toml, on labelled sites.

    python -m tools.fit_location FOLDER

FOLDER holds NAME.warc.gz and NAME.labels.jsonl. A label is a line with a "site", its "scope", its
"places" as "lat" and "lon", and its own "addresses" as "street" and "house". bench/location.py measures
the fit on sites that it has not seen.
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sitelore import merge
from sitelore.language.spelling import fold
from sitelore.location import Site, weigh
from sitelore.location.ownership import Premises
from sitelore.location.roles import OWNER_ROLES
from sitelore.location.tally import SAME_PLACE_KM
from sitelore.location.verdict import WEIGHTS
from sitelore.model.place import Place
from sitelore.model.profile import SitePlace
from sitelore.pipeline.merging import newest
from sitelore.places import gazetteer
from sitelore.places.geometry import great_circle_km
from sitelore.scoring import Scorer
from tools.fitting import Case, fit, read_archive, read_priors, write_weights

PULL = 4.0  # a weight is expected within about 0.5 of its prior
LISTED = 10  # a label with this many addresses or places may have left some out
# A partial view that shows little is likelier to have a place than a whole site that shows as little.
# This feature, large enough to escape the pull, takes up the difference and is then dropped.
PARTIAL = "partial_view"
CASES_A_SITE = 3  # a directory's hundred addresses teach no more than a few


class Labelled(NamedTuple):
    suite: str
    site: Site
    label: dict

    def has_place(self, place: Place | SitePlace) -> bool:
        distances = (great_circle_km(place.lat, place.lon, p["lat"], p["lon"]) for p in self.label["places"])
        return any(distance <= SAME_PLACE_KM for distance in distances)

    def has_address(self, street: str, house: str) -> bool:
        own = (each for each in self.label["addresses"] if each["street"] and each["house"])
        return any(
            re.findall(r"\d+", house)[:1] == re.findall(r"\d+", each["house"])[:1]
            and not _stems(street).isdisjoint(_stems(each["street"]))
            for each in own
        )


def _stems(street: str) -> set[str]:
    return {word[:4] for word in re.findall(r"\w+", fold(street))}


def read_labelled(folder: Path) -> Iterator[Labelled]:
    for archive in sorted(folder.glob("*.warc.gz")):
        suite = archive.name.removesuffix(".warc.gz")
        pages, labels = read_archive(archive, location_only=True)
        for name, label in labels.items():
            if not label.get("doubtful"):
                yield Labelled(suite, Site(name, newest(merge(*pages[name]).pages)), label)


def partial_views(site: Site) -> list[Site]:
    """The site as a crawl that stopped early would see it: its home page, or no page of contacts."""
    rest = [page for page, role in site.pages if role not in OWNER_ROLES]
    views = {len(pages): pages for pages in ([site.home], rest) if 0 < len(pages) < len(site.pages)}
    return [Site(site.name, pages) for pages in views.values()]


def fit_scorers(sites: Sequence[Labelled]) -> dict[str, Scorer]:
    """Addresses first, since their scores are features of the seats."""
    scorers = read_priors(WEIGHTS)
    for name, cases in (("address", _address_cases), ("seat", _seat_cases)):
        prior = Scorer(scorers[name].weights | {PARTIAL: 0.0})
        scorers[name] = fit([case for each in sites for case in cases(each, scorers)], prior, PULL)
        del scorers[name].weights[PARTIAL]
    return scorers


def _address_cases(labelled: Labelled, scorers: dict[str, Scorer]) -> Iterator[Case]:
    answers = ((each, _is_own(each, labelled)) for each in weigh(labelled.site, scorers).premises)
    known = [(each, is_own) for each, is_own in answers if is_own is not None]
    for premises, is_own in known:
        yield Case(labelled.site.name, [premises.features], [is_own], min(CASES_A_SITE / len(known), 1))


def _is_own(premises: Premises, labelled: Labelled) -> bool | None:
    """None where the label cannot tell."""
    street, house = premises.address.street, premises.address.house
    if street and house and labelled.has_address(street, house):
        return True
    if len(labelled.label["addresses"]) >= LISTED:
        return None
    is_elsewhere = premises.places and not any(map(labelled.has_place, map(gazetteer.place, premises.places)))
    return False if (street and house) or is_elsewhere or not labelled.label["places"] else None


def _seat_cases(labelled: Labelled, scorers: dict[str, Scorer]) -> Iterator[Case]:
    """Whole sites give too few wrong answers to learn from, so their partial views share one more weight."""
    name, views = labelled.site.name, partial_views(labelled.site)
    for view, weight in ((labelled.site, 1.0), *((view, 1 / len(views)) for view in views)):
        cities = [seat for seat in weigh(view, scorers).seats if seat.place.level == "city"]
        weighed = [seat for seat in cities if seat.is_weighed]
        for seat in weighed[:1] if len(labelled.label["places"]) >= LISTED else weighed:
            each = weight * (1 if seat is weighed[0] else min(CASES_A_SITE / len(weighed), 1))
            yield Case(
                name,
                [seat.features | {PARTIAL: 10 * (view is not labelled.site)}],
                [labelled.has_place(seat.place)],
                each,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    write_weights(WEIGHTS, fit_scorers(list(read_labelled(parser.parse_args().folder))))


if __name__ == "__main__":
    main()
