"""Reads visits from server logs and from the tables that analytics services export."""

from itertools import chain
from pathlib import Path

from sitelore.model.errors import SiteloreError
from sitelore.model.visits import VisitFile
from sitelore.sources.compressed import is_stream
from sitelore.sources.tables import kind_of
from sitelore.sources.text import read_blocks
from sitelore.sources.visits.log_formats import recognise
from sitelore.sources.visits.logs import read_log
from sitelore.sources.visits.table import read_visit_table
from sitelore.sources.visits.visitors import Geolocator

__all__ = ["Geolocator", "read_visits"]


def read_visits(
    path: Path, geolocator: Geolocator, site: str | None, log_format: str | None, count: str | None = None
) -> VisitFile:
    """Read a log or a table, whichever it is. `site` stands in where the file names none.

    `count` names a table's column of visitors.
    """
    if is_stream(path) or kind_of(path) == "text":
        blocks = read_blocks(path)
        if not (start := next(blocks, "")).strip():
            return VisitFile(notes=["it is empty"])  # as a log is just after rotation
        if parse := recognise(start, log_format):
            return read_log(path, map(parse, chain([start], blocks)), geolocator, site)
        if is_stream(path):
            raise SiteloreError(
                f"{path}: not a log in a known format (see --log-format); a table must be given as a file"
            )
    return read_visit_table(path, geolocator, site, count)
