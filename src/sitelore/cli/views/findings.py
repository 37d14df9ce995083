"""A site's audit."""

from collections import Counter

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from sitelore.audit import labels
from sitelore.model.audit import SEVERITIES
from sitelore.model.profile import Profile

_STYLES = {"error": "bold red", "warning": "yellow", "notice": "cyan"}


def render_findings(profile: Profile, language: str) -> RenderableType:
    say = labels(language)
    counts = Counter(finding.severity for finding in profile.findings)
    totals = [f"{say['pages']}: {profile.pages:,}"]
    totals += [f"{say[f'{severity}s']}: {counts[severity]}" for severity in SEVERITIES if counts[severity]]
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
    return Group(
        Text.assemble((profile.site, "bold underline"), "  ", (". ".join(totals), "dim")),
        say[profile.declared_keywords.verdict],
        grid if profile.findings else Text(say["no_findings"], "green"),
        "",
    )
