from pathlib import Path
from typing import Annotated, Literal

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Format
from sitelore.cli.output import print_profiles, say
from sitelore.engine.visits import choose_baseline, import_visits, judge_again
from sitelore.model.visits import Rule
from sitelore.store import Store


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...",
            help="Logs and tables; - is a piped log. With none, stored visits are judged again.",
        ),
    ] = None,
    db: Db = DEFAULT_DB,
    geo_db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A city MMDB. Default: that of download-geo-db.")
    ] = None,
    site: Annotated[
        str | None, typer.Option(metavar="HOST", help="The site, where a file names none.")
    ] = None,
    log_format: Annotated[str | None, typer.Option(metavar="TEXT", help="An nginx log_format.")] = None,
    count: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="A table's column of visitors, or 'rows' if a row is one visit."),
    ] = None,
    trust_addresses: Annotated[
        bool, typer.Option("--trust-addresses", help="Accept a log that comes from a few networks.")
    ] = False,
    rule: Annotated[
        Literal["estimate", "paper"], typer.Option(help="Our estimator, or the published rule.")
    ] = "estimate",
    baseline: Annotated[
        str, typer.Option(metavar="auto|shipped|FILE", help="What a nationwide audience looks like.")
    ] = "auto",
    period: Annotated[
        int | None, typer.Option(min=1, help="The newest days to use. Default: 90; for paper, 30.")
    ] = None,
    segment: Annotated[int, typer.Option(min=1, help="Days in a segment.")] = 1,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The part of the segments that a region must win.")
    ] = 0.6,
    floor: Annotated[
        int | None, typer.Option(min=0, help="The least visitors a day. Default: 0; for paper, 100.")
    ] = None,
    format: Format = "table",
) -> None:
    """Locate sites by their visitors, from server logs and analytics exports."""
    chosen = Rule(
        name=rule,
        period=period,
        segment=segment,
        threshold=threshold,
        floor=floor,
        baseline=choose_baseline(baseline),
    )
    with Store(db, create=bool(files)) as store:
        if files:
            imported = import_visits(
                store,
                files,
                chosen,
                geo_db=geo_db,
                site=site,
                log_format=log_format,
                count=count,
                trust_addresses=trust_addresses,
                say=say,
            )
            profiles, refused = imported.profiles, imported.refused
        else:
            profiles, refused = judge_again(store, chosen), []
    if format != "table":
        print_profiles(profiles, format)
    elif profiles:
        from sitelore.cli.views.audience import render_audiences
        from sitelore.cli.views.console import console

        console().print(render_audiences(profiles))
    for message in refused:
        say(f"sitelore: {message}")
    if refused:
        raise typer.Exit(1)
