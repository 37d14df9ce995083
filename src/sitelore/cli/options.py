"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

DEFAULT_DB = Path("sitelore.db")

AllowPrivate = Annotated[bool, typer.Option("--allow-private", help="Fetch from private addresses too.")]
Db = Annotated[Path, typer.Option("--db", metavar="FILE", help="The store.")]
Format = Annotated[Literal["table", "jsonl", "csv"], typer.Option("--format", help="How to print.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes. One a core by default.")]
MinConfidence = Annotated[
    float, typer.Option(min=0, max=1, help="Leave out the places that are less sure than this.")
]
AsOf = Annotated[
    str | None, typer.Option(metavar="DATE", help="Answer from what was captured by the end of this day.")
]
Site = Annotated[str, typer.Argument(help="A host, or any URL on it.")]
