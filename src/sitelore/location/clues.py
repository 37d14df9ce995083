"""Collects what one page tells, before anything is known of its site: addresses, names and codes."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec.structs import replace

from sitelore import packs
from sitelore.addresses import find_addresses
from sitelore.document.urls import site_key
from sitelore.language.legal_forms import find_legal_names, mentions
from sitelore.language.spelling import fold
from sitelore.location.roles import OWNER_ROLES, PageRole, role_of
from sitelore.location.surroundings import Surroundings, all_cues, excerpt, last_cue, sample_signs
from sitelore.model.address import Address
from sitelore.model.clues import AddressClue, Clues, CodeClue, Cue, NameClue, Spot, Usage
from sitelore.model.document import EMPTY_PAGE, Document, Zone
from sitelore.model.facts import both_ends
from sitelore.model.place import Form, Mention
from sitelore.places import gazetteer
from sitelore.places.hosts import host_country
from sitelore.places.landmarks import find_landmarks
from sitelore.places.mentions import find_mentions
from sitelore.places.phones import find_phones
from sitelore.places.postcodes import postcode_area
from sitelore.places.registrations import Registration, find_company_numbers, read_tax_id

PARKING_PAGE = 3000  # characters of text, at most
_MAX_ADDRESSES = 100
_MAX_POINTS = 20
_PROSE_LENGTH = 120  # of the rest of an address's line
_LABEL_LINES = 3  # above an address or a company number
_FIRM_LINES = 5
_CONTACT_LINES = 4
_LIST_GAP = 6  # addresses this few lines apart are one list, under one label
_OF_A_LIST = int(Cue.BRANCH | Cue.LISTING | Cue.SERVED | Cue.FORMER)
_CITY_LABEL_LENGTH = 40
_SAMPLE_REACH = 100  # characters
_MAX_MENTIONS = 80
_MAX_NAMESAKES = 40
_LIST_LENGTH = 4
_NAME_GAP = 6  # characters between the names of a list
_CUE_REACH = 40
_TAG_LENGTH = 300
_LABEL_LENGTH = 110
_KNOWN_TOWN = 30_000  # people
_WORDS_BEFORE = re.compile(r"\b(?:(\w+) )?(\w+)\.? ?[«\"'’]?$")
_WORD_AFTER = re.compile(r"[ '’](\w+)")
_REGION_AFTER = re.compile(r"(?:,? \(?| ?[-–/] ?)([A-Z]{2,3}\b|[A-Z]\w+(?: [A-Z]\w+){0,2})")
_MAX_OF_A_KIND = 40
_DOMAIN = re.compile(r"@(?:[\w-]{1,63}\.){1,4}[^\W\d_]{2,12}\b")
_DIGITS = re.compile(r"\d{6}")
_MAILBOX = re.compile(r"[\w.+-]{1,64}$")


def find_clues(document: Document) -> Clues:
    page = Surroundings(document)
    addresses = find_addresses(document.text, document.language or None)
    names = _names(document, page, addresses)
    codes = _codes(document, page, _country(document, addresses))
    firms = both_ends(find_legal_names(page.text, document.language), _MAX_OF_A_KIND)
    organisations = [(name, page.block_at(start)) for start, name in firms]
    samples = packs.words("location/sample_towns", language=document.language)
    addresses = [address for address in addresses if fold(address.city or "") not in samples]
    clues = Clues([], names, codes, document.map_points[:_MAX_POINTS], organisations)
    if addresses:
        clues.addresses += _address_clues(page, both_ends(addresses, _MAX_ADDRESSES), clues)
    elif len(page.text) <= PARKING_PAGE:
        top = (line for line, block in zip(page.lines, page.blocks, strict=True) if block.heading == 1)
        clues.notice = page.text if len(page.text) < EMPTY_PAGE else next(top, "")[:EMPTY_PAGE]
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
        is_sure = place and (place.country in countries or place.population >= _KNOWN_TOWN)
        if country := address.country or (place.country if place and is_sure else None):
            return country
    return host_country(site_key(document.url)) or next(iter(countries), None)


def _address_clues(page: Surroundings, addresses: list[Address], clues: Clues) -> Iterator[AddressClue]:
    city_labels: dict[int | None, tuple[int, ...]] = {
        name.block: name.places
        for name in clues.names
        if name.spot == "label" and len(page.lines[name.block].partition(":")[0]) <= _CITY_LABEL_LENGTH
        if name.usage != Usage.DOUBTFUL or gazetteer.place(name.places[0]).population >= _KNOWN_TOWN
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


def _names(document: Document, page: Surroundings, addresses: list[Address]) -> list[NameClue]:
    language, declared = document.language, document.declared
    names = [
        *_in_tag("title", declared.title[:_TAG_LENGTH], language),
        *_in_tag("description", declared.description[:_TAG_LENGTH], language),
    ]
    mentions = list(_outside(find_mentions(page.text, language), addresses))
    names += _names_in_text(page, both_ends(mentions, _MAX_MENTIONS))
    for mark in find_landmarks(page.text, language)[:_MAX_MENTIONS]:
        quote = excerpt(page.text, mark.start, mark.end)
        names.append(NameClue(mark.places, mark.form, "landmark", quote, page.block_at(mark.start)))
    return names


def _in_tag(spot: Spot, text: str, language: str) -> Iterator[NameClue]:
    for mention in find_mentions(text, language):
        cues = last_cue(text[: mention.start][-_CUE_REACH:], language)
        if clue := _name(text, mention, spot, -1, cues, language):
            yield clue


def _outside(mentions: list[Mention], addresses: list[Address]) -> Iterator[Mention]:
    spans = iter(addresses)
    span = next(spans, None)
    for mention in mentions:
        while span and span.end <= mention.start:
            span = next(spans, None)
        if not span or mention.end <= span.start:
            yield mention


def _names_in_text(page: Surroundings, mentions: list[Mention]) -> Iterator[NameClue]:
    floor = 0  # a label belongs to the first name after it
    for run in _runs(mentions):
        # "Центральный" names a village, but in "Центральный офис" it is part of the next name's label.
        first = next((mention for mention in run if not mention.is_common_word), run[0])
        block = page.block_at(first.start)
        is_list = len({mention.places for mention in run}) >= _LIST_LENGTH
        before = page.before(first.start, block)
        if is_list or len(before) < 3:  # it stands alone, so its label is on the line above
            cues = page.label_cue(first.start, block, 1, floor) | (page.section_cue(block) if is_list else 0)
        else:
            cues = last_cue(before[-_CUE_REACH:], page.language)
        spot: Spot = "list" if is_list else "label" if len(page.lines[block]) <= _LABEL_LENGTH else "prose"
        floor, after_postal = floor if first.is_common_word else run[-1].end, False
        for mention in run:
            if after_postal and gazetteer.place(mention.places[0]).level == "region":
                continue  # "Oakland, California" is one clue
            if clue := _name(page.text, mention, spot, page.block_at(mention.start), cues, page.language):
                after_postal = clue.usage == Usage.POSTAL
                yield clue


def _runs(mentions: list[Mention]) -> Iterator[list[Mention]]:
    """Names that follow one another with nothing between them, which share one label."""
    run: list[Mention] = []
    for mention in mentions:
        if run and mention.start - run[-1].end > _NAME_GAP:
            yield run
            run = []
        run.append(mention)
    if run:
        yield run


def _name(text: str, mention: Mention, spot: Spot, block: int, cues: int, language: str) -> NameClue | None:
    """None if the words beside the name show that it names no place."""
    before = _WORDS_BEFORE.search(text, max(0, mention.start - 24), mention.start)
    after = _WORD_AFTER.match(text, mention.end)
    previous, following = fold(before[2]) if before else "", fold(after[1]) if after else ""
    phrases = (previous, f"{fold(before[1] or '')} {previous}") if before else ()

    def is_listed(label: str, *words: str) -> bool:
        return not packs.labelled("location/beside_names", label, language=language).isdisjoint(words)

    if is_listed("before", *phrases) or is_listed("after", following):
        return None
    is_locative = is_listed("locative", *phrases) or is_listed("locative_after", following)
    postal = () if mention.form == Form.ADJECTIVE else _as_on_an_envelope(text, mention, previous, language)
    return NameClue(
        places=(postal or mention.places)[:_MAX_NAMESAKES],
        form=mention.form,
        spot=spot,
        quote=excerpt(text, mention.start, mention.end),
        block=block,
        cues=cues,
        usage=Usage.POSTAL if postal else _usage(mention, is_locative),
    )


def _usage(mention: Mention, is_locative: bool) -> Usage:
    if not mention.is_common_word:
        return Usage.LOCATIVE if is_locative else Usage.BARE
    # "Во Владимире" is the city, but "в Новом году" is no village.
    is_known = is_locative and gazetteer.place(mention.places[0]).population >= _KNOWN_TOWN
    return Usage.LOCATIVE if is_known else Usage.DOUBTFUL


def _as_on_an_envelope(text: str, mention: Mention, previous: str, language: str) -> tuple[int, ...]:
    """The namesakes that fit the type word, postcode or region beside the name; none without one."""
    if previous in packs.words("places/settlement_types", language=language):
        return mention.places
    regions: set[str | None] = set()
    if previous.isdigit() and len(previous) >= 4:
        countries = {gazetteer.place(geonameid).country for geonameid in mention.places}
        areas = filter(None, (postcode_area(previous, country) for country in countries))
        regions.update(region for area in areas for region in area.regions)
    elif region := _REGION_AFTER.match(text, mention.end):
        regions.update(place.region for place in gazetteer.lookup_regions(region[1]))
    return tuple(each for each in mention.places if _is_city_in(each, regions)) if regions else ()


def _is_city_in(geonameid: int, regions: set[str | None]) -> bool:
    place = gazetteer.place(geonameid)
    return place.level == "city" and place.region in regions


def _codes(document: Document, page: Surroundings, country: str | None) -> list[CodeClue]:
    """Each distinct code once, in the order in which they first appear."""
    codes: dict[str, CodeClue] = {}
    language = document.language
    countries = tuple(filter(None, dict.fromkeys((country, *packs.language(language).countries))))
    for code in (*_codes_in_text(page, countries, language), *_in_links_and_markup(document, countries)):
        kept = codes.setdefault(code.value, code)
        if code.block not in (-1, kept.block):
            is_fax = kept.is_fax and code.is_fax
            # A later copy may stand in the footer, which says more than the body does.
            if page.blocks[code.block].zone == Zone.FOOTER:
                kept, code = replace(code, also_in=kept.also_in), kept
            codes[code.value] = replace(kept, also_in=(*kept.also_in, code.block), is_fax=is_fax)
    return list(codes.values())


def _codes_in_text(page: Surroundings, countries: tuple[str, ...], language: str) -> Iterator[CodeClue]:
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
