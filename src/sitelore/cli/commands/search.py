from typing import Annotated

import msgspec
import typer

from sitelore.cli.filters import InIndustry
from sitelore.cli.options import DEFAULT_DB, Db, Format
from sitelore.cli.output import say
from sitelore.cli.views.console import console
from sitelore.cli.views.hits import indexing_progress, remarks, render_hit, write_csv
from sitelore.store import Store


def command(
    query: Annotated[list[str], typer.Argument(help="The words to find. They may name a city.")],
    db: Db = DEFAULT_DB,
    near: Annotated[
        str | None, typer.Option(metavar="PLACE", help="A city, region or postcode. Its sites rise.")
    ] = None,
    only_here: Annotated[
        bool, typer.Option("--only-here", help="Leave out the sites that are not in or beside that place.")
    ] = False,
    industry: InIndustry = None,
    as_typed: Annotated[bool, typer.Option("--as-typed", help="Do not correct the spelling.")] = False,
    place_in_query: Annotated[
        bool, typer.Option(help="Whether a word of the query may name the place.")
    ] = True,
    limit: Annotated[int, typer.Option(min=1, help="How many sites to show.")] = 10,
    offset: Annotated[int, typer.Option(min=0, help="How many to skip first.")] = 0,
    format: Format = "table",
) -> None:
    """Search the stored pages, with the sites near a place first."""
    from sitelore.search import Index

    with Store(db, create=False) as store, Index(store) as index, indexing_progress() as show:
        store.refresh()
        index.sync(show)
        results = index.search(
            " ".join(query),
            near or None,
            limit,
            offset,
            only_here=only_here,
            industry=industry,
            as_typed=as_typed,
            place_in_query=place_in_query,
        )
    for remark in remarks(results):
        say(remark)
    if format == "csv":
        write_csv(results.hits)
    elif format == "jsonl":
        for hit in results.hits:
            typer.echo(msgspec.json.encode(hit))
    else:
        for number, hit in enumerate(results.hits, offset + 1):
            console().print(render_hit(number, hit))
    if not results.hits:
        say("Nothing found.")
    elif results.more:
        say(f"There is more: add --offset {offset + limit}.")
