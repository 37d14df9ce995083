"""The result of an evaluation."""

from rich import box
from rich.table import Table

from sitelore.cli.views.console import console
from sitelore.engine.evaluation import Score, Share


def print_scores(scores: list[Score]) -> None:
    table = Table(
        "Placed by", "Precision", "Recall", "Coverage", box=box.SIMPLE_HEAD, caption="With 95% intervals."
    )
    for score in scores:
        table.add_row(score.method, *map(_share, (score.precision, score.recall, score.coverage)))
    console().print(table)


def _share(share: Share) -> str:
    if not share.of:
        return "—"
    return f"{share.hits / share.of:.0%} ({share.low:.0%}–{share.high:.0%}), {share.hits} of {share.of}"
