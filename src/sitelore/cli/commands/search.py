from typing import Annotated

import msgspec
import typer

from sitelore.cli.options import DEFAULT_DB, Db, Format
from sitelore.cli.output import say
from sitelore.cli.views.console import console
from sitelore.cli.views.hits import indexing_progress, render_hit, write_csv
from sitelore.places.resolve import resolve_place
from sitelore.store import Store


def command(
    query: Annotated[list[str], typer.Argument(help="The words to find. They may name a city.")],
    db: Db = DEFAULT_DB,
    near: Annotated[
        str | None, typer.Option(metavar="PLACE", help="The searcher's city or region. Its sites rise.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many sites to show.")] = 10,
    offset: Annotated[int, typer.Option(min=0, help="How many to skip first.")] = 0,
    format: Format = "table",
) -> None:
    """Search the stored pages, with the sites near a place first."""
    from sitelore.search import Index

    place = resolve_place(near) if near else None
    with Store(db, create=False) as store, Index(store) as index, indexing_progress() as show:
        store.refresh()
        index.sync(show)
        results = index.search(" ".join(query), place, limit, offset)
    if used := results.near:
        source = ", as the query says" if results.near_from_query else ""
        say(f"Near {used.name}, {used.region or used.country}{source}.")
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
