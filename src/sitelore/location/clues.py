"""Collects what one page tells of places, before anything is known of its site."""

from collections.abc import Iterator

from sitelore import packs
from sitelore.addresses import find_addresses
from sitelore.document.urls import site_key
from sitelore.language.spelling import fold
from sitelore.location.code_clues import find_codes, find_organisations
from sitelore.location.name_clues import WELL_KNOWN, find_names
from sitelore.location.roles import OWNER_ROLES, PageRole, role_of
from sitelore.location.surroundings import Surroundings, sample_signs
from sitelore.model.address import Address
from sitelore.model.clues import AddressClue, Clues, Cue, Usage
from sitelore.model.document import Document
from sitelore.model.facts import both_ends
from sitelore.places import gazetteer
from sitelore.places.hosts import host_country

_MAX_ADDRESSES = 100
_MAX_POINTS = 20
_PROSE_LENGTH = 120  # of the rest of an address's line
_LABEL_LINES = 3
_FIRM_LINES = 5
_CONTACT_LINES = 4
_LIST_GAP = 6  # addresses this few lines apart are one list, under one label
_OF_A_LIST = int(Cue.BRANCH | Cue.LISTING | Cue.SERVED | Cue.FORMER)
_CITY_LABEL_LENGTH = 40
_SAMPLE_REACH = 100  # characters


def find_clues(document: Document) -> Clues:
    page = Surroundings(document)
    addresses = find_addresses(document.text, document.language or None)
    names = find_names(document, page, addresses)
    codes = find_codes(document, page, _country(document, addresses))
    organisations = find_organisations(document, page)
    samples = packs.words("location/sample_towns", language=document.language)
    addresses = [address for address in addresses if fold(address.city or "") not in samples]
    clues = Clues([], names, codes, document.map_points[:_MAX_POINTS], organisations)
    if addresses:
        clues.addresses += _address_clues(page, both_ends(addresses, _MAX_ADDRESSES), clues)
    return clues


def contact_strength(key: str, title: str, clues: Clues, language: str | None = None) -> int:
    """How much a page is likely to tell of its owner's whereabouts. It ranks the pages that are kept."""
    role = role_of(key, title, language=language)
    by_role = 8 if role in OWNER_ROLES else 4 if role in (PageRole.HOME, PageRole.ABOUT) else 0
    labelled = any(clue.cues & (Cue.OFFICE | Cue.HEAD_OFFICE | Cue.LEGAL) for clue in clues.addresses)
    return by_role + 3 * bool(clues.addresses) + 2 * labelled + bool(clues.codes)


def _country(document: Document, addresses: list[Address]) -> str | None:
    """The country by whose rules the page's phones are most likely written."""
    countries = packs.language(document.language).countries
    for address in addresses[:3]:
        place = gazetteer.place(address.places[0]) if len(address.places) == 1 else None
        is_sure = place and (place.country in countries or place.population >= WELL_KNOWN)
        if country := address.country or (place.country if place and is_sure else None):
            return country
    return host_country(site_key(document.url)) or next(iter(countries), None)


def _address_clues(page: Surroundings, addresses: list[Address], clues: Clues) -> Iterator[AddressClue]:
    city_labels: dict[int | None, tuple[int, ...]] = {
        name.block: name.places
        for name in clues.names
        if name.spot == "label" and len(page.lines[name.block]) <= _CITY_LABEL_LENGTH
        if name.usage != Usage.DOUBTFUL or gazetteer.place(name.places[0]).population >= WELL_KNOWN
    }
    named = {block: name for name, block in clues.organisations}
    contacts = {code.block for code in clues.codes if code.kind in ("phone", "email")} - {-1}
    previous_end, previous_block, previous_cues = 0, -_LIST_GAP - 1, 0
    for address in addresses:
        block, last_block = page.block_at(address.start), page.block_at(address.end - 1)
        cues = page.label_cue(address.start, block, _LABEL_LINES, floor=previous_end)
        if not cues and block - previous_block <= _LIST_GAP:
            cues = previous_cues & _OF_A_LIST
        above = range(block, max(block - _FIRM_LINES, previous_block), -1)
        near = range(block - _CONTACT_LINES, last_block + _CONTACT_LINES + 1)
        rest = page.starts[last_block + 1] - page.starts[block] - (address.end - address.start)
        headed_by = (*range(block, block - _LABEL_LINES, -1), page.heading_above(block))
        quote = page.text[address.start : address.end].replace(",\n", ", ").replace("\n", ", ")
        around = page.text[max(address.start - _SAMPLE_REACH, 0) : address.end + _SAMPLE_REACH]
        yield AddressClue(
            address=address,
            quote=quote,
            block=block,
            cues=cues | page.section_cue(block),
            in_prose=rest > _PROSE_LENGTH,
            beside_contact=not contacts.isdisjoint(near),
            label=next((named[line] for line in above if line in named), ""),
            cities_above=() if address.city else next(filter(None, map(city_labels.get, headed_by)), ()),
            sample_signs=sample_signs(address.house, quote, around, page.language),
        )
        previous_end, previous_block, previous_cues = address.end, last_block, cues
