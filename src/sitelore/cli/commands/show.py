from sitelore.cli.options import DEFAULT_DB, AsOf, Db, Format, Site
from sitelore.cli.output import print_profiles
from sitelore.cli.views.console import console
from sitelore.cli.views.profile import render_profile
from sitelore.document.urls import site_key
from sitelore.sources.filters import end_of
from sitelore.store import Store


def command(
    site: Site,
    db: Db = DEFAULT_DB,
    format: Format = "table",
    as_of: AsOf = None,
) -> None:
    """Explain the verdict on a stored site."""
    with Store(db, create=False) as store:
        store.refresh(only=[site, site_key(site)])
        profile = store.require(site, None if as_of is None else end_of(as_of))
    if format == "table":
        console().print(render_profile(profile))
    else:
        print_profiles([profile], format)
