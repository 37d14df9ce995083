"""Phones, e-mail addresses, tax numbers and company names on a page."""

import re
from collections.abc import Iterator
from functools import cache
from urllib.parse import unquote

from sitelore.language.wordlists import words
from sitelore.location.surroundings import Surroundings, excerpt
from sitelore.model.clues import CodeClue, CodeKind
from sitelore.model.document import Document, Zone
from sitelore.model.facts import both_ends
from sitelore.places.phones import find_phones
from sitelore.places.registrations import find_registrations

_MAX_OF_A_KIND = 40
_DOMAIN = re.compile(r"@(?:[\w-]{1,63}\.){1,4}[^\W\d_]{2,12}\b")
_MAILBOX = re.compile(r"[\w.+-]{1,64}$")
_QUOTED_NAME = r"""(?: [^\s«"“]{1,25}){0,3}? ?[«"“„][^\n»"”]{2,70}[»"”“]"""
_PLAIN_NAME = r"""(?: [А-ЯЁІЇЄA-Z][\w.&-]{1,25}){1,3}"""
_NAME_BEFORE_FORM = re.compile(r"(?:[A-ZÄÖÜ][\w&'’.-]*,? (?:(?:&|and|of|und|für|\+) )?){1,5}$")


def find_codes(document: Document, page: Surroundings, country: str | None) -> list[CodeClue]:
    codes: dict[str, CodeClue] = {}
    for code in (*_in_text(page, country), *_in_links_and_markup(document, country)):
        # A later copy may stand in the footer, which says more than the body does.
        if code.value not in codes or (code.block >= 0 and page.blocks[code.block].zone == Zone.FOOTER):
            codes[code.value] = code
    return list(codes.values())


def _in_text(page: Surroundings, country: str | None) -> Iterator[CodeClue]:
    text = page.text

    def clue(kind: CodeKind, value: str, start: int, end: int, region: str | None = None) -> CodeClue:
        block = page.block_at(start)
        cues = page.label_cue(start, block, lines=1) | page.section_cue(block)
        return CodeClue(kind, value, excerpt(text, start, end), block, cues, region)

    for phone in both_ends(find_phones(text, country), _MAX_OF_A_KIND):
        yield clue("phone", phone.e164, phone.start, phone.end)
    for found in both_ends(find_registrations(text), _MAX_OF_A_KIND):
        yield clue(found.kind, found.number, found.start, found.end, found.region)
    for domain in both_ends(list(_DOMAIN.finditer(text)), _MAX_OF_A_KIND):
        if mailbox := _MAILBOX.search(text, max(0, domain.start() - 64), domain.start()):
            yield clue("email", (mailbox[0] + domain[0]).lower(), mailbox.start(), domain.end())


def _in_links_and_markup(document: Document, country: str | None) -> Iterator[CodeClue]:
    links = [unquote(href) for href in document.outside if href.startswith(("tel:", "mailto:"))]
    marked_up = [entity.phone for entity in document.declared.entities if entity.is_owner and entity.phone]
    for written in (*links[:_MAX_OF_A_KIND], *marked_up):
        if not written.startswith("mailto:"):
            yield from (CodeClue("phone", phone.e164, written, -1) for phone in find_phones(written, country))
        elif (domain := _DOMAIN.search(written)) and (mailbox := _MAILBOX.search(written, 0, domain.start())):
            yield CodeClue("email", (mailbox[0] + domain[0]).lower(), written, -1)


def find_organisations(document: Document, page: Surroundings) -> list[tuple[str, int]]:
    """The names that come with a legal form, each with its block."""
    form_first, form_last = _name_patterns(document.language)
    found = [(match[0], match.start()) for match in form_first.finditer(page.text)] if form_first else []
    for form in form_last.finditer(page.text) if form_last else ():
        if name := _NAME_BEFORE_FORM.search(page.text, max(0, form.start() - 80), form.start() + 1):
            found.append((name[0] + form[1], name.start()))
    return [(name, page.block_at(start)) for name, start in both_ends(found, _MAX_OF_A_KIND)]


@cache
def _name_patterns(language: str) -> tuple[re.Pattern[str] | None, re.Pattern[str] | None]:
    before, after = (
        "|".join(
            map(re.escape, sorted(words(language, f"location/{name}"), key=lambda form: (-len(form), form)))
        )
        for name in ("forms_before", "forms_after")
    )
    return (
        re.compile(rf"(?:{before})(?:{_QUOTED_NAME}|{_PLAIN_NAME})") if before else None,
        re.compile(rf" ({after})(?!\w)") if after else None,
    )
