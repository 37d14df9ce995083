import sys
from pathlib import Path
from typing import Annotated

import typer

from sitelore.audit import describe, has_finding
from sitelore.cli.options import DEFAULT_DB, AllowPrivate, Db, Format, Jobs
from sitelore.cli.output import print_profiles, say
from sitelore.cli.views.console import console
from sitelore.cli.views.findings import DEFAULT_LANG, Lang, render_findings
from sitelore.cli.views.progress import scan_progress
from sitelore.crawl.settings import DEFAULT_PAGES, Settings
from sitelore.engine.audit import audit_inputs
from sitelore.export.files import refuse_to_replace, replacing
from sitelore.export.findings import write_findings
from sitelore.model.audit import Severity
from sitelore.model.profile import Profile
from sitelore.sources.groups import expand, is_group


def command(
    inputs: Annotated[
        list[str], typer.Argument(help="URLs, HTML files, folders, archives, or the names of stored sites.")
    ],
    db: Db = DEFAULT_DB,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a report to send to a client.")
    ] = None,
    lang: Lang = DEFAULT_LANG,
    fail_on: Annotated[
        Severity | None, typer.Option(help="Exit with 1 if a finding is this grave or worse.")
    ] = None,
    format: Format = "table",
    pages: Annotated[
        int, typer.Option(min=1, metavar="N", help="Pages to ask of a live site.")
    ] = DEFAULT_PAGES,
    allow_private: AllowPrivate = False,
    jobs: Jobs = None,
) -> None:
    """Check what a site declares against what it shows, and say how to mend it."""
    if html:
        refuse_to_replace(html, map(Path, [*inputs, *expand(filter(is_group, inputs))]), db)
    with scan_progress() as show:
        settings = Settings(pages=pages, allow_private=allow_private)
        audit = audit_inputs(inputs, db, settings, jobs=jobs, on_progress=show)
    _print(audit.profiles, format, lang)
    if html and audit.profiles:
        from sitelore.export.report import write_report

        with replacing(html) as out:
            write_report(audit.profiles, out, lang)
        say(f"Wrote {html}.")
    for line in (*audit.remarks, *(f"sitelore: {failure}" for failure in audit.failures)):
        say(line)
    if audit.failures or (fail_on and any(has_finding(profile, fail_on) for profile in audit.profiles)):
        raise typer.Exit(1)


def _print(profiles: list[Profile], format: str, language: str) -> None:
    for profile in profiles:
        for findings in (profile.findings, profile.audit.mended if profile.audit else []):
            findings[:] = [describe(finding, language) for finding in findings]
    if format == "table":
        for profile in profiles:
            console().print(render_findings(profile, language))
    elif format == "csv":
        write_findings(profiles, sys.stdout.buffer)
    else:
        print_profiles(profiles, format)
