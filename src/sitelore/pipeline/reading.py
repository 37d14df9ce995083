"""Reads one page, knowing nothing of any other."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from zlib import crc32

from sitelore.audit import examine
from sitelore.document import parse
from sitelore.document.glance import glance
from sitelore.document.urls import page_key, site_key, tidy_url
from sitelore.industry import find_trade_clues
from sitelore.keywords import count_terms
from sitelore.language.detect import detect_language
from sitelore.location import contact_strength, find_clues
from sitelore.model.audit import PageAudit
from sitelore.model.clues import Clues
from sitelore.model.document import Declared, Document
from sitelore.model.errors import SiteloreError
from sitelore.model.facts import PageFacts, Reading, both_ends
from sitelore.model.industry import TradeClues
from sitelore.model.keywords import PageTerms
from sitelore.model.page import TEXT_ONLY, Listed, Page, Skip
from sitelore.owner import find_owner_clues

EXTRACTOR_VERSION = 2  # raise it when pages are read differently, so that a rescan replaces their facts
_MAX_LINKS = 300
_LANGUAGE_SAMPLE = 3000


def read(page: Page, *, location_only: bool = False) -> Reading:
    if not isinstance(page, Page):
        raise SiteloreError(f"read takes a Page, not {type(page).__name__}; for HTML, use sitelore.scan_html")
    return _read_together([page], location_only)[0]


def try_read(page: Page, *, location_only: bool = False) -> Reading | Skip:
    """As `read`, for runs in which no one page may cost the rest."""
    return _or_skip(partial(read, location_only=location_only), page)


def try_read_text(page: Page) -> Reading | Skip:
    """What search needs of a page that no verdict rests on."""
    return _or_skip(_read_text, page)


def try_read_all(pages: list[Page], *, location_only: bool = False) -> Sequence[Reading | Skip]:
    try:
        return _read_together(pages, location_only)
    except Exception:
        return [try_read(page, location_only=location_only) for page in pages]


def keys_of(page: Page | Listed) -> tuple[str, str]:
    """Its site's key and its own."""
    return page.site or site_key(page.url), page_key(page.url) if page.key is None else page.key


def content_hash(title: str, text: str) -> int:
    return crc32(f"{title}{text}".encode().translate(None, b" \n"))


def _or_skip(step: Callable[[Page], Reading], page: Page) -> Reading | Skip:
    try:
        return step(page)
    except SiteloreError as error:
        return Skip(str(error), page.origin or page.url, damaged=True)
    except Exception as error:
        return Skip("page could not be read", f"{page.origin or page.url}: {error!r}", damaged=True)


def _read_text(page: Page) -> Reading:
    title, lines = glance(page.html)
    facts = _facts(page, title, text := "\n".join(lines), declared=Declared(title), length=len(text))
    facts.language = detect_language(text[:_LANGUAGE_SAMPLE] or title)
    return Reading(facts, text)


def _facts(page: Page, title: str, text: str, **found: Any) -> PageFacts:
    site, key = keys_of(page)
    return PageFacts(
        site=site,
        url=tidy_url(page.url),
        key=key,
        captured=page.captured,
        origin=page.origin,
        extractor=EXTRACTOR_VERSION,
        digest=crc32(page.html),
        content=content_hash(title, text),
        **found,
    )


def _read_together(pages: list[Page], location_only: bool) -> list[Reading]:
    """Each step takes all the pages in turn, which keeps its code and tables in the processor's cache."""
    documents = [parse(page, find_hidden=not location_only) for page in pages]
    clues = list(map(find_clues, documents))
    terms, audits = [PageTerms()] * len(pages), [PageAudit()] * len(pages)
    if not location_only:
        addresses = ({each.block for each in found.addresses if not each.in_prose} for found in clues)
        terms, audits = list(map(count_terms, documents, addresses)), list(map(examine, documents))
    return [
        _reading(*parts, location_only) for parts in zip(pages, documents, clues, terms, audits, strict=True)
    ]


def _reading(
    page: Page, document: Document, clues: Clues, terms: PageTerms, audit: PageAudit, location_only: bool
) -> Reading:
    facts = _facts(
        page,
        document.declared.title,
        document.text,
        location_only=location_only,
        contact=contact_strength(keys_of(page)[1], document.declared.title, clues, document.language),
        language=document.language,
        length=len(document.text) - document.scripted,
        has_scripts=document.has_scripts,
        declared=document.declared,
        links=both_ends(document.links, _MAX_LINKS),
        blocks=document.blocks,
        clues=clues,
        terms=terms,
        audit=audit,
        owner=find_owner_clues(document, clues),
        trade=TradeClues() if location_only else find_trade_clues(document),
        wanted_files=document.wanted_files,
        files_read=len(page.files),
        text_only=page.html.startswith(TEXT_ONLY),
    )
    return Reading(facts, "" if location_only else document.text)
