import re
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Format, Jobs, MinConfidence
from sitelore.cli.output import print_profiles, say
from sitelore.cli.views.progress import progress_bar, say_summary, scan_progress
from sitelore.crawl.settings import DEFAULT_PAGES, Settings
from sitelore.engine.inputs import Inputs, sort_inputs
from sitelore.engine.reading import Options
from sitelore.engine.scan import scan_into, scanned_sites
from sitelore.location.confidence import at_least
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Profile
from sitelore.model.record_filter import RecordFilter
from sitelore.sources.filters import parse_filter
from sitelore.store import Store

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks", "": "days"}
_LIVE, _LISTS, _ARCHIVES = "Live sites", "Lists of sites", "Archives"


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
    jobs: Jobs = None,
    location_only: Annotated[
        bool, typer.Option("--location-only", help="Skip keywords, the audit and the text for search.")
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

    def show(profiles: Iterable[Profile]) -> None:
        print_profiles((at_least(profile, min_confidence) for profile in profiles), format)

    records = parse_filter(host or (), domain or (), since, until)
    if cluster or output:
        if not (cluster and output):
            raise SiteloreError("--cluster and --output go together; -o saves a list of sites with results")
        _check_table(Inputs(), save_table, expected)
        options = Options(location_only, records)
        _scan_on_cluster(inputs, cluster, output, options, db, jobs, None if format == "table" else show)
        return
    given = sort_inputs(inputs, column)
    _check_table(given, save_table, expected)
    if given.urls and records != RecordFilter():
        raise SiteloreError("--host, --domain, --since and --until filter archives, and not live sites")
    for note in (note for each in given.lists for note in each.notes()):
        say(note)
    sites: Iterable[str] = ()
    summary = crawled = None
    with Store(db) as store:
        if given.stored:
            with scan_progress() as tick:
                summary = scan_into(
                    store,
                    given.stored,
                    jobs=jobs,
                    location_only=location_only,
                    records=records,
                    on_progress=tick,
                )
            sites = scanned_sites(store)
        if given.urls:
            from sitelore.cli.views.crawl import crawl_progress, say_crawl_summary
            from sitelore.engine.live import answering_sites, scan_sites

            settings = Settings(pages=pages, allow_private=allow_private, location_only=location_only)
            with crawl_progress() as step:
                crawled = scan_sites(
                    store, given.urls, settings, max_age=refresh, warc=save_warc, jobs=jobs, on_progress=step
                )
            sites = dict.fromkeys([*sites, *answering_sites(store, crawled.sites)])
        if save_table:
            from sitelore.export.site_table import write_site_table

            write_site_table(store, given.lists[0], save_table, expected, min_confidence)
            say(f"Wrote {save_table}.")
        if not save_table or format != "table":
            show(store.profiles(sites))
    if crawled:
        say_crawl_summary(crawled)
    if summary:
        say_summary(summary)
        raise typer.Exit(int(summary.failed))


def _scan_on_cluster(
    inputs: list[str],
    address: str,
    output: str,
    options: Options,
    db: Path,
    jobs: int | None,
    show: Callable[[Iterable[Profile]], None] | None,
) -> None:
    from sitelore.cli.views.cluster import say_result
    from sitelore.engine.cluster.folder import Folder
    from sitelore.engine.cluster.scan import scan_to_folder
    from sitelore.engine.cluster.scheduler import Scheduler
    from sitelore.export.parquet import read_parquet, write_parquet

    folder = Folder(output)
    with (
        Store(db, create=False) if db.exists() or db != DEFAULT_DB else nullcontext() as visits,
        Scheduler(address, jobs, say) as scheduler,
        progress_bar() as tick,
    ):
        result = scan_to_folder(
            inputs, folder, scheduler, write_parquet, options=options, visits=visits, on_progress=tick
        )
    if show:
        show(folder.read_all(result.profiles, read_parquet))
    say_result(result, folder, scheduler.lost_workers())
    raise typer.Exit(int(result.summary.failed))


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
