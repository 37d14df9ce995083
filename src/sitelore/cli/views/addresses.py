"""Addresses, each beside the text that it was read from."""

import csv
import sys

import msgspec

from sitelore.cli.output import say
from sitelore.export.rows import as_text
from sitelore.model.address import Address

_COLUMNS = ("text", *Address.__struct_fields__)
_NOT_IN_TABLE = {"text", "places", "start", "end"}


def print_addresses(found: list[tuple[str, Address | None]], format: str) -> None:
    rows = [
        dict.fromkeys(_COLUMNS) | {"text": text} | msgspec.to_builtins(each or {}) for text, each in found
    ]
    if format == "jsonl":
        sys.stdout.writelines(msgspec.json.encode(row).decode() + "\n" for row in rows)
    elif format == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(_COLUMNS)
        for row in rows:
            writer.writerow(
                map(as_text, (row | {"places": " ".join(map(str, row["places"] or ()))}).values())
            )
    else:
        for row in rows:
            print(*(word for word in row["text"].split() if word.isprintable()))
            for name, value in row.items():
                if value is not None and name not in _NOT_IN_TABLE:
                    print(f"  {name.replace('_', ' '):13}{value}")
    if not rows:
        say("No address found.")
