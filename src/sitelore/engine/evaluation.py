"""Measures the stored verdicts against a user's own labels."""

import math
import random
from pathlib import Path

from msgspec import Struct

from sitelore.location.tally import is_near, wider_region
from sitelore.location.verdict import at_least
from sitelore.model.errors import SiteloreError
from sitelore.model.place import Place
from sitelore.model.profile import Method, Profile
from sitelore.places import gazetteer
from sitelore.sources.labels import read_labels
from sitelore.store import Store

_Z = 1.96  # for intervals of 95%
_METHODS: tuple[Method, ...] = ("content", "visits", "both")


class Share(Struct):
    hits: int
    of: int
    low: float
    high: float


class Score(Struct):
    method: str
    precision: Share  # of the answers, those that are right
    recall: Share  # of the sites that have a place, those that got it
    coverage: Share  # of all sites, those that got an answer


def draw_sample(store: Store, size: int, seed: int | None = None) -> list[Profile]:
    """Sites at random, placed or not, since recall and coverage need both."""
    sites = list(store.sites())
    return list(store.profiles(random.Random(seed).sample(sites, min(size, len(sites)))))


def evaluate(store: Store, labels: Path, min_confidence: float = 0.0) -> list[Score]:
    cases = [(store.require(site), places) for site, places in read_labels(labels).items()]
    # A corrected site would only measure the user against themselves.
    cases = [(at_least(p, min_confidence), places) for p, places in cases if not store.correction(p.site)]
    if not cases:
        raise SiteloreError(f"{labels}: every labelled site has a correction, so there is nothing to measure")
    return [*(_score(method, (method,), cases) for method in _METHODS), _score("all", _METHODS, cases)]


def wilson(hits: int, of: int) -> Share:
    """A share with Wilson's interval, which holds for small samples and shares near 100%."""
    if not of:
        return Share(0, 0, 0.0, 1.0)
    middle = (hits + _Z**2 / 2) / (of + _Z**2)
    margin = _Z * math.sqrt(hits * (of - hits) / of + _Z**2 / 4) / (of + _Z**2)
    return Share(hits, of, round(middle - margin, 4), round(middle + margin, 4))


def _score(name: str, methods: tuple[Method, ...], cases: list[tuple[Profile, list[Place]]]) -> Score:
    answers = [
        (gazetteer.place(profile.places[0].geonameid), truth)
        for profile, truth in cases
        if profile.places and profile.places[0].method in methods
    ]
    right = sum(any(_is_same_place(place, true) for true in truth) for place, truth in answers)
    located = sum(bool(truth) for _, truth in cases)
    return Score(name, wilson(right, len(answers)), wilson(right, located), wilson(len(answers), len(cases)))


def _is_same_place(a: Place, b: Place) -> bool:
    """Two settlements must be near each other. Where either is a region, the region must agree."""
    return is_near(a, b) if a.level == b.level == "city" else wider_region(a) == wider_region(b)
