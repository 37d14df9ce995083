import sys
from pathlib import Path
from typing import Annotated

import typer

from sitelore.cli.options import Format
from sitelore.cli.output import say
from sitelore.cli.views.keywords import print_keywords
from sitelore.document import decode, parse
from sitelore.keywords.frequency import DEFAULT_THRESHOLD
from sitelore.keywords.text import Method, extract_keywords, title_and_text
from sitelore.model.errors import SiteloreError
from sitelore.model.page import MAX_PAGE_BYTES, Page
from sitelore.sources.bodies import is_html, looks_like_html
from sitelore.sources.compressed import open_unpacked


def command(
    source: Annotated[
        str, typer.Argument(metavar="[FILE]", help="An HTML or text file. Standard input if left out.")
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
) -> None:
    """Print the keywords of a page or a text."""
    title, text = _read(source)
    keywords = extract_keywords(text, title, limit, method=method, threshold=threshold)
    print_keywords(keywords, format)
    if not keywords:
        say("No keywords.")


def _read(source: str) -> tuple[str, str]:
    """The title and the text."""
    if source == "-":
        source, data = "standard input", sys.stdin.buffer.read(MAX_PAGE_BYTES + 1)
    else:
        with open_unpacked(Path(source)) as file:
            data = file.read(MAX_PAGE_BYTES + 1)
    if len(data) > MAX_PAGE_BYTES:
        raise SiteloreError(f"{source}: over {MAX_PAGE_BYTES >> 20} MB; give one page or text at a time")
    if looks_like_html(data) or (source.lower().endswith((".html", ".htm")) and is_html("text/html", data)):
        return title_and_text(parse(Page("file:///", data)))
    text = decode(data)
    if "\0" in text or not is_html("text/html", data):  # the second knows PDF and the like by their start
        raise SiteloreError(f"{source}: neither HTML nor plain text")
    return "", text
