"""Tells the owner's e-mail addresses, company numbers and social profiles from other people's."""

from collections import Counter

from sitelore import packs
from sitelore.location.roles import OWNER_ROLES, PageRole
from sitelore.location.site import Site
from sitelore.model.clues import CodeClue, Cue
from sitelore.model.facts import PageFacts
from sitelore.model.owner import Identifier, SocialProfile
from sitelore.owner.social import find_profiles, network_of
from sitelore.owner.spelling import name_key
from sitelore.places.registrations import scheme_named

_MAX_CONTACTS = 10
_OWN_PAGES = (PageRole.HOME, PageRole.ABOUT, *OWNER_ROLES)
_OTHERS = Cue.THIRD_PARTY | Cue.PROVIDER | Cue.LISTING | Cue.FORMER
_HOLDER_LINES = 3  # between a firm's name and its number
_CROWD = 3  # more numbers of one scheme on a page are a list of firms


def emails(site: Site) -> list[str]:
    """Those at the site's own domain first. A template's sample address is left out."""
    samples = packs.labelled("owner/words", "sample_mail", language=site.language)
    found = {
        code.value: None
        for page, role in site.pages
        for code in page.clues.codes
        if code.kind == "email"
        and (role in _OWN_PAGES or site.in_frame(page, code.block))
        and (code.value.endswith(f"@{site.name}") or not code.cues & _OTHERS)
        and (
            code.value.endswith(f"@{site.name}")
            or code.value.partition("@")[2].partition(".")[0] not in samples
        )
    }
    return sorted(found, key=lambda email: not email.endswith(f"@{site.name}"))[:_MAX_CONTACTS]


def social_profiles(site: Site) -> list[SocialProfile]:
    """For each network, the profile that the markup names or that most pages link to."""
    counts: Counter[str] = Counter()
    for page, role in site.pages:
        counts.update(page.owner.social * (2 if role in _OWN_PAGES else 1))
    for entity in site.home.declared.entities:
        counts.update(dict.fromkeys(find_profiles(entity.same_as if entity.is_owner else ()), 100))
    best: dict[str, str] = {}
    for url, count in counts.most_common():
        if count > 1:
            best.setdefault(network_of(url), url)
    return [SocialProfile(network, url) for network, url in sorted(best.items())]


def company_numbers(site: Site, names: list[str]) -> tuple[list[Identifier], list[Identifier]]:
    """The owner's numbers whose check digits hold, and those whose do not."""
    own_keys = [name_key(name, site.language) for name in names]
    found: dict[Identifier, tuple[bool, bool]] = {}
    for page, role in site.pages:
        codes = [code for code in page.clues.codes if code.kind not in ("phone", "email")]
        for code in codes:
            rivals = [each for each in codes if each.kind == code.kind]
            holder = _holder(page, code)
            key = name_key(holder, site.language)
            is_named = bool(key) and any(key in own or own in key for own in own_keys)
            is_doubted = bool(code.cues & _OTHERS & ~site.own_cues)
            if is_named:
                is_own = True
            elif is_doubted:  # in a block of bank details, the first number of each scheme is the client's
                is_own = not holder and code is rivals[0] and role in OWNER_ROLES
            else:
                is_self = role in (*_OWN_PAGES, PageRole.PRIVACY) or site.in_frame(page, code.block)
                is_own = is_self and (len(rivals) <= _CROWD or (code is rivals[0] and not holder))
            # Release 0.1.0 stored Russian schemes without their country.
            name = code.kind if "." in code.kind else f"ru.{code.kind}"
            if is_own and (scheme := scheme_named(name)).is_unique:
                found.setdefault(Identifier(name, code.value, scheme.labels[0]), (is_named, code.is_valid))
    ordered = sorted(found, key=lambda number: not found[number][0])
    valid = [number for number in ordered if found[number][1]]
    return valid[:_MAX_CONTACTS], [number for number in ordered if number not in valid][:_MAX_CONTACTS]


def _holder(page: PageFacts, code: CodeClue) -> str:
    """The firm that is named just before a number."""
    before = [name for name, block in page.clues.organisations if 0 <= code.block - block <= _HOLDER_LINES]
    return before[-1] if before else ""
