from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Format, Jobs, MinConfidence
from sitelore.cli.output import print_profiles, say
from sitelore.cli.views.progress import progress_bar
from sitelore.cli.views.summary import say_what_was_done
from sitelore.crawl.settings import DEFAULT_PAGES
from sitelore.model.errors import SiteloreError
from sitelore.scanning import ScanOptions, parse_age, scanning

_LIVE, _LISTS, _ARCHIVES = "Live sites", "Lists of sites", "Archives"


def _age(text: str) -> timedelta:
    try:
        return parse_age(text)
    except SiteloreError as error:
        raise typer.BadParameter(str(error)) from error


def command(
    inputs: Annotated[
        list[str],
        typer.Argument(
            help="Sites by URL or domain; lists of them as text, CSV or XLSX; "
            "WARC, ARC, WACZ or WET files, or their indexes; tables of pages; folders; HTML files."
        ),
    ],
    db: Db = DEFAULT_DB,
    jobs: Jobs = None,
    location_only: Annotated[
        bool, typer.Option("--location-only", help="Skip keywords, the audit and the text for search.")
    ] = False,
    survey: Annotated[
        bool, typer.Option("--survey", help="Give whole profiles, but keep no text for search. Much faster.")
    ] = False,
    every_page: Annotated[
        bool,
        typer.Option(
            "--every-page", help="Read all pages whole, not a chosen few.", rich_help_panel=_ARCHIVES
        ),
    ] = False,
    format: Format = "table",
    min_confidence: MinConfidence = 0.0,
    pages: Annotated[
        int, typer.Option(min=1, metavar="N", help="Pages to ask of a site.", rich_help_panel=_LIVE)
    ] = DEFAULT_PAGES,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Fetch from private addresses too.", rich_help_panel=_LIVE)
    ] = False,
    refresh: Annotated[
        timedelta,
        typer.Option(
            parser=_age, metavar="AGE", help="Fetch again what is older: 30d, 12h, 0.", rich_help_panel=_LIVE
        ),
    ] = ScanOptions.refresh,  # type: ignore[assignment]
    render: Annotated[
        bool,
        typer.Option("--render", help="Load pages that stay empty in Chromium.", rich_help_panel=_LIVE),
    ] = False,
    save_warc: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Add what is fetched to a WARC.", rich_help_panel=_LIVE),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(
            "--column",
            metavar="COLUMN",
            help="The sites' column, if not the one found.",
            rich_help_panel=_LISTS,
        ),
    ] = None,
    save_table: Annotated[
        Path | None,
        typer.Option(
            "--save-table",
            "-o",
            metavar="FILE",
            help="Write the list, with the results, as .csv or .xlsx.",
            rich_help_panel=_LISTS,
        ),
    ] = None,
    expected: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[FIELD=]COLUMN",
            help="Compare with this column: a place, name, number or industry. May be repeated.",
            rich_help_panel=_LISTS,
        ),
    ] = None,
    host: Annotated[
        list[str] | None,
        typer.Option("--host", metavar="HOST", help="Read only this host.", rich_help_panel=_ARCHIVES),
    ] = None,
    domain: Annotated[
        list[str] | None,
        typer.Option(
            "--domain", metavar="DOMAIN", help="Read only what is under it.", rich_help_panel=_ARCHIVES
        ),
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first day of captures.", rich_help_panel=_ARCHIVES)
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last day of captures.", rich_help_panel=_ARCHIVES)
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="A Dask scheduler, or 'local'.", rich_help_panel=_ARCHIVES),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Where a cluster writes Parquet.", rich_help_panel=_ARCHIVES),
    ] = None,
) -> None:
    """Read sites, store what they say, and print where each belongs."""
    options: dict[str, Any] = {**locals(), "host": host or (), "domain": domain or ()}
    del options["inputs"], options["format"]
    if cluster and db == DEFAULT_DB and not db.exists():  # a cluster takes only visits from a store
        options["db"] = None
    with ExitStack() as stack:
        with progress_bar() as show:
            found = stack.enter_context(scanning(inputs, ScanOptions(**options, on_progress=show, say=say)))
        if format != "table" or not (save_table or cluster):
            print_profiles(found.profiles, format)
    say_what_was_done(found, output)
    raise typer.Exit(int(bool(found.summary and found.summary.failed)))
