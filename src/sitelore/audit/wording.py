"""Puts a finding into words. They are in lists/*/audit/."""

from functools import cache

from msgspec.structs import replace

from sitelore.language.wordlists import entries, languages_with
from sitelore.model.audit import Finding

_FINDINGS = "audit/findings"
LANGUAGES = languages_with(_FINDINGS)


def describe(finding: Finding, language: str) -> Finding:
    """The finding with its title, evidence and fix in this language; in English if there is no wording."""
    texts = _wording(language if language in LANGUAGES else "en")[finding.code]
    title, evidence, fix = (text.format_map(finding.details) for text in texts)
    return replace(finding, title=title, evidence=evidence, fix=fix)


def labels(language: str) -> dict[str, str]:
    """The words of a report around its findings."""
    return {
        entry[0]: entry[1] for entry in entries(language if language in LANGUAGES else "en", "audit/report")
    }


@cache
def _wording(language: str) -> dict[str, list[str]]:
    return {code: texts for code, *texts in entries(language, _FINDINGS)}
