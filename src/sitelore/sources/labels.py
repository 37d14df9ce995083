"""Reads a user's labels: a table that says where each site really belongs."""

import re
from pathlib import Path

from sitelore import packs
from sitelore.model.errors import SiteloreError
from sitelore.model.place import Place
from sitelore.places.resolve import UnknownPlaceError, resolve_place
from sitelore.sources.tables import cell_text, column_name, column_names, find_table


def read_labels(path: Path) -> dict[str, list[Place]]:
    """Each labelled site with its places; none for a site that belongs nowhere. Blank labels are left out."""
    site_names, place_names = _words("site"), _words("place")
    table = find_table(path, lambda names: bool(site_names & set(names) and place_names & set(names)))
    if not table:
        raise SiteloreError(f"{path}: no header with the columns 'site' and 'place'")
    columns = [
        next(i for i, name in enumerate(table.names) if name in names) for names in (site_names, place_names)
    ]
    labels = {}
    for number, row in enumerate(table.rows, len(table.above) + 2):
        site, label = (cell_text(row[column]) if column < len(row) else "" for column in columns)
        if site and label:
            try:
                labels[site] = _places(label)
            except UnknownPlaceError as error:
                raise SiteloreError(f"{path}, row {number}: {error}") from error
    if not labels:
        raise SiteloreError(f"{path}: no site is labelled yet; fill in the column 'place'")
    return labels


def _words(label: str) -> frozenset[str]:
    return column_names(packs.labelled("labels/words", label, language=None))


def _places(label: str) -> list[Place]:
    if column_name(label) in _words("nowhere"):
        return []
    return [resolve_place(name.strip()) for name in re.split(r"[;\n]", label) if name.strip()]
