"""Judges one site from its facts."""

from sitelore.audience import merge_audience
from sitelore.audit import audit_site
from sitelore.keywords import has_lists, rank_site
from sitelore.location import apply_correction, locate
from sitelore.location.street_check import check_addresses
from sitelore.model.audience import Audience
from sitelore.model.facts import SiteFacts
from sitelore.model.outcome import Outcome
from sitelore.model.profile import Correction, Profile
from sitelore.pipeline.merging import newest
from sitelore.places.streets import Streets


def judge(
    facts: SiteFacts,
    audience: Audience | None = None,
    streets: Streets | None = None,
    correction: Correction | None = None,
    outcome: Outcome | None = None,
) -> Profile:
    pages = newest(facts.pages)
    profile = locate(facts.site, pages, facts.aliases)
    profile.pages = facts.page_count or len(pages)
    if streets:
        profile = check_addresses(profile, streets)
    if whole_pages := [page for page in pages if not page.location_only]:
        profile.keywords = rank_site(whole_pages)
        profile = audit_site(profile, whole_pages)
        if profile.language and not has_lists(profile.language):
            profile.notes.append(f"Keywords are rough: there are no word lists for '{profile.language}'.")
    if outcome:
        profile.outcome = outcome.judged(has_place=bool(profile.places))
        profile.reason = profile.reason if pages else str(outcome)
    if audience:
        profile = merge_audience(profile, audience)
    return apply_correction(profile, correction) if correction else profile
