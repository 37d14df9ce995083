"""Fits the scorers of `sitelore.scoring` on labelled sites.

Labelled sites are few, so a fit starts from prior weights and is held near them. In a weights file the
prior stands beside the fitted weight, which is all that `write_weights` changes:

    in_footer = 2.61  # prior 2.8: what the feature means
"""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from sitelore import Page, read
from sitelore.document.urls import site_key
from sitelore.model.facts import PageFacts
from sitelore.scoring import BIAS, Features, Scorer
from sitelore.sources.inputs import read_records

FOLDS = 5
_TABLE = re.compile(r"\[(\w+)\]")
_WEIGHT = re.compile(r"(?P<feature>\w+) = \S+(?P<comment> +# prior (?P<prior>-?\d+(?:\.\d+)?).*)")


class Case(NamedTuple):
    """A choice among rivals, or none of them. A yes-or-no question has one rival."""

    site: str
    rivals: Sequence[Features]
    right: Sequence[bool]  # for each rival; any true one is a right choice
    weight: float = 1.0


def fit(cases: Sequence[Case], prior: Scorer, pull: float = 1.0) -> Scorer:
    """The likeliest weights, if each is normal around its prior with a variance of 1 / `pull`.

    No weight but the bias takes the opposite sign to its prior: a clue in favour never counts against.
    """
    columns = {name: column for column, name in enumerate(prior.weights)}
    start = np.array(list(prior.weights.values()), dtype=float)
    # A row for each rival, after an empty one for "none of them".
    values, indices, ends, right, owners = [], [], [0], [], []
    for number, case in enumerate(cases):
        for features in ({}, *({BIAS: 1.0, **rival} for rival in case.rivals)):
            present = [name for name, value in features.items() if value]
            indices += [columns[name] for name in present]
            values += [features[name] for name in present]
            ends.append(len(values))
            owners.append(number)
        right += [not any(case.right), *case.right]
    matrix = csr_array((np.array(values, dtype=float), indices, ends), shape=(len(right), len(start)))
    owner, is_right = np.array(owners), np.array(right, dtype=bool)
    firsts = np.flatnonzero(np.diff(owner, prepend=-1))
    case_weights = np.array([case.weight for case in cases])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        right_scores = np.where(is_right, scores, -np.inf)
        of_all, of_right = (np.logaddexp.reduceat(each, firsts) for each in (scores, right_scores))
        excess = np.exp(scores - of_all[owner]) - np.exp(right_scores - of_right[owner])
        drift = weights - start
        return (
            case_weights @ (of_all - of_right) + pull * drift @ drift / 2,
            matrix.T @ (excess * case_weights[owner]) + pull * drift,
        )

    bounds = [
        (None, None) if name == BIAS or not weight else (0, None) if weight > 0 else (None, 0)
        for name, weight in prior.weights.items()
    ]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    return Scorer({name: round(float(weight), 2) + 0.0 for name, weight in zip(columns, best, strict=True)})


def folds(sites: Collection[str], count: int = FOLDS) -> list[set[str]]:
    """Splits sites by a hash of their names, so a site's fold does not depend on the others."""
    return [{site for site in sites if zlib.crc32(site.encode()) % count == fold} for fold in range(count)]


def cross_validate(cases: Sequence[Case], prior: Scorer, pull: float = 1.0) -> Iterator[tuple[Case, Scorer]]:
    """Each case, with a scorer that was fitted without its site."""
    for held_out in folds({case.site for case in cases}):
        scorer = fit([case for case in cases if case.site not in held_out], prior, pull)
        yield from ((case, scorer) for case in cases if case.site in held_out)


def read_priors(path: Path) -> dict[str, Scorer]:
    priors: dict[str, Scorer] = {}
    for table, _, weight in _lines(path):
        if weight:
            priors.setdefault(table, Scorer({})).weights[weight["feature"]] = float(weight["prior"])
    return priors


def write_weights(path: Path, scorers: dict[str, Scorer]) -> None:
    lines = [
        f"{weight['feature']} = {scorers[table].weights[weight['feature']]}{weight['comment']}"
        if weight and table in scorers
        else line
        for table, line, weight in _lines(path)
    ]
    path.write_text("\n".join(lines) + "\n", "utf-8")


def _lines(path: Path) -> Iterator[tuple[str, str, re.Match[str] | None]]:
    """Each line of a weights file, after the name of its table and before the weight that it sets."""
    table = ""
    for line in path.read_text("utf-8").splitlines():
        if heading := _TABLE.match(line):
            table = heading[1]
        yield table, line, _WEIGHT.fullmatch(line)


def read_archive(archive: Path, *, location_only: bool) -> tuple[dict[str, list[PageFacts]], dict[str, dict]]:
    """The facts in NAME.warc.gz and the labels in NAME.labels.jsonl, both by site."""
    facts = defaultdict(list)
    for record in read_records(str(archive)):
        if isinstance(record, Page):
            facts[site_key(record.url)].append(read(record, location_only=location_only).facts)
    lines = archive.with_name(archive.name.replace(".warc.gz", ".labels.jsonl")).read_text("utf-8")
    return facts, {site_key(label["site"]): label for label in map(json.loads, lines.splitlines())}
