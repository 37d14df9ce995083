import sys
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, AsOf, Db, Jobs
from sitelore.cli.output import print_profiles, say
from sitelore.engine.judging import as_it_was
from sitelore.export import FORMATS, format_of, write
from sitelore.export.files import refuse_to_replace, replacing
from sitelore.export.filters import parse_selection
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Scope
from sitelore.model.summary import counted
from sitelore.sources.filters import end_of
from sitelore.store import Store

FormatName = StrEnum("FormatName", list(FORMATS))  # type: ignore[misc]


def command(
    db: Db = DEFAULT_DB,
    format: Annotated[
        FormatName | None,
        typer.Option(metavar="NAME", help=f"{', '.join(FORMATS)}. Default: by the file's name, or jsonl."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Default: standard output.")
    ] = None,
    place: Annotated[
        str | None, typer.Option(help="A city or region: a name, ISO code or GeoNames id.")
    ] = None,
    country: Annotated[str | None, typer.Option(help="A name or a two-letter code.")] = None,
    scope: Annotated[Scope | None, typer.Option(help="Only sites of this scope.")] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Drop less sure places, and the sites left with none.")
    ] = 0.0,
    changed_since: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Only profiles changed since: ISO 8601, UTC by default."),
    ] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Only sites with this in their name.")] = "",
    as_of: AsOf = None,
    jobs: Jobs = None,
) -> None:
    """Write the stored profiles in a format that other tools read."""
    selection = parse_selection(
        place=place,
        country=country,
        scope=scope,
        min_confidence=min_confidence,
        changed_since=changed_since,
        name=name,
    )
    if as_of is not None and (changed_since or format == "opensearch" or str(output).endswith(".bulk")):
        raise SiteloreError(
            "--as-of goes with neither --changed-since nor opensearch: only today's text is kept"
        )
    with ExitStack() as stack:
        store = stack.enter_context(Store(db, create=False))
        if as_of is None:
            store.refresh()
        else:
            store = stack.enter_context(as_it_was(store, end_of(as_of), jobs))
        if not (sites := store.count(selection)):
            where = f" in {selection.place.name}, {selection.place.country}" if selection.place else ""
            say(f"No stored site{where} meets the filters.")
        if output and output != Path("-"):
            refuse_to_replace(output, [], db)
            chosen = format or format_of(output)
            with replacing(output) as out:
                write(store, selection, chosen, out)
            say(f"Wrote {output}; {counted(sites, 'site')} selected.")
        elif format is None or format in ("jsonl", "csv"):
            print_profiles(store.select(selection), format or "jsonl")
        elif FORMATS[format].is_binary and sys.stdout.isatty():
            raise SiteloreError(f"{format} is not for a terminal; name a file with -o")
        else:
            write(store, selection, format, sys.stdout.buffer)
