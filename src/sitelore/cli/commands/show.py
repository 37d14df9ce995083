from typing import Annotated

import typer

from sitelore import location
from sitelore.cli.options import DEFAULT_DB, AsOf, Db, Format, Site
from sitelore.cli.output import print_profiles
from sitelore.cli.views.console import console
from sitelore.cli.views.explanation import render_explanation
from sitelore.cli.views.profile import render_profile
from sitelore.document.urls import site_key
from sitelore.sources.filters import end_of
from sitelore.store import Store


def command(
    site: Site,
    db: Db = DEFAULT_DB,
    format: Format = "table",
    as_of: AsOf = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show what each feature adds to a score.")
    ] = False,
) -> None:
    """Explain the verdict on a stored site."""
    with Store(db, create=False) as store:
        store.refresh(only=[site, site_key(site)])
        profile = store.require(site, time := None if as_of is None else end_of(as_of))
        pages = store.pages_behind(profile, time) if explain else []
    if format == "table":
        console().print(render_profile(profile))
        if pages:
            console().print(render_explanation(location.weigh(location.Site(profile.site, pages))))
    else:
        print_profiles([profile], format)
