"""Puts a finding into words."""

from msgspec.structs import replace

from sitelore.language.wording import languages_that_word, wording
from sitelore.model.audit import Finding

LANGUAGES = languages_that_word("audit")


def describe(finding: Finding, language: str) -> Finding:
    """The finding with its title, evidence and fix in this language; in English if there is no wording."""
    texts = wording(language).table("findings")[finding.code]
    return replace(finding, **{name: text.format_map(finding.details) for name, text in texts.items()})


def labels(language: str) -> dict[str, str]:
    """The words of a report around its findings."""
    return wording(language).table("report")
