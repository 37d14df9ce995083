"""Rules on whether the pages, their links and their markup agree on the owner's name and numbers."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from sitelore import packs
from sitelore.audit.contact_links import digits_of, is_sample_number
from sitelore.audit.site import NOT_OWN, SYNTAXES, Fault, Site, listing, owners_in
from sitelore.audit.support import THIN_PAGE, shorten
from sitelore.document.layout import tidy
from sitelore.document.urls import host_of, site_key
from sitelore.language.phrasebook import phrasebook
from sitelore.model.document import Entity
from sitelore.model.facts import PageFacts
from sitelore.owner.spelling import sound_of, words_of

_UNFILLED = re.compile(r"\{\{.*\}\}|%%\w+%%|\{[$%]|\$\{|<\?php|^\[[^\]]*\]$|^(?:undefined|null)$")
_SAME_DIGITS = 7


def call_link_conflict(site: Site) -> Iterator[Fault]:
    return _links_with(site, "other-number")


def mail_link_conflict(site: Site) -> Iterator[Fault]:
    return _links_with(site, "other-mailbox")


def dead_contact_link(site: Site) -> Iterator[Fault]:
    for case in ("empty", "sample", "undiallable", "no-scheme", "no-tel"):
        yield from ((page, details | {"case": case}) for page, details in _links_with(site, case))
    for key in sorted(filter(site.is_contact_page, site.dead_pages)):
        link = site.home_links[key]
        yield site.home, {"target": link.url, "text": link.text or "…"}


def unprinted_phone(site: Site) -> Iterator[Fault]:
    """Nobody sees what a button without a number dials, so a template's or an old one stays for years."""
    printed = [phone for phone in site.profile.organisation.phones if phone in site.printed_phones]
    if not printed or site.may_hide_contacts:
        return
    for page in filter(site.is_own, site.pages):
        blind = {link.href for link in page.audit.contact_links if link.fault == "blind"}
        for code in page.clues.codes if blind else ():
            if code.value not in site.printed_phones and (href := tidy(code.quote)) in blind:
                yield page, {"href": href, "phones": listing(printed[:3])}


def contact_phone_conflict(site: Site) -> Iterator[Fault]:
    """The home page and the contact page each print phones, and have none in common."""
    home = _printed_phones(site.home)
    pages = [page for page in site.pages if site.is_contact_page(page.key) and _printed_phones(page)]
    if home and pages and not any(home.keys() & _printed_phones(page).keys() for page in pages):
        yield (
            site.home,
            {"phones": listing(list(home)[:3]), "others": listing(list(_printed_phones(pages[0]))[:3])},
        )


def placeholder(site: Site) -> Iterator[Fault]:
    misleading = {page.key for page, tag in site.tags if tag.verdict == "misleading"}  # reported as that
    for page in site.pages:
        declared = page.declared
        texts = [("description", declared.description), ("og:site_name", declared.site_name)]
        found = [(tag, text) for tag, text in texts if is_placeholder(text, page)]
        if has_sample_keywords(page) and page.key not in misleading:
            found.append(("keywords", ", ".join(declared.keywords)))
        for entity in owners_in(page):
            syntax = SYNTAXES[entity.syntax]
            if is_placeholder(entity.name, page) or _is_sample_name(entity.name, page.language):
                found.append((f"{syntax} name", entity.name))
            if is_placeholder(entity.phone, page) or is_sample_number(entity.phone):
                found.append((f"{syntax} telephone", entity.phone))
            if has_sample_street(entity, page):
                found.append((f"{syntax} streetAddress", entity.street))
            if _is_sample_url(entity.url, page):
                found.append((f"{syntax} url", entity.url))
        yield from ((page, {"tag": tag, "quote": shorten(text)}) for tag, text in found)


def markup_phone_conflict(site: Site) -> Iterator[Fault]:
    """Markup may list branches that the text does not, so one phone that agrees is enough."""
    if not any(page.audit.unprinted for page in site.pages) or site.may_hide_contacts:
        return
    printed = [phone for phone in site.profile.organisation.phones if phone in site.printed_phones]
    ends = {phone[-_SAME_DIGITS:] for phone in site.printed_phones}
    for page in filter(site.is_own, site.pages) if printed else ():
        marked = [each for each in owners_in(page) if len(digits_of(each.phone)) >= _SAME_DIGITS]
        if marked and all(
            each.phone in page.audit.unprinted
            and not any(end in digits_of(each.phone) for end in ends)
            and not is_sample_number(each.phone)
            for each in marked
        ):
            syntax, declared = SYNTAXES[marked[0].syntax], marked[0].phone
            yield page, {"syntax": syntax, "declared": declared, "phones": listing(printed[:3])}


def markup_name_conflict(site: Site) -> Iterator[Fault]:
    """A firm may go by its legal name in markup, or by its name in another alphabet."""
    home = site.home
    named = [each for each in owners_in(home) if each.name]
    if home.key or not named or any(each.name not in home.audit.unprinted for each in named):
        return
    marked = {each.name for each in named}
    owner = site.profile.organisation
    printed = [name for page in site.pages for name, _ in page.clues.organisations]
    printed += [*host_of(site.profile.site).split(".")[:-1], home.declared.title]
    printed += [name for name in (owner.name, owner.legal_name) if name and name not in marked]
    sounds = [sound for sound in map(sound_of, printed) if len(sound) > 2]
    if any(sound in sound_of(name) or sound_of(name) in sound for name in marked for sound in sounds):
        return
    first = named[0]
    is_sample = is_placeholder(first.name, home) or _is_sample_name(first.name, home.language)
    if home.length >= THIN_PAGE and not (is_sample or site.may_hide_contacts):
        yield home, {"syntax": SYNTAXES[first.syntax], "declared": first.name}


def invalid_company_number(site: Site) -> Iterator[Fault]:
    for number in site.profile.organisation.invalid_identifiers:
        for page in site.pages:
            if any(code.value == number.value for code in page.clues.codes):
                yield page, {"label": number.label, "number": number.value}


def has_sample_keywords(page: PageFacts) -> bool:
    return any(is_placeholder(keyword, page) for keyword in page.declared.keywords[:1])


def has_sample_street(entity: Entity, page: PageFacts) -> bool:
    samples = phrasebook("location/samples", page.language)
    return is_placeholder(entity.street, page) or "street" in samples.labels(entity.street)


def is_placeholder(text: str, page: PageFacts) -> bool:
    return bool(text) and _is_placeholder(text[:200], page.language)


@lru_cache(maxsize=1024)
def _is_placeholder(text: str, language: str) -> bool:
    """Whether a tag's text is what a template or a site builder came with."""
    words = words_of(text)
    wholes, parts = _placeholders(language)
    is_listed = f"{words.rstrip(' 0123456789')} " in wholes or any(part in words for part in parts)
    return is_listed or _UNFILLED.search(text) is not None


@cache
def _placeholders(language: str) -> tuple[frozenset[str], ...]:
    lists = (packs.labelled("audit/placeholders", label, language=language) for label in ("whole", "part"))
    return tuple(frozenset(map(words_of, phrases)) for phrases in lists)


def _is_sample_name(name: str, language: str) -> bool:
    return words_of(name).strip() in packs.labelled("owner/words", "sample", language=language)


def _is_sample_url(url: str, page: PageFacts) -> bool:
    host = site_key(url)
    return host != page.site and "mailbox" in phrasebook("location/samples", page.language).labels(host)


def _printed_phones(page: PageFacts) -> dict[str, None]:
    codes = (code for code in page.clues.codes if code.kind == "phone" and code.block >= 0)
    return {code.value: None for code in codes if not (code.is_fax or code.cues & NOT_OWN)}


def _links_with(site: Site, fault: str) -> Iterator[Fault]:
    for page in site.pages:
        for link in page.audit.contact_links:
            if link.fault == fault:
                yield page, {"href": link.href, "text": link.text or "…"}
