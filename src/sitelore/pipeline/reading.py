"""Reads one page, knowing nothing of any other."""

from zlib import crc32

from sitelore.audit import examine
from sitelore.document import parse
from sitelore.document.urls import page_key, site_key
from sitelore.keywords import count_terms
from sitelore.location import contact_strength, find_clues
from sitelore.model.audit import PageAudit
from sitelore.model.facts import PageFacts, Reading, both_ends
from sitelore.model.keywords import PageTerms
from sitelore.model.page import Page, Skip

EXTRACTOR_VERSION = 1  # raise it when pages are read differently, so that a rescan replaces their facts
_MAX_LINKS = 300


def read(page: Page, *, location_only: bool = False) -> Reading:
    document = parse(page, find_hidden=not location_only)
    site, key = page.site or site_key(page.url), page_key(page.url)
    clues = find_clues(document)
    facts = PageFacts(
        site=site,
        url=page.url,
        key=key,
        captured=page.captured,
        origin=page.origin,
        extractor=EXTRACTOR_VERSION,
        digest=crc32(page.html),
        location_only=location_only,
        contact=contact_strength(key, document.declared.title, clues),
        language=document.language,
        length=len(document.text),
        has_scripts=document.has_scripts,
        declared=document.declared,
        links=both_ends(document.links, _MAX_LINKS),
        blocks=document.blocks,
        clues=clues,
        terms=PageTerms() if location_only else count_terms(document),
        audit=PageAudit() if location_only else examine(document),
    )
    return Reading(facts, "" if location_only else document.text)


def try_read(page: Page, *, location_only: bool = False) -> Reading | Skip:
    """As `read`, for runs in which no one page may cost the rest."""
    try:
        return read(page, location_only=location_only)
    except Exception as error:
        return Skip("page could not be read", f"{page.origin or page.url}: {error!r}", damaged=True)
