"""Judges one site from its facts."""

from sitelore.audience import merge_audience
from sitelore.audit import audit_site
from sitelore.industry import classify
from sitelore.keywords import has_lists, rank_site
from sitelore.language.wording import with_note, with_reason
from sitelore.location import Site, apply_correction, is_parked, locate
from sitelore.location.site import capture_date
from sitelore.location.street_check import check_addresses
from sitelore.model.audience import Audience
from sitelore.model.facts import PageFacts, SiteFacts
from sitelore.model.message import Message
from sitelore.model.outcome import Outcome
from sitelore.model.profile import Correction, Profile
from sitelore.owner import describe_owner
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
    if pages:
        profile = _describe(Site(facts.site, pages), pages, facts.aliases, streets)
    else:
        profile = with_reason(Profile(site=facts.site), outcome.message if outcome else Message("no-pages"))
    profile.pages = facts.page_count or len(pages)
    if outcome:
        profile.outcome = outcome.judged(has_place=bool(profile.places))
    if audience:
        profile = merge_audience(profile, audience)
    return apply_correction(profile, correction) if correction else profile


def _describe(site: Site, pages: list[PageFacts], aliases: list[str], streets: Streets | None) -> Profile:
    profile = locate(site)
    profile.captured = capture_date(max(pages, key=lambda page: page.captured)) or None
    if not is_parked(site):
        profile.aliases = aliases
        profile = describe_owner(profile, site)
    if streets:
        profile = check_addresses(profile, streets)
    if whole_pages := [page for page in pages if not page.location_only]:
        profile.keywords = rank_site(whole_pages, profile)
        profile.industry = None if is_parked(site) else classify(profile, site)
        profile = audit_site(profile, whole_pages)
        if profile.language and not has_lists(profile.language):
            profile = with_note(profile, Message.of("rough-keywords", language=profile.language))
    return profile
