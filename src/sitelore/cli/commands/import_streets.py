from pathlib import Path
from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db
from sitelore.cli.output import say
from sitelore.engine.streets import import_streets
from sitelore.store import Store


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="OpenStreetMap extracts: .pbf, .osm, .gz or .bz2.")
    ],
    db: Db = DEFAULT_DB,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the extracts imported before.")] = False,
) -> None:
    """Add streets and houses to the store, so that addresses are checked and get exact points."""
    with Store(db) as store:
        refused = import_streets(store, files, replace=replace, jobs=None, say=say)
    for message in refused:
        say(f"sitelore: {message}")
    if refused:
        raise typer.Exit(1)
