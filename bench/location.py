"""How often the verdict is right on sites that its weights were not fitted on.

    python -m bench.location FOLDER [--misses]

FOLDER holds labelled sites, as for tools/fit_location.py. They are split into five folds by name, and
each is judged with weights that were fitted on the other four. The figures are percentages:

    precision   of the sites that got a place, those whose first city is within 30 km of a labelled one
    recall      of the sites that have a place, those whose first city is right
    sure        precision at a confidence of 0.9 or more
    all places  of all the cities named, those that are right
    scope       local, multi or none is right

The row "partial" has every site again from its home page alone, and without its contact pages.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from sitelore.location import locate
from sitelore.model.profile import Profile
from tools.fit_location import Labelled, fit_scorers, partial_views, read_labelled
from tools.fitting import folds

BANDS = (0.5, 0.7, 0.9, 0.97, 1.01)
FIGURES = {
    "precision": ("right", "answered"),
    "recall": ("right", "placed"),
    "sure": ("sure and right", "sure"),
    "all places": ("named and right", "named"),
    "scope": ("scope", "sites"),
}

Verdict = tuple[Labelled, Profile]


def held_out_verdicts(sites: Sequence[Labelled]) -> Iterator[Verdict]:
    for fold in folds({each.site.name for each in sites}):
        scorers = fit_scorers([each for each in sites if each.site.name not in fold])
        for each in sites:
            if each.site.name in fold:
                yield each, locate(each.site, scorers)
                for view in partial_views(each.site):
                    yield each._replace(suite="partial"), locate(view, scorers)


def counts(labelled: Labelled, profile: Profile) -> dict[str, int]:
    """A region alone is no answer, or a wrong one for a site that has no place."""
    right = [labelled.has_place(place) for place in profile.places if place.level == "city"]
    is_placed, is_right = bool(labelled.label["places"]), right[:1] == [True]
    is_answered = bool(right or (profile.places and not is_placed))
    is_sure = is_answered and profile.places[0].confidence >= 0.9
    return {
        "sites": 1,
        "placed": is_placed,
        "answered": is_answered,
        "right": is_right,
        "sure": is_sure,
        "sure and right": is_sure and is_right,
        "named": len(right),
        "named and right": sum(right),
        "scope": profile.scope == labelled.label["scope"],
    }


def print_figures(verdicts: Sequence[Verdict]) -> None:
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for labelled, profile in verdicts:
        totals[labelled.suite].update(counts(labelled, profile))
    print(f"{'':8}{'sites':>6}{'wrong':>6}", *(f"{name:>10}" for name in FIGURES))
    for suite, n in sorted(totals.items()):
        shares = (f"{100 * n[part] / max(n[whole], 1):10.1f}" for part, whole in FIGURES.values())
        print(f"{suite:8}{n['sites']:6}{n['answered'] - n['right']:6}", *shares)


def print_calibration(verdicts: Sequence[Verdict]) -> None:
    firsts = [
        (p.places[0].confidence, n["right"]) for each, p in verdicts if (n := counts(each, p))["answered"]
    ]
    for low, high in pairwise(BANDS):
        if band := [answer for answer in firsts if low <= answer[0] < high]:
            said, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"confidence from {low:.2f}: {len(band):4} answers, mean {said:.2f}, right {right:.2f}")


def print_misses(verdicts: Sequence[Verdict]) -> None:
    for labelled, profile in verdicts:
        n = counts(labelled, profile)
        if not n["scope"] or n["named"] > n["named and right"] or n["placed"] > n["right"]:
            given = (f"{place.name} {place.confidence}" for place in profile.places)
            print(labelled.suite, profile.site, labelled.label["scope"], "got", profile.scope, *given)


def report(sites: Sequence[Labelled], *, misses: bool) -> None:
    verdicts = list(held_out_verdicts(sites))
    if misses:
        print_misses([verdict for verdict in verdicts if verdict[0].suite != "partial"])
    print_figures(verdicts)
    print_calibration(verdicts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each site with a wrong place or scope")
    args = parser.parse_args()
    report(list(read_labelled(args.folder)), misses=args.misses)


if __name__ == "__main__":
    main()
