"""Puts a finding into words."""

from msgspec.structs import replace

from sitelore.language.wording import languages_that_word, wording
from sitelore.model.audit import Finding
from sitelore.model.profile import Profile

LANGUAGES = languages_that_word("audit")


def describe(finding: Finding, language: str) -> Finding:
    """The finding with its title, evidence and fix in this language; in English if there is no wording."""
    texts = wording(language).table("findings")[finding.code]
    texts = texts | texts.get(finding.details.get("case"), {})
    return replace(
        finding, **{name: texts[name].format_map(finding.details) for name in ("title", "evidence", "fix")}
    )


def labels(language: str) -> dict[str, str]:
    """The words of a report around its findings."""
    return wording(language).table("report")


def coverage(profile: Profile, language: str) -> list[str]:
    """What the audit checked and on how many pages, then each thing that it could not check."""
    if not profile.audit:
        return []
    say = wording(language)
    checked = say("report.checked", pages=say.number(profile.audit.pages))
    return [checked, *(say.term(gap, "gaps") for gap in profile.audit.gaps)]
