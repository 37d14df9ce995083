from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Format
from sitelore.cli.output import print_profiles
from sitelore.cli.views.progress import say_summary, scan_progress
from sitelore.engine.scan import scan_into
from sitelore.store import Store


def command(
    inputs: Annotated[list[str], typer.Argument(help="WARC, ARC or WACZ files, folders or HTML files.")],
    db: Db = DEFAULT_DB,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. One a core by default.")] = None,
    location_only: Annotated[
        bool, typer.Option("--location-only", help="Skip keywords, the audit and the text for search.")
    ] = False,
    format: Format = "table",
) -> None:
    """Read sites, store what they say, and print where each belongs."""
    with Store(db) as store:
        with scan_progress() as show:
            summary = scan_into(store, inputs, jobs=jobs, location_only=location_only, on_progress=show)
        print_profiles(store.profiles(sorted(summary.sites)), format)
    say_summary(summary)
    if summary.refused:
        raise typer.Exit(1)
