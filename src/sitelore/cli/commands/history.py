import sys

from sitelore.cli.options import DEFAULT_DB, Db, Format, Site
from sitelore.cli.output import print_profiles
from sitelore.cli.views.history import print_history
from sitelore.export.history import write_history
from sitelore.store import Store


def command(site: Site, db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """Show what a site said in each period, oldest first."""
    with Store(db, create=False) as store:
        history = store.history(site)
    if format == "table":
        print_history(history)
    elif format == "csv":
        write_history(history, sys.stdout.buffer)
    else:
        print_profiles(history, format)
