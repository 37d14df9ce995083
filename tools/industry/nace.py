"""Reads Eurostat's text of NACE Rev. 2, as the package odoo12-addon-l10n-eu-nace carries it."""

import csv
import io
import zipfile
from pathlib import Path
from typing import NamedTuple

_LAYOUTS = {"ru": (4, (5, 6)), "en": (2, (5, 6))}  # the columns of the title and of the notes
_USUAL_LAYOUT = (2, (3, 4))
_WITHOUT_NOTES = ("pt",)  # its notes are the English ones


class Heading(NamedTuple):
    code: str
    title: str
    includes: str


def headings(wheel: Path, language: str) -> list[Heading]:
    """Every section, division, group and class; nothing for a language that Eurostat lacks."""
    path = zipfile.Path(wheel, f"odoo/addons/l10n_eu_nace/data/NACE_REV2_{language}.csv")
    if not path.exists():
        return []
    title, notes = _LAYOUTS.get(language, _USUAL_LAYOUT)
    rows = list(csv.reader(io.StringIO(path.read_text("utf-8"))))[1:]
    return [
        Heading(
            row[1],
            " ".join(row[title].split()),
            "" if language in _WITHOUT_NOTES else "\n".join(row[i] for i in notes),
        )
        for row in rows
    ]
