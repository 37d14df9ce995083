from pathlib import Path
from typing import Annotated, Literal

import msgspec
import typer

from sitelore.cli.options import DEFAULT_DB, Db, MinConfidence
from sitelore.cli.output import say
from sitelore.cli.views.scores import print_scores
from sitelore.engine.evaluation import draw_sample, evaluate
from sitelore.export.files import replacing
from sitelore.export.label_sheet import label_sheet
from sitelore.model.errors import SiteloreError
from sitelore.store import Store


def command(
    labels: Annotated[Path, typer.Argument(help="The table of labels: to read or, with --sample, to make.")],
    sample: Annotated[int | None, typer.Option(min=1, help="Draw this many sites for you to label.")] = None,
    seed: Annotated[int | None, typer.Option(help="Draws the same sample again.")] = None,
    min_confidence: MinConfidence = 0.0,
    db: Db = DEFAULT_DB,
    format: Annotated[Literal["table", "jsonl"], typer.Option(help="How to print.")] = "table",
) -> None:
    """Measure precision, recall and coverage on sites that you label yourself."""
    with Store(db, create=False) as store:
        store.refresh()
        if sample:
            _make_sheet(store, labels, sample, seed)
        elif format == "table":
            print_scores(evaluate(store, labels, min_confidence))
        else:
            print(
                msgspec.json.Encoder().encode_lines(evaluate(store, labels, min_confidence)).decode(), end=""
            )


def _make_sheet(store: Store, path: Path, size: int, seed: int | None) -> None:
    if path.exists() or path.suffix.lower() != ".csv":
        raise SiteloreError(f"{path}: name a new .csv file for the sample, so that no labels are lost")
    profiles = draw_sample(store, size, seed)
    with replacing(path) as out:
        out.write(label_sheet(profiles).encode("utf-8-sig"))
    say(f"Wrote {len(profiles)} sites to {path}. Under 'place', write each one's city or region, several")
    say(f"with ';' between them, or 'none'. Then run: sitelore evaluate {path}")
