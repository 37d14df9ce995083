"""Runs the rules on a site. A rule's name is its findings' code."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sitelore.audit import declaration_rules, identity_rules, place_rules, spam_rules, tag_rules
from sitelore.audit.proposals import propose
from sitelore.audit.site import Fault, Rule, Site
from sitelore.audit.support import THIN_PAGE
from sitelore.audit.wording import describe
from sitelore.document.urls import page_key
from sitelore.model.audit import SEVERITIES, Finding, Severity
from sitelore.model.dates import date_of
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Profile
from sitelore.packs import COMMON_LANGUAGE

# What costs the owner most comes first.
RULES: list[tuple[Rule, Severity]] = [
    (declaration_rules.noindex, "error"),
    (spam_rules.hidden_text, "error"),
    (identity_rules.call_link_conflict, "error"),
    (identity_rules.mail_link_conflict, "error"),
    (identity_rules.dead_contact_link, "error"),
    (declaration_rules.foreign_url_tag, "error"),
    (declaration_rules.dead_url_tag, "error"),
    (declaration_rules.canonical_to_home, "error"),
    (place_rules.markup_conflict, "error"),
    (identity_rules.markup_phone_conflict, "error"),
    (place_rules.geo_tag_conflict, "error"),
    (declaration_rules.broken_json_ld, "error"),
    (identity_rules.invalid_company_number, "error"),
    (tag_rules.no_title, "error"),
    (tag_rules.misleading_keywords, "error"),
    (place_rules.old_address, "warning"),
    (place_rules.address_conflict, "warning"),
    (identity_rules.contact_phone_conflict, "warning"),
    (place_rules.map_conflict, "warning"),
    (identity_rules.placeholder, "warning"),
    (identity_rules.markup_name_conflict, "warning"),
    (tag_rules.misleading_description, "warning"),
    (tag_rules.vague_title, "warning"),
    (declaration_rules.wrong_language, "warning"),
    (declaration_rules.incomplete_json_ld, "warning"),
    (place_rules.phone_conflict, "warning"),
    (spam_rules.stuffed_text, "warning"),
    (spam_rules.stuffed_title, "warning"),
    (spam_rules.stuffed_keywords, "warning"),
    (spam_rules.city_list, "warning"),
    (tag_rules.no_description, "warning"),
    (identity_rules.unprinted_phone, "notice"),
    (place_rules.no_address, "notice"),
    (place_rules.company_number_region, "notice"),
    (tag_rules.repeated_title, "notice"),
    (tag_rules.unsupported_keywords, "notice"),
    (tag_rules.missing_keywords, "notice"),
]
# These hold their peace when a contact page was not read, so their silence mends nothing then.
_NEED_CONTACTS = {
    place_rules.markup_conflict,
    place_rules.geo_tag_conflict,
    place_rules.old_address,
    place_rules.address_conflict,
    place_rules.map_conflict,
    place_rules.phone_conflict,
    place_rules.no_address,
    place_rules.company_number_region,
    identity_rules.markup_phone_conflict,
    identity_rules.markup_name_conflict,
    identity_rules.contact_phone_conflict,
    identity_rules.unprinted_phone,
}
_FIRST_WHOLE_EXTRACTOR = 2  # earlier facts lack links' texts, robots tags and JSON-LD's faults


class Look(NamedTuple):
    """An earlier look at the site, as it was judged then."""

    profile: Profile
    pages: Sequence[PageFacts]
    dead_pages: frozenset[str] = frozenset()


def audit_site(
    profile: Profile,
    pages: Sequence[PageFacts],
    findings_a_rule: int = 3,
    *,
    dead_pages: frozenset[str] = frozenset(),
    earlier: Sequence[Look] = (),
) -> Profile:
    """Fills in the verdict on the keywords tag, the findings and the summary.

    `pages` has the home page first, and `earlier` the newest look first. `dead_pages` are keys.
    """
    if not pages:
        return profile
    site = _site(Look(profile, pages, dead_pages), earlier)
    if site.tags:
        profile.declared_keywords = site.tags[0][1]
    profile.findings = [
        finding
        for rule, severity in RULES
        for finding in _findings(rule, severity, rule(site), findings_a_rule)
    ]
    profile.audit = summary = propose(site, profile.findings)
    summary.gaps = [gap for gap, is_open in _gaps(site).items() if is_open]
    if earlier:
        summary.since = date_of(max(page.captured for page in earlier[0].pages))
        summary.mended = list(_mended(_site(earlier[0], earlier[1:]), site, findings_a_rule))
    return profile


def code_of(rule: Rule) -> str:
    return rule.__name__.replace("_", "-")


def has_finding(profile: Profile, at_least: Severity) -> bool:
    grave = SEVERITIES[: SEVERITIES.index(at_least) + 1]
    return any(finding.severity in grave for finding in profile.findings)


def _site(look: Look, earlier: Sequence[Look]) -> Site:
    return Site(*look, [page for each in earlier for page in each.pages if page.clues.addresses])


def _findings(rule: Rule, severity: Severity, faults: Iterable[Fault], limit: int) -> Iterator[Finding]:
    """The same fault on many pages is one finding."""
    urls: dict[tuple[tuple[str, str], ...], dict[str, None]] = {}
    for page, details in faults:
        urls.setdefault(tuple(details.items()), {})[page.url] = None
    for shared, (url, *others) in islice(urls.items(), limit):
        finding = Finding(
            code=code_of(rule),
            severity=severity,
            url=url,
            pages=1 + len(others),
            details=dict(shared),
            other_urls=others[: limit - 1],
        )
        yield describe(finding, COMMON_LANGUAGE)


def _gaps(site: Site) -> dict[str, bool]:
    pointers = (pointer for page in site.pages for pointer in page.audit.pointers)
    return {
        "old-facts": any(page.extractor < _FIRST_WHOLE_EXTRACTOR for page in site.pages),
        "home": bool(site.home.key),
        "contacts": site.may_hide_contacts,
        "scripts": site.home.has_scripts and site.home.length < THIN_PAGE,
        "address": not site.printed_places,
        "targets": any(site.is_unread(pointer.url) for pointer in pointers),
    }


def _mended(before: Site, now: Site, limit: int) -> Iterator[Finding]:
    """A fault is mended on a page that was read again and has none of its kind. One not read may have it."""
    pages = {page.key: page for page in now.pages}
    for rule, severity in RULES:
        if rule in _NEED_CONTACTS and now.may_hide_contacts:
            continue
        still = {page.key for page, _ in rule(now)}
        gone = (
            (page, details)
            for page, details in rule(before)
            if page.key in pages and page.key not in still and not _may_be_dead(details, pages[page.key], now)
        )
        yield from _findings(rule, severity, gone, limit)


def _may_be_dead(details: dict[str, str], page: PageFacts, site: Site) -> bool:
    """Whether the page still names a target that was not asked for again."""
    target = details.get("target", "")
    named = {page_key(each.url) for each in page.links} | {page_key(each.url) for each in page.audit.pointers}
    return page_key(target) in named and site.is_unread(target)
