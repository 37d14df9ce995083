"""Phones, e-mail addresses, company numbers and company names on a page."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec.structs import replace

from sitelore import packs
from sitelore.language.legal_forms import find_legal_names, mentions
from sitelore.location.surroundings import Surroundings, all_cues, excerpt
from sitelore.model.clues import CodeClue, Cue
from sitelore.model.document import Document, Zone
from sitelore.model.facts import both_ends
from sitelore.places.phones import find_phones
from sitelore.places.registrations import Registration, find_company_numbers, read_tax_id

_MAX_OF_A_KIND = 40
_LABEL_LINES = 3  # above a company number, which may follow its firm's name and address
_DOMAIN = re.compile(r"@(?:[\w-]{1,63}\.){1,4}[^\W\d_]{2,12}\b")
_DIGITS = re.compile(r"\d{6}")
_MAILBOX = re.compile(r"[\w.+-]{1,64}$")


def find_codes(document: Document, page: Surroundings, country: str | None) -> list[CodeClue]:
    """Each distinct code once, in the order in which they first appear."""
    codes: dict[str, CodeClue] = {}
    language = document.language
    countries = tuple(filter(None, dict.fromkeys((country, *packs.language(language).countries))))
    for code in (*_in_text(page, countries, language), *_in_links_and_markup(document, countries)):
        kept = codes.setdefault(code.value, code)
        if code.block not in (-1, kept.block):
            is_fax = kept.is_fax and code.is_fax
            # A later copy may stand in the footer, which says more than the body does.
            if page.blocks[code.block].zone == Zone.FOOTER:
                kept, code = replace(code, also_in=kept.also_in), kept
            codes[code.value] = replace(kept, also_in=(*kept.also_in, code.block), is_fax=is_fax)
    return list(codes.values())


def _in_text(page: Surroundings, countries: tuple[str, ...], language: str) -> Iterator[CodeClue]:
    text = page.text

    def clue(kind: str, value: str, start: int, end: int, is_fax: bool = False) -> CodeClue:
        block = page.block_at(start)
        cues = page.label_cue(start, block, lines=1) | page.section_cue(block)
        return CodeClue(kind, value, excerpt(text, start, end), block, cues, is_fax=is_fax)

    for phone in both_ends(find_phones(text, next(iter(countries), None), language), _MAX_OF_A_KIND):
        yield clue("phone", phone.e164, phone.start, phone.end, phone.is_fax)
    for found in both_ends(find_company_numbers(text, countries), _MAX_OF_A_KIND):
        number = clue(found.scheme, found.number, found.start, found.end)
        yield replace(
            number, cues=_number_cues(page, found, language), region=found.region, is_valid=found.is_valid
        )
    for domain in both_ends(list(_DOMAIN.finditer(text)), _MAX_OF_A_KIND):
        if mailbox := _MAILBOX.search(text, max(0, domain.start() - 64), domain.start()):
            yield clue("email", (mailbox[0] + domain[0]).lower(), mailbox.start(), domain.end())


def _number_cues(page: Surroundings, found: Registration, language: str) -> int:
    """A firm's own number often follows its account, its court or its overseer, so those cast no doubt."""
    block = page.block_at(found.label_start)
    before = page.before(found.label_start, block)
    if mentions(_DIGITS.split(before)[-1] + page.text[found.label_start : found.start], "bank", language):
        return int(Cue.THIRD_PARTY)  # "ПАО Сбербанк, ИНН" or "ИНН банка"
    above = " ".join((before, *page.lines_above(block, _LABEL_LINES)))
    heading = page.heading_above(block)
    if mentions(above + ("" if heading is None else page.lines[heading]), "overseer", language):
        return all_cues(before, language) & Cue.PROVIDER
    if mentions(above, "bank", language) or mentions(above, "details", language):
        return (page.section_cue(block) | all_cues(above, language)) & Cue.PROVIDER
    return page.label_cue(found.label_start, block, _LABEL_LINES) | page.section_cue(block)


def _in_links_and_markup(document: Document, countries: tuple[str, ...]) -> Iterator[CodeClue]:
    links = [unquote(href) for href in document.outside if href.startswith(("tel:", "mailto:"))]
    owners = [entity for entity in document.declared.entities if entity.is_owner]
    for written in (*links[:_MAX_OF_A_KIND], *(entity.phone for entity in owners if entity.phone)):
        if not written.startswith("mailto:"):
            phones = find_phones(written, next(iter(countries), None), document.language)
            yield from (CodeClue("phone", phone.e164, written, -1) for phone in phones)
        elif (domain := _DOMAIN.search(written)) and (mailbox := _MAILBOX.search(written, 0, domain.start())):
            yield CodeClue("email", (mailbox[0] + domain[0]).lower(), written, -1)
    for written in {written: None for entity in owners for written in entity.tax_ids}:
        if found := read_tax_id(written, countries):
            yield CodeClue(found.scheme, found.number, written, -1, region=found.region)


def find_organisations(document: Document, page: Surroundings) -> list[tuple[str, int]]:
    """The names that come with a legal form, each with its block."""
    found = both_ends(find_legal_names(page.text, document.language), _MAX_OF_A_KIND)
    return [(name, page.block_at(start)) for start, name in found]
