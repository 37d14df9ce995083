from pathlib import Path
from typing import Annotated

import typer

from sitelore.cli.options import AllowPrivate, Format
from sitelore.cli.output import say
from sitelore.cli.views.keywords import print_keywords
from sitelore.crawl import Settings, read_page
from sitelore.engine.inputs import is_live
from sitelore.keywords.frequency import DEFAULT_THRESHOLD
from sitelore.keywords.text import Method, extract_keywords, title_and_text
from sitelore.model.document import Document
from sitelore.sources.page_or_text import read_page_or_text


def command(
    source: Annotated[
        str, typer.Argument(metavar="[FILE|URL]", help="A page or a text. Standard input if left out.")
    ] = "-",
    method: Annotated[Method, typer.Option(help="Rank noun phrases, or count single words.")] = "phrases",
    threshold: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            help=f"The least weight. Default: half the mean; for frequency, {DEFAULT_THRESHOLD}.",
        ),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many keywords at most.")] = 10,
    format: Format = "table",
    allow_private: AllowPrivate = False,
) -> None:
    """Print the keywords of a page or a text."""
    found: Document | str
    if is_live(source):
        found = read_page(source, Settings(allow_private=allow_private)).as_document()
    else:
        found = read_page_or_text(None if source == "-" else Path(source))
    title, text = ("", found) if isinstance(found, str) else title_and_text(found)
    keywords = extract_keywords(text, title, limit, method=method, threshold=threshold)
    print_keywords(keywords, format)
    if not keywords:
        say("No keywords.")
