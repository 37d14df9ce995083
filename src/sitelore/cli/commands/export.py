import sys
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from sitelore.cli.filters import InCountry, InIndustry, InPlace
from sitelore.cli.options import DEFAULT_DB, AsOf, Db, Jobs
from sitelore.cli.output import print_profiles, say
from sitelore.engine.judging import as_it_was
from sitelore.export import FORMATS, format_of, write
from sitelore.export.files import refuse_to_replace, replacing
from sitelore.export.filters import parse_selection
from sitelore.export.formats import profiles_for
from sitelore.export.pages import write_pages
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
    place: InPlace = None,
    country: InCountry = None,
    industry: InIndustry = None,
    scope: Annotated[Scope | None, typer.Option(help="Only sites of this scope.")] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Drop less sure places, and the sites left with none.")
    ] = 0.0,
    changed_since: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Only profiles changed since: ISO 8601, UTC by default."),
    ] = None,
    name: Annotated[
        str, typer.Option(metavar="TEXT", help="A URL, or a part of a site's or its owner's name.")
    ] = "",
    pages: Annotated[
        bool, typer.Option("--pages", help="One row a page, with its site's place and industry.")
    ] = False,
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
        industry=industry,
    )
    if as_of is not None and (
        changed_since or pages or format == "opensearch" or str(output).endswith(".bulk")
    ):
        raise SiteloreError(
            "--as-of does not go with --changed-since, --pages or opensearch: only today's text is kept"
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

        def write_to(out: BinaryIO, chosen: str) -> None:
            if pages:
                write_pages(store, store.select(selection), chosen, out)
            else:
                write(store, selection, chosen, out)

        if output and output != Path("-"):
            refuse_to_replace(output, [], db)
            chosen = format or format_of(output)
            with replacing(output) as out:
                write_to(out, chosen)
            say(f"Wrote {output}; {counted(sites, 'site')} selected.")
            return
        chosen = format or "jsonl"
        if FORMATS[chosen].is_binary and sys.stdout.isatty():
            raise SiteloreError(f"{format} is not for a terminal; name a file with -o")
        if chosen in ("jsonl", "csv") and not pages:
            print_profiles(profiles_for(store, selection, chosen), chosen)
        else:
            write_to(sys.stdout.buffer, chosen)
