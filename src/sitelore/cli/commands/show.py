from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Format
from sitelore.cli.output import print_profiles
from sitelore.cli.views.console import console
from sitelore.cli.views.profile import render_profile
from sitelore.document.urls import site_key
from sitelore.store import Store


def command(
    site: Annotated[str, typer.Argument(help="A host, or any URL on it.")],
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """Explain the verdict on a stored site."""
    with Store(db, create=False) as store:
        store.refresh(only=[site, site_key(site)])
        profile = store.require(site)
    if format == "table":
        console().print(render_profile(profile))
    else:
        print_profiles([profile], format)
