"""An audit as one HTML file that needs nothing else, to send to a client."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from msgspec.structs import replace

from sitelore.audit import coverage, describe, labels, proposals_by_code
from sitelore.export.schema_org import place_name, top_keywords
from sitelore.export.tags import advice, head_html
from sitelore.model.audit import SEVERITIES, Finding
from sitelore.model.profile import Profile
from sitelore.packs import COMMON_LANGUAGE

_OPENS, _CLOSES = "\ufdd0", "\ufdd1"  # no text of a page has these


def write_report(profiles: Iterable[Profile], out: BinaryIO, language: str = COMMON_LANGUAGE) -> None:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        described=describe,
        place_name=place_name,
        top_keywords=top_keywords,
        head_html=head_html,
        advice=advice,
        proposals=proposals_by_code,
        coverage=coverage,
        marked=_marked_evidence,
        local=_local,
    )
    parts = environment.get_template("report.html").generate(
        profiles=list(profiles), language=language, say=labels(language), severities=SEVERITIES
    )
    out.writelines(part.encode() for part in parts)


def _marked_evidence(finding: Finding, language: str) -> Markup:
    """With what it quotes set off from the words around it."""
    details = {k: v if k == "case" else f"{_OPENS}{v}{_CLOSES}" for k, v in finding.details.items()}
    text = escape(describe(replace(finding, details=details), language).evidence)
    return text.replace(_OPENS, Markup("<mark>")).replace(_CLOSES, Markup("</mark>"))


def _local(name: str) -> str:
    """The last part of a saved file's path: the auditor's folders are not the client's business."""
    name = unquote(name)
    is_path = name.startswith(("file:", "/")) or name[1:3] in (":\\", ":/")
    return name.replace("\\", "/").rstrip("/").rpartition("/")[2] if is_path else name
