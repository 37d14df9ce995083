"""The formats of `sitelore export`. Each is streamed, so memory does not grow with the store."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sitelore.export.geojson import write_geojson
from sitelore.export.linked_data import write_json_ld, write_turtle
from sitelore.export.opensearch import Shown, as_stored, write_bulk, write_mapping
from sitelore.export.text import write_csv, write_jsonl
from sitelore.export.xlsx import write_xlsx
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Profile
from sitelore.model.selection import Selection
from sitelore.store import Store
from sitelore.store.selection import seen_from

Writer = Callable[[Store, Iterable[Profile], BinaryIO], None]


class Format(NamedTuple):
    writer: Writer
    extension: str
    media_type: str
    is_binary: bool = False
    is_flat: bool = False  # it has one row a site, and so one place


def _of_profiles(write_profiles: Callable[[Iterable[Profile], BinaryIO], None]) -> Writer:
    return lambda _, chosen, out: write_profiles(chosen, out)


def _write_parquet(chosen: Iterable[Profile], out: BinaryIO) -> None:
    from sitelore.export.parquet import write_parquet

    write_parquet(chosen, out)


_XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "jsonl": Format(_of_profiles(write_jsonl), ".jsonl", "application/jsonl"),
    "csv": Format(
        _of_profiles(partial(write_csv, for_excel=True)), ".csv", "text/csv; charset=utf-8", is_flat=True
    ),
    "xlsx": Format(_of_profiles(write_xlsx), ".xlsx", _XLSX_TYPE, is_binary=True, is_flat=True),
    "parquet": Format(_of_profiles(_write_parquet), ".parquet", "application/vnd.apache.parquet", True),
    "geojson": Format(_of_profiles(write_geojson), ".geojson", "application/geo+json"),
    "json-ld": Format(_of_profiles(write_json_ld), ".jsonld", "application/ld+json"),
    "turtle": Format(_of_profiles(write_turtle), ".ttl", "text/turtle; charset=utf-8"),
    "opensearch": Format(write_bulk, ".bulk", "application/x-ndjson"),
    "opensearch-mapping": Format(lambda _, __, out: write_mapping(out), ".mapping.json", "application/json"),
}


def write(store: Store, selection: Selection, format: str, out: BinaryIO, shown: Shown = as_stored) -> None:
    """Each record passes through `shown` before it is written."""
    if format not in FORMATS:
        raise SiteloreError(f"{format}: no such format; choose from {', '.join(FORMATS)}")
    profiles = profiles_for(store, selection, format)
    if format == "opensearch":  # it finds a profile's pages by the stored name
        write_bulk(store, profiles, out, shown)
    else:
        FORMATS[format].writer(store, map(shown, profiles), out)


def profiles_for(store: Store, selection: Selection, format: str) -> Iterable[Profile]:
    profiles = store.select(selection)
    return (seen_from(each, selection) for each in profiles) if FORMATS[format].is_flat else profiles


def format_of(path: Path) -> str:
    """The format that a file's name stands for."""
    for name, format in FORMATS.items():
        if path.name.lower().endswith(format.extension):
            return name
    extensions = ", ".join(format.extension for format in FORMATS.values())
    raise SiteloreError(f"{path}: the name tells no format; add --format, or end it in one of {extensions}")
