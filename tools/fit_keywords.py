"""Fits the weights that rank phrases, on texts with known keywords.

    python -m tools.fit_keywords FOLDER

FOLDER holds LANGUAGE-NAME.jsonl.gz files of {"title", "text", "keywords"}. The first 150 texts of
each file are for measuring, and are never fitted on.
"""

import gzip
import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from sklearn.linear_model import LogisticRegression

from sitelore.keywords.features import Features, measure
from sitelore.keywords.forms import dictionary_form
from sitelore.keywords.phrases import Phrases
from sitelore.keywords.ranking import WEIGHTS
from sitelore.language.stemmer import stems
from sitelore.language.wordlists import LISTS

HELD_OUT = 150
INVERSE_PENALTY = 0.02  # strong: the weights have to hold for other genres than those fitted on


def texts(folder: Path, language: str) -> Iterator[dict[str, Any]]:
    for path in sorted(folder.glob(f"{language}-*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, islice(lines, HELD_OUT, None))


def examples(folder: Path, language: str) -> Iterator[tuple[Features, bool]]:
    for text in texts(folder, language):
        right = [stems(keyword, language) for keyword in text["keywords"]]
        phrases = Phrases(f"{text['title']}\n{text['text']}", language)
        for key, features in measure(phrases, 10).items():
            yield features, stems(dictionary_form(phrases.spelling(key), language), language) in right


def main(folder: Path) -> None:
    for language in ("ru", "en"):
        rows, labels = zip(*examples(folder, language), strict=True)
        model = LogisticRegression(C=INVERSE_PENALTY, max_iter=1000).fit([row[1:] for row in rows], labels)
        weights = zip(Features._fields, [*model.intercept_, *model.coef_[0]], strict=True)
        lines = "".join(f"{name} | {weight:.3f}\n" for name, weight in weights)
        (LISTS / language / f"{WEIGHTS}.txt").write_text(
            f"# Fitted by tools/fit_keywords.py.\n{lines}", "utf-8"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
