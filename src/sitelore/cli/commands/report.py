from typing import Annotated, Literal

import msgspec
import typer

from sitelore.cli.filters import InCountry, InIndustry, InPlace
from sitelore.cli.options import DEFAULT_DB, Db
from sitelore.cli.views.console import console
from sitelore.cli.views.report import render_report
from sitelore.export.filters import parse_selection
from sitelore.store import Store


def command(
    db: Db = DEFAULT_DB,
    place: InPlace = None,
    country: InCountry = None,
    industry: InIndustry = None,
    format: Annotated[Literal["table", "jsonl"], typer.Option(help="How to print.")] = "table",
) -> None:
    """Show how many sites and pages each method has placed, by region and by industry."""
    selection = parse_selection(place=place, country=country, industry=industry)
    with Store(db, create=False) as store:
        store.refresh()
        report = store.report(selection)
    if format == "jsonl":
        typer.echo(msgspec.json.encode(report))
    else:
        console().print(render_report(report))
