"""Judges one site. The newest look answers, and earlier ones are asked only what it leaves open."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import asdict, replace

from sitelore.audience import merge_audience
from sitelore.audit import audit_site
from sitelore.industry import classify
from sitelore.keywords import has_lists, rank_site
from sitelore.language.wording import with_note, with_reason
from sitelore.location import Site, apply_correction, is_parked, locate
from sitelore.location.roles import PageRole, role_of
from sitelore.model.audience import Audience
from sitelore.model.dates import date_of
from sitelore.model.errors import SiteloreError
from sitelore.model.facts import PageFacts, SiteFacts
from sitelore.model.message import Message
from sitelore.model.outcome import Outcome
from sitelore.model.owner import Organisation
from sitelore.model.profile import Correction, Profile
from sitelore.owner import describe_owner
from sitelore.pipeline.changes import are_unrelated, is_named_by_a_title
from sitelore.pipeline.choosing import may_be_home
from sitelore.pipeline.looks import looks_of
from sitelore.pipeline.merging import choose, newest
from sitelore.places.streets import Streets, check_addresses

JUDGE_VERSION = 3  # raise it when the same facts give another profile, so that stores judge them again
_LOOKS_ONE_BY_ONE = 3  # the looks before these are asked all together, so a long history costs no more
_PARKED = Message("parked")
# An earlier look answers for each group whole, if the first field of it is empty.
_ANSWERS: tuple[tuple[str, ...], ...] = (
    ("places", "scope", "reason", "reason_code", "area_served", "addresses"),
    ("addresses",),
    ("keywords",),
    ("industry",),
)


class Context(NamedTuple):
    """What is known of a site besides its pages."""

    aliases: list[str]
    audience: Audience | None = None
    streets: Streets | None = None
    correction: Correction | None = None
    outcome: Outcome | None = None
    dead_pages: frozenset[str] = frozenset()  # the keys that answered 404 or 410 in the newest look
    is_past: bool = False  # the site has since died, or could not be fetched


def judge(
    facts: SiteFacts,
    audience: Audience | None = None,
    streets: Streets | None = None,
    correction: Correction | None = None,
    outcome: Outcome | None = None,
) -> Profile:
    if not isinstance(facts, SiteFacts):
        raise SiteloreError(f"judge takes what merge gives, and not {type(facts).__name__}")
    count = facts.page_count or len({page.key for page in facts.pages})
    context = Context(facts.aliases, audience, streets, correction, outcome)
    return judge_looks(facts.site, looks_of(facts.pages), count, context)


def judge_looks(site: str, looks: Iterator[list[PageFacts]], page_count: int, context: Context) -> Profile:
    """`looks` come newest first, and are drawn only as far as they are needed."""
    outcome = context.outcome
    if pages := next(looks, None):
        profile = _judge_pages(site, pages, looks, context)
    else:
        profile = with_reason(Profile(site=site), outcome.message if outcome else Message("no-pages"))
    profile.pages = page_count
    if outcome:
        profile.outcome = outcome.judged(has_place=bool(profile.places))
        if outcome.is_partial and profile.places:
            profile = with_note(
                profile, Message.of("partly-fetched", detail=outcome.detail, page=outcome.page)
            )
        elif outcome.is_partial:
            profile = with_reason(profile, outcome.message)
    if context.audience:
        profile = merge_audience(profile, context.audience)
    if not context.correction:
        return profile
    profile = apply_correction(profile, context.correction)  # which may move an address to another town
    return check_addresses(profile, context.streets) if context.streets else profile


def as_judged(pages: list[PageFacts]) -> list[PageFacts]:
    """The home page first. Of saved files that all claim to be the home page, the likeliest one is."""
    pages = newest(pages)
    if not (claimants := [page for page in pages if page.key.startswith("#")]):
        return pages
    keys = {page.key: f"/{page.key[1:]}" for page in claimants}
    if pages[0].key:
        home = max(claimants, key=lambda p: role_of(keys[p.key], p.declared.title) == PageRole.CONTENT)
        keys[home.key] = ""
    return newest(replace(page, key=keys.get(page.key, page.key)) for page in pages)


def _judge_pages(
    name: str, pages: list[PageFacts], earlier: Iterator[list[PageFacts]], context: Context
) -> Profile:
    profile = _describe(name, pages := as_judged(pages), context)
    profile.outcome = context.outcome
    if context.is_past and profile.captured:
        profile.dated = dict.fromkeys(_answered(profile), profile.captured)
    if whole_pages := [page for page in pages if not page.location_only]:
        marked_up = [page for page in whole_pages if not page.text_only]
        profile = audit_site(profile, marked_up, dead_pages=context.dead_pages)
    if profile.reason_code != _PARKED:
        profile.aliases = context.aliases
        has_home = not pages[0].key
        for look in _few(earlier):
            if _was_another_firm(profile, name, look):
                break
            pages = as_judged([*pages, *look])
            profile = _fill_in(profile, _describe(name, pages, context), _date(look), has_home)
            if profile.places:
                break
    for date in sorted(set(profile.dated.values()), reverse=True):
        fields = (field.partition(".")[0] for field, when in profile.dated.items() if when == date)
        profile = with_note(profile, Message.of("earlier-look", date=date, fields=[*dict.fromkeys(fields)]))
    if whole_pages and profile.language and not has_lists(profile.language):
        profile = with_note(profile, Message.of("rough-keywords", language=profile.language))
    return profile


def _describe(name: str, pages: list[PageFacts], context: Context) -> Profile:
    profile = locate(site := Site(name, pages))
    profile.captured = _date(pages) or None
    if not is_parked(site):
        profile = describe_owner(profile, site)
    if "" in context.dead_pages and not may_be_home(site.home.key) and is_named_by_a_title(profile):
        profile.organisation = _unnamed(profile.organisation)
    if context.streets:
        profile = check_addresses(profile, context.streets)
    if whole_pages := [page for page in pages if not page.location_only]:
        profile.industry = None if is_parked(site) else classify(profile, site)
        profile.keywords = rank_site(without_small_print(whole_pages, site), profile)
    return profile


def without_small_print(pages: list[PageFacts], site: Site) -> list[PageFacts]:
    """An imprint or a privacy policy tells nothing of what a site offers, unless there is no other page."""
    legal = {page.url for page, role in site.pages if role in (PageRole.IMPRINT, PageRole.PRIVACY)}
    return [page for page in pages if page.url not in legal] or pages


def _unnamed(owner: Organisation) -> Organisation:
    """For a name that is only the title of a page which stands in for the home page."""
    return replace(owner, name=None, name_evidence=[])


def _few(looks: Iterator[list[PageFacts]]) -> Iterator[list[PageFacts]]:
    yield from islice(looks, _LOOKS_ONE_BY_ONE)
    if rest := choose(chain.from_iterable(looks)):
        yield rest


def _was_another_firm(profile: Profile, site: str, look: list[PageFacts]) -> bool:
    """A domain changes hands, and the last owner's address and phone must not pass to the new one."""
    now = profile.organisation
    if not now.legal_name or (profile.addresses and now.phones):
        return False
    then = describe_owner(locate(earlier := Site(site, as_judged(look))), earlier).organisation
    return bool(then.legal_name) and all(
        are_unrelated(old, new)
        for old in (then.legal_name, then.name)
        for new in (now.legal_name, now.name)
        if old and new
    )


def _answered(profile: Profile) -> list[str]:
    """The fields that have a value, as `dated` names them."""
    own = (field for field, value in asdict(profile.organisation).items() if value)
    return [group[0] for group in _ANSWERS if getattr(profile, group[0])] + [
        f"organisation.{field}" for field in own if not field.endswith("evidence")
    ]


def _fill_in(profile: Profile, wider: Profile, date: str, has_home: bool) -> Profile:
    """`wider` was judged with the pages of an earlier look too."""
    here = {place.geonameid for place in profile.places}
    if wider.reason_code == _PARKED or (here and not {place.geonameid for place in wider.places} <= here):
        return profile  # the site has moved, and what it said before is about somewhere else
    groups = [group for group in _ANSWERS if getattr(wider, group[0]) and not getattr(profile, group[0])]
    owner = profile.organisation
    if not has_home and wider.url != profile.url:
        groups.append(("title", "description", "url"))
        if is_named_by_a_title(profile):
            owner = _unnamed(owner)
    own = asdict(owner)
    found = {field: value for field, value in asdict(wider.organisation).items() if value and not own[field]}
    named = [group[0] for group in groups] + [
        f"organisation.{f}" for f in found if not f.endswith("evidence")
    ]
    return replace(
        profile,
        **{field: getattr(wider, field) for group in groups for field in group},
        organisation=replace(owner, **found),
        dated=profile.dated | dict.fromkeys(named if date else (), date),
    )


def _date(pages: list[PageFacts]) -> str:
    return date_of(max(page.captured for page in pages))
