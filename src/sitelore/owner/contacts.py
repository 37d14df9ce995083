"""Tells the owner's e-mail addresses, company numbers and social profiles from other people's."""

from collections import Counter
from collections.abc import Iterator

from sitelore import packs
from sitelore.document.urls import host_of
from sitelore.language.legal_forms import mentions
from sitelore.language.spelling import fold
from sitelore.location.roles import OWNER_ROLES, PageRole
from sitelore.location.site import Site
from sitelore.model.clues import CodeClue, Cue
from sitelore.model.facts import PageFacts
from sitelore.model.owner import Identifier, SocialProfile
from sitelore.owner.clues import OTHERS
from sitelore.owner.names import is_stranger
from sitelore.owner.social import find_profiles, network_of
from sitelore.owner.spelling import mail_domain, name_key, sound_of, vocabulary
from sitelore.places.registrations import scheme_named

_MAX_CONTACTS = 10
_OWN_PAGES = (PageRole.HOME, PageRole.ABOUT, *OWNER_ROLES)
_HOLDER_LINES = 3  # between a firm's name and its number
_CROWD = 3  # more numbers of one scheme on a page are a list of firms


def emails(site: Site, name: str | None) -> list[str]:
    """Those at the site's domain first, then at one that spells its name. No sample, and no designer's."""
    samples = packs.labelled("owner/words", "sample_mail", language=site.language)
    at_host, credit = f"@{host_of(site.name)}", vocabulary(site.language).credit

    def is_a_strangers(code: CodeClue) -> bool:
        label = fold(code.quote).partition(code.value)[0] if code.block >= 0 else ""
        return bool(code.cues & OTHERS or mail_domain(code.value) in samples or credit.search(label))

    found = {
        code.value: None
        for page, role in site.pages
        for code in page.clues.codes
        if code.kind == "email" and (role in _OWN_PAGES or site.in_frame(page, code.block))
        if code.value.endswith(at_host) or not is_a_strangers(code)
    }
    own = sound_of(name or "")
    return sorted(found, key=lambda each: (not each.endswith(at_host), sound_of(mail_domain(each)) != own))[
        :_MAX_CONTACTS
    ]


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
    found = [each for page, role in site.pages for each in _own_numbers(site, page, role, own_keys)]
    numbers: dict[Identifier, bool] = {}
    for code, _ in sorted(found, key=lambda each: not each[1]):
        name = code.kind if "." in code.kind else f"ru.{code.kind}"  # as release 0.1.0 stored them
        if (scheme := scheme_named(name)).is_unique:
            numbers[Identifier(name, code.value, scheme.labels[0])] = code.is_valid
    valid = [number for number, is_valid in numbers.items() if is_valid]
    return valid[:_MAX_CONTACTS], [number for number in numbers if number not in valid][:_MAX_CONTACTS]


def _own_numbers(
    site: Site, page: PageFacts, role: PageRole, own_keys: list[str]
) -> Iterator[tuple[CodeClue, bool]]:
    """Each, with whether the owner is named just before it."""
    codes = [code for code in page.clues.codes if code.kind not in ("phone", "email")]
    is_list = max(Counter(code.kind for code in codes).values(), default=0) > _CROWD
    schemes, is_first_firm = set(), True
    for code in codes:
        # Once a scheme comes again, the page has moved on to another firm: a sister company or the bank.
        is_first_firm &= code.kind not in schemes
        above = [each for each in page.clues.organisations if 0 <= code.block - each[1] <= _HOLDER_LINES]
        holder, block = above[-1] if above else ("", -1)
        key = name_key(holder, site.language)
        is_named = bool(key) and any(key in own or own in key for own in own_keys)
        doubts = OTHERS if holder or not is_first_firm else OTHERS & ~Cue.LISTING  # a list names its firms
        if code.cues & doubts & ~site.own_cues and not (is_named and block == code.block):
            continue
        schemes.add(code.kind)
        if is_named and (is_first_firm or not is_list):
            yield code, True
        elif role in (*_OWN_PAGES, PageRole.PRIVACY) or site.in_frame(page, code.block):
            if not holder or mentions(
                holder, "bank", site.language
            ):  # a firm's details may follow its bank's name
                is_own = is_first_firm
            else:
                is_own = not is_list and not is_stranger(site, page, holder)
            if is_own:
                yield code, False
