from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Jobs
from sitelore.cli.output import say
from sitelore.cli.views.progress import progress_bar
from sitelore.model.summary import counted
from sitelore.store import Store


def command(
    output: Annotated[str, typer.Argument(metavar="DIR", help="The --output of a scan on a cluster.")],
    db: Db = DEFAULT_DB,
    jobs: Jobs = None,
) -> None:
    """Add a cluster's result to a store, for search and the web page."""
    from sitelore.engine.cluster.folder import Folder
    from sitelore.engine.cluster.load import load, read_manifest

    manifest = read_manifest(folder := Folder(output))
    with Store(db) as store, progress_bar() as show:
        load(store, folder, manifest, jobs=jobs, on_progress=show)
    say(f"Loaded {counted(manifest.summary.sites, 'site')} into {db}.")
