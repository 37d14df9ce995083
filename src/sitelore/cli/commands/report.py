from typing import Annotated, Literal

import msgspec
import typer

from sitelore.cli.options import DEFAULT_DB, Db
from sitelore.cli.views.console import console
from sitelore.cli.views.report import render_report
from sitelore.store import Store


def command(
    db: Db = DEFAULT_DB,
    format: Annotated[Literal["table", "jsonl"], typer.Option(help="How to print.")] = "table",
) -> None:
    """Show how many sites and pages each method has placed, and in which regions."""
    with Store(db, create=False) as store:
        store.refresh()
        report = store.report()
    if format == "jsonl":
        typer.echo(msgspec.json.encode(report))
    else:
        console().print(render_report(report))
