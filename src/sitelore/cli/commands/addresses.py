import sys
import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from sitelore.addresses import find_addresses, parse_address, require_model
from sitelore.cli.options import Format
from sitelore.cli.views.addresses import print_addresses
from sitelore.document import decode
from sitelore.model.errors import SiteloreError
from sitelore.sources.page_or_text import read_page_or_text
from sitelore.sources.text import read_blocks


def command(
    text: Annotated[list[str] | None, typer.Argument(help="The text. Default: standard input.")] = None,
    file: Annotated[Path | None, typer.Option("--file", "-f", help="Read a text or a saved page.")] = None,
    each_line: Annotated[
        bool, typer.Option("--each-line", help="Take each line for one address, and print one row for it.")
    ] = False,
    language: Annotated[
        str | None, typer.Option(help="The text's, as a code: ru, en, fr. Default: detected.")
    ] = None,
    format: Format = "table",
) -> None:
    """Find the postal addresses in a text, and print their parts."""
    if language:
        require_model(language)
    lines = unicodedata.normalize("NFC", _read(text, file, each_line)).splitlines()
    if each_line:
        print_addresses([(line, parse_address(line, language)) for line in lines], format)
    else:
        whole = "\n".join(lines)
        print_addresses([(whole[a.start : a.end], a) for a in find_addresses(whole, language)], format)


def _read(words: list[str] | None, file: Path | None, each_line: bool) -> str:
    if words and file:
        raise SiteloreError(f"{file}: give a text or --file, not both")
    if words and len(words) == 1 and len(words[0]) < 200 and Path(words[0]).is_file():
        file = Path(words[0])
    elif words:
        return " ".join(words)
    if each_line:  # a list may be far longer than a page
        return "".join(read_blocks(file)) if file else decode(sys.stdin.buffer.read())
    found = read_page_or_text(file)
    return found if isinstance(found, str) else found.text
