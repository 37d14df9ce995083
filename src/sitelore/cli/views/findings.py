"""A site's audit, and the option that chooses its language."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

import typer
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from sitelore.audit import LANGUAGES, coverage, labels
from sitelore.model.audit import SEVERITIES
from sitelore.model.profile import Profile
from sitelore.packs import COMMON_LANGUAGE

Language = StrEnum("Language", LANGUAGES)  # type: ignore[misc]
Lang = Annotated[Language, typer.Option(help="The language of the findings and the advice.")]
DEFAULT_LANG = Language(COMMON_LANGUAGE)
_STYLES = {"error": "bold red", "warning": "yellow", "notice": "cyan"}


def render_findings(profile: Profile, language: str) -> RenderableType:
    say = labels(language)
    counts = Counter(finding.severity for finding in profile.findings)
    totals = [f"{say[f'{severity}s']}: {counts[severity]}" for severity in SEVERITIES if counts[severity]]
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for finding in profile.findings:
        pages = f", {say['more_pages']}: {finding.pages}" if finding.pages > 1 else ""
        grid.add_row()
        grid.add_row(
            Text(say[finding.severity], _STYLES[finding.severity]),
            Text.assemble(
                (finding.title, "bold"),
                (f" [{finding.code}]\n{finding.url}{pages}\n", "dim"),
                f"{finding.evidence}\n{say['fix']}: {finding.fix}",
            ),
        )
    parts: list[RenderableType] = [
        Text.assemble((profile.site, "bold underline"), "  ", (". ".join(totals), "dim")),
        grid if profile.findings else Text(say["no_findings"], "green"),
        "",
    ]
    if profile.audit and profile.audit.mended:
        parts.append(Text(f"{say['mended']} ({profile.audit.since}):", "green"))
        parts += [Text(f"  {each.title} [{each.code}] {each.url}") for each in profile.audit.mended]
    notes = [say[profile.declared_keywords.verdict], *coverage(profile, language)]
    return Group(*parts, *(Text(note, "dim") for note in notes), "")
