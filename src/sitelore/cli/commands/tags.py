from typing import Annotated, Literal

import typer

from sitelore.cli.options import DEFAULT_DB, Db
from sitelore.cli.output import say
from sitelore.cli.views.findings import DEFAULT_LANG, Lang
from sitelore.export.tags import advice, head_html, json_ld, turtle
from sitelore.store import Store

_RENDERERS = {"html": head_html, "json-ld": json_ld, "turtle": turtle}


def command(
    site: Annotated[str, typer.Argument(help="A host, or any URL on it.")],
    db: Db = DEFAULT_DB,
    format: Annotated[
        Literal["html", "json-ld", "turtle"], typer.Option(help="html has the meta tags and the JSON-LD.")
    ] = "html",
    lang: Lang = DEFAULT_LANG,
) -> None:
    """Print the metadata to paste into a stored site's home page."""
    with Store(db, create=False) as store:
        store.refresh()
        profile = store.require(site)
    print(_RENDERERS[format](profile), flush=True)
    for line in advice(profile, lang) if format == "html" else ():
        say(line)
