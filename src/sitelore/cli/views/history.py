"""A site's periods, and the changes of many sites."""

from collections.abc import Iterable

from rich.table import Column, Table

from sitelore.cli.output import say
from sitelore.cli.views.console import console
from sitelore.cli.views.profiles import place_label, print_rows
from sitelore.model.history import Change
from sitelore.model.profile import Profile


def print_history(history: list[Profile]) -> None:
    table = Table(Column("Period", no_wrap=True), "Place", "Name", "Phone", "Changes", box=None)
    for profile in history:
        if period := profile.period:
            table.add_row(
                " to ".join(dict.fromkeys((period.since, period.until))) or "undated",
                "; ".join(map(place_label, profile.places[:3])) or profile.reason,
                profile.organisation.name,
                next(iter(profile.organisation.phones), None),
                "\n".join(map(str, period.changes)),
            )
    if history:
        console().print(table)
    else:
        say("No page of this site is stored.")


def print_changes(changes: Iterable[Change]) -> None:
    rows = [
        (each.site, each.date, each.kind, " → ".join(filter(None, (each.before, each.after))))
        for each in changes
    ]
    print_rows(("Site", "Date", "Change", "Particulars"), rows, widest=(40, 10, 10))
    if not rows:
        say("Nothing has changed.")
