"""Reads visits from server logs and from the tables that analytics services export."""

from pathlib import Path

from sitelore.model.visits import VisitFile
from sitelore.sources.tables import is_text
from sitelore.sources.text import read_blocks
from sitelore.sources.visits.log_formats import nginx_format, recognise
from sitelore.sources.visits.logs import read_log
from sitelore.sources.visits.table import read_visit_table
from sitelore.sources.visits.visitors import Geolocator

__all__ = ["Geolocator", "read_visits"]


def read_visits(path: Path, geolocator: Geolocator, site: str | None, log_format: str | None) -> VisitFile:
    """Read a log or a table, whichever it is. `site` stands in where the file names none."""
    if is_text(path):
        if not (start := next(read_blocks(path), "")).strip():
            return VisitFile(notes=["it is empty"])  # as a log is just after rotation
        if parse := nginx_format(log_format) if log_format else recognise(start):
            return read_log(path, parse, geolocator, site)
    return read_visit_table(path, geolocator, site)
