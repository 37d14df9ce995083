"""An audit as one HTML file that needs nothing else, to send to a client."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sitelore.audit import describe, labels
from sitelore.export.schema_org import place_name, top_keywords
from sitelore.export.tags import head_html
from sitelore.model.audit import SEVERITIES
from sitelore.model.profile import Profile


def write_report(profiles: Iterable[Profile], out: BinaryIO, language: str = "en") -> None:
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
        local=_local,
    )
    parts = environment.get_template("report.html").generate(
        profiles=list(profiles), language=language, say=labels(language), severities=SEVERITIES
    )
    out.writelines(part.encode() for part in parts)


def _local(name: str) -> str:
    """The last part of a saved file's path: the auditor's folders are not the client's business."""
    is_path = name.startswith(("file:", "/")) or name[1:3] in (":\\", ":/")
    return name.replace("\\", "/").rstrip("/").rpartition("/")[2] if is_path else name
