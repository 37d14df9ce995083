from typing import Annotated, Literal

import typer

from sitelore.cli.options import DEFAULT_DB, Db
from sitelore.export.tags import head_html, json_ld, turtle
from sitelore.store import Store

_RENDERERS = {"html": head_html, "json-ld": json_ld, "turtle": turtle}


def command(
    site: Annotated[str, typer.Argument(help="A host, or any URL on it.")],
    db: Db = DEFAULT_DB,
    format: Annotated[
        Literal["html", "json-ld", "turtle"], typer.Option(help="html has the meta tags and the JSON-LD.")
    ] = "html",
) -> None:
    """Print the metadata to paste into a stored site's home page."""
    with Store(db, create=False) as store:
        store.refresh()
        print(_RENDERERS[format](store.require(site)))
