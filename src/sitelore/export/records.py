"""Flat records of any one type, in each table format."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from msgspec import Struct, json
from msgspec.structs import astuple

from sitelore.export.text import write_rows
from sitelore.model.errors import SiteloreError


def write_records(
    records: Iterable[Struct], kind: type[Struct], format: str, out: BinaryIO, *, for_excel: bool = False
) -> None:
    if format == "jsonl":
        out.writelines(json.encode(record) + b"\n" for record in records)
    elif format == "csv":
        out.write(BOM_UTF8 if for_excel else b"")
        write_rows(kind.__struct_fields__, map(astuple, records), out)
    elif format == "xlsx":
        from sitelore.export.sheets import write_xlsx_sheet

        write_xlsx_sheet(chain([kind.__struct_fields__], map(astuple, records)), 0, out)
    elif format == "parquet":
        from sitelore.export.parquet import write_parquet

        write_parquet(records, out, kind)
    else:
        raise SiteloreError(f"this table is written as jsonl, csv, xlsx or parquet, and not as {format}")
