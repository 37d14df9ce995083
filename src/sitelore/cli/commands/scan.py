import re
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Format
from sitelore.cli.output import print_profiles, say
from sitelore.cli.views.progress import say_summary, scan_progress
from sitelore.crawl.settings import DEFAULT_PAGES, Settings
from sitelore.engine.inputs import Inputs, sort_inputs
from sitelore.engine.scan import scan_into
from sitelore.model.errors import SiteloreError
from sitelore.store import Store

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks", "": "days"}
_LIVE, _LISTS = "Live sites", "Lists of sites"


def _age(text: str) -> timedelta:
    if not (match := re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?([smhdw]?)", text.strip())):
        raise typer.BadParameter(f"{text!r} is not an age such as 30d, 12h or 0")
    return timedelta(**{_UNITS[match[2]]: float(match[1])})


def command(
    inputs: Annotated[
        list[str],
        typer.Argument(
            help="Sites by URL or domain; lists of them as text, CSV or XLSX; "
            "WARC, ARC or WACZ files; folders; HTML files."
        ),
    ],
    db: Db = DEFAULT_DB,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. One a core by default.")] = None,
    location_only: Annotated[
        bool, typer.Option("--location-only", help="Skip keywords, the audit and the text for search.")
    ] = False,
    format: Format = "table",
    pages: Annotated[
        int, typer.Option(min=1, metavar="N", help="Pages to ask of a site.", rich_help_panel=_LIVE)
    ] = DEFAULT_PAGES,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Fetch from private addresses too.", rich_help_panel=_LIVE)
    ] = False,
    refresh: Annotated[
        timedelta | None,
        typer.Option(
            parser=_age, metavar="AGE", help="Fetch again what is older: 30d, 12h, 0.", rich_help_panel=_LIVE
        ),
    ] = None,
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
        str | None,
        typer.Option(
            metavar="COLUMN", help="Compare with this column's city or address.", rich_help_panel=_LISTS
        ),
    ] = None,
) -> None:
    """Read sites, store what they say, and print where each belongs."""
    given = sort_inputs(inputs, column)
    _check_table(given, save_table, expected)
    sites: dict[str, None] = {}
    summary = crawled = None
    with Store(db) as store:
        if given.stored:
            with scan_progress() as show:
                summary = scan_into(
                    store, given.stored, jobs=jobs, location_only=location_only, on_progress=show
                )
            sites |= dict.fromkeys(sorted(summary.sites))
        if given.urls:
            from sitelore.cli.views.crawl import crawl_progress, say_crawl_summary
            from sitelore.engine.live import answering_sites, scan_sites

            settings = Settings(pages=pages, allow_private=allow_private, location_only=location_only)
            with crawl_progress() as tick:
                crawled = scan_sites(
                    store, given.urls, settings, max_age=refresh, warc=save_warc, jobs=jobs, on_progress=tick
                )
            sites |= dict.fromkeys(answering_sites(store, crawled.sites))
        if save_table:
            from sitelore.export.site_table import write_site_table

            write_site_table(store, given.lists[0], save_table, expected)
            say(f"Wrote {save_table}.")
        if not save_table or format != "table":
            print_profiles(store.profiles(sites), format)
    if crawled:
        say_crawl_summary(crawled)
    if summary:
        say_summary(summary)
        if summary.refused:
            raise typer.Exit(1)


def _check_table(given: Inputs, path: Path | None, expected: str | None) -> None:
    if not path:
        if expected is not None:
            raise SiteloreError("--expected adds a column to your table: name its file with -o")
        return
    if len(given.lists) != 1:
        raise SiteloreError(
            f"-o {path}: needs one list of sites among the inputs; see also `sitelore export`"
        )
    from sitelore.export.site_table import check_site_table

    check_site_table(given.lists[0], path, expected)
