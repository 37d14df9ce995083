"""Fits the weights that rank phrases, on texts with known keywords.

    python -m tools.fit_keywords FOLDER

FOLDER holds LANGUAGE-NAME.jsonl.gz files of {"title", "text", "keywords"}. The first 150 texts of
each file are for measuring, and are never fitted on.
"""

import gzip
import json
import sys
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from sitelore import packs
from sitelore.keywords.features import Features, measure
from sitelore.keywords.forms import dictionary_form
from sitelore.keywords.network import WEIGHTS
from sitelore.keywords.ranking import text_phrases
from sitelore.language.stemmer import stems

HELD_OUT = 150
NETWORKS, UNITS = 3, 5
PENALTY, EPOCHS = 0.15, 30  # both hold the fit back: the weights have to serve other genres too
HEADER = """\
# Fitted by tools/fit_keywords.py on the features of keywords/features.py.
# The output's bias, then a line a hidden unit: its share in the output, its bias, and its weights.
"""


def texts(folder: Path, language: str) -> Iterator[dict[str, Any]]:
    for path in sorted(folder.glob(f"{language}-*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, islice(lines, HELD_OUT, None))


def examples(folder: Path, language: str) -> Iterator[tuple[Features, bool, float]]:
    """A text with many keywords weighs less for each, as it does in the F1 of a top ten."""
    for text in texts(folder, language):
        right = [stems(keyword, language) for keyword in text["keywords"]]
        phrases = text_phrases(text["text"], text["title"], language)
        for key, features in measure(phrases, 24).items():
            form = dictionary_form(phrases.mention(key), language)
            yield features, stems(form, language) in right, 20 / (10 + len(right))


def fit(rows: Sequence[Features], labels: Sequence[bool], importance: Sequence[float]) -> list[list[float]]:
    """Small networks differ much by their seed, so several are averaged: side by side, they are one."""
    bias, units = 0.0, []
    for seed in range(NETWORKS):
        model = MLPClassifier(
            (UNITS,),
            alpha=PENALTY,
            max_iter=EPOCHS,
            batch_size=512,
            learning_rate_init=0.004,
            random_state=seed,
        ).fit(rows, labels, sample_weight=importance)
        (weights, shares), (biases, [output_bias]) = model.coefs_, model.intercepts_
        bias += output_bias / NETWORKS
        units += [[shares[i, 0] / NETWORKS, biases[i], *weights[:, i]] for i in range(UNITS)]
    return [[bias], *(unit for unit in units if abs(unit[0]) > 0.005)]


def main(folder: Path) -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    for language in ("ru", "en"):
        network = fit(*zip(*examples(folder, language), strict=True))
        lines = (" ".join(f"{number:.3f}" for number in row) + "\n" for row in network)
        (packs.language(language).folder / f"{WEIGHTS}.txt").write_text(HEADER + "".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
