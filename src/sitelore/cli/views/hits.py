"""Search results, as a search engine lists them."""

import csv
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from sitelore.cli.views.profiles import place_label
from sitelore.export.rows import as_text
from sitelore.model.search import Hit, Results

_COLUMNS = (
    "url",
    "site",
    "title",
    "snippet",
    "score",
    "place",
    "region",
    "lat",
    "lon",
    "precision",
    "why",
    "date",
    "industry",
)


def remarks(results: Results) -> Iterator[str]:
    """How the query was understood, and how to have it otherwise."""
    if results.corrected:
        yield f"Searching for {results.corrected!r}. Add --as-typed to search for what you typed."
    if near := results.near:
        source = ", as the query says. Add --no-place-in-query if it names no place" * results.near_from_query
        yield f"Near {near.name}, {near.region or near.country}{source}."
        if others := [f"{each.name}, {each.region or each.country}" for each in results.namesakes]:
            yield f"Other places that you may mean: {'; '.join(others)}."
        if results.hits and results.local != "first":
            yield (
                "Its sites match less well, so they come lower."
                if results.local == "lower"
                else "No site there matches."
            )


def render_hit(number: int, hit: Hit) -> RenderableType:
    snippet = Text(hit.snippet)
    for start, end in hit.highlights:
        snippet.stylize("bold yellow", start, end)
    where = Text.assemble((hit.url, "cyan"), f"  {place_label(hit.place)}" if hit.place else "")
    if hit.industry:
        where.append(f"  {hit.industry.code} {hit.industry.title}", "dim")
    if hit.is_earlier:
        where.append(f"  as of {hit.date}", "yellow")
    details = Padding(Group(where, snippet, Text(hit.why.text, "dim")), (0, 0, 1, 4), expand=False)
    return Group(Text(f"{number:2}. {hit.title}", "bold"), details)


def write_csv(hits: list[Hit]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for hit in hits:
        at = hit.place
        place = (at.name, at.region, at.lat, at.lon, at.precision) if at else (None,) * 5
        row = hit.url, hit.site, hit.title, hit.snippet, hit.score, *place, hit.why.text, hit.date
        writer.writerow(map(as_text, (*row, hit.industry and hit.industry.code)))


@contextmanager
def indexing_progress() -> Iterator[Callable[[int, int], None]]:
    with Console(stderr=True).status("Searching") as status:
        yield lambda done, total: status.update(f"Indexing: {done:,} of {total:,} sites")
