from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db
from sitelore.cli.output import say
from sitelore.store import Store


def command(
    site: Annotated[str, typer.Argument(help="A host, or any URL on it.")], db: Db = DEFAULT_DB
) -> None:
    """Remove a site's pages, visits, correction and profile from the store."""
    with Store(db, create=False) as store:
        say(f"Forgot {store.forget(site)}.")
