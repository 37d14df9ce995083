import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Jobs
from sitelore.cli.output import say
from sitelore.cli.views.history import print_changes
from sitelore.engine.judging import changes_since
from sitelore.export import format_of
from sitelore.export.files import refuse_to_replace, replacing
from sitelore.export.records import write_records
from sitelore.model.errors import SiteloreError
from sitelore.model.history import Change
from sitelore.sources.filters import unix_time
from sitelore.store import Store


def command(
    since: Annotated[str, typer.Option(metavar="DATE", help="The first day of the looks to report on.")],
    db: Db = DEFAULT_DB,
    format: Annotated[
        Literal["table", "jsonl", "csv", "xlsx", "parquet"] | None,
        typer.Option(help="Default: by the file's name, or table."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Default: standard output.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """List the sites that moved, were renamed, got a new phone, died or are new."""
    with Store(db, create=False) as store:
        changes = changes_since(store, unix_time(since), jobs)
        if output:
            refuse_to_replace(output, [], db)
            with replacing(output) as out:
                write_records(changes, Change, format or format_of(output), out, for_excel=True)
            say(f"Wrote {output}.")
        elif format in (None, "table"):
            print_changes(changes)
        elif format in ("xlsx", "parquet") and sys.stdout.isatty():
            raise SiteloreError(f"{format} is not for a terminal; name a file with -o")
        else:
            write_records(changes, Change, format, sys.stdout.buffer)
