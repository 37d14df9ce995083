"""Runs the rules on a site. A rule's name is its findings' code."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from sitelore.audit import place_rules, spam_rules, tag_rules
from sitelore.audit.site import Fault, Rule, Site
from sitelore.audit.wording import describe
from sitelore.model.audit import SEVERITIES, Finding, Severity
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Profile

RULES: list[tuple[Rule, Severity]] = [
    (tag_rules.misleading_keywords, "error"),
    (spam_rules.hidden_text, "error"),
    (place_rules.geo_tag_conflict, "error"),
    (place_rules.markup_conflict, "error"),
    (tag_rules.no_title, "error"),
    (spam_rules.stuffed_text, "warning"),
    (spam_rules.stuffed_title, "warning"),
    (spam_rules.stuffed_keywords, "warning"),
    (spam_rules.city_list, "warning"),
    (place_rules.phone_conflict, "warning"),
    (tag_rules.no_description, "warning"),
    (place_rules.no_address, "notice"),
    (tag_rules.repeated_title, "notice"),
    (tag_rules.unsupported_keywords, "notice"),
    (tag_rules.missing_keywords, "notice"),
]


def audit_site(
    profile: Profile,
    pages: Sequence[PageFacts],
    findings_a_rule: int = 3,
    *,
    dead_pages: frozenset[str] = frozenset(),
) -> Profile:
    """Fills in the verdict on the keywords tag, and the findings. `pages` has the home page first."""
    if not pages:
        return profile
    site = Site(profile, pages)
    if site.tags:
        profile.declared_keywords = site.tags[0][1]
    profile.findings = [
        finding
        for rule, severity in RULES
        for finding in islice(_findings(code_of(rule), severity, rule(site)), findings_a_rule)
    ]
    return profile


def code_of(rule: Rule) -> str:
    return rule.__name__.replace("_", "-")


def has_finding(profile: Profile, at_least: Severity) -> bool:
    grave = SEVERITIES[: SEVERITIES.index(at_least) + 1]
    return any(finding.severity in grave for finding in profile.findings)


def _findings(code: str, severity: Severity, faults: Iterable[Fault]) -> Iterator[Finding]:
    """The same fault on many pages is one finding."""
    urls: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for page, details in faults:
        urls.setdefault(tuple(details.items()), []).append(page.url)
    for shared, where in urls.items():
        finding = Finding(code=code, severity=severity, url=where[0], pages=len(where), details=dict(shared))
        yield describe(finding, "en")
