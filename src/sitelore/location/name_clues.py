"""The places that a page names outside its addresses."""

import re
from collections.abc import Iterator

from sitelore import packs
from sitelore.language.spelling import fold
from sitelore.location.surroundings import Surroundings, excerpt, last_cue
from sitelore.model.address import Address
from sitelore.model.clues import NameClue, Spot, Usage
from sitelore.model.document import Document
from sitelore.model.facts import both_ends
from sitelore.model.place import Form, Mention
from sitelore.places import gazetteer
from sitelore.places.landmarks import find_landmarks
from sitelore.places.mentions import find_mentions
from sitelore.places.postcodes import postcode_area

_MAX_MENTIONS = 80
_MAX_NAMESAKES = 40
_LIST_LENGTH = 4
_LIST_GAP = 6  # characters between the names of a list
_CUE_REACH = 40
_TAG_LENGTH = 300
_LABEL_LENGTH = 110
WELL_KNOWN = 30_000  # people
_WORDS_BEFORE = re.compile(r"\b(?:(\w+) )?(\w+)\.? ?[«\"'’]?$")
_WORD_AFTER = re.compile(r"[ '’](\w+)")
_REGION_AFTER = re.compile(r"(?:,? \(?| ?[-–/] ?)([A-Z]{2,3}\b|[A-Z]\w+(?: [A-Z]\w+){0,2})")


def find_names(document: Document, page: Surroundings, addresses: list[Address]) -> list[NameClue]:
    language, declared = document.language, document.declared
    names = [
        *_in_tag("title", declared.title[:_TAG_LENGTH], language),
        *_in_tag("description", declared.description[:_TAG_LENGTH], language),
    ]
    mentions = list(_outside(find_mentions(page.text, language), addresses))
    names += _in_text(page, both_ends(mentions, _MAX_MENTIONS))
    for mark in find_landmarks(page.text, language)[:_MAX_MENTIONS]:
        quote = excerpt(page.text, mark.start, mark.end)
        names.append(NameClue(mark.places, mark.form, "landmark", quote, page.block_at(mark.start)))
    return names


def _in_tag(spot: Spot, text: str, language: str) -> Iterator[NameClue]:
    for mention in find_mentions(text, language):
        if clue := _clue(
            text, mention, spot, -1, last_cue(text[: mention.start][-_CUE_REACH:], language), language
        ):
            yield clue


def _outside(mentions: list[Mention], addresses: list[Address]) -> Iterator[Mention]:
    spans = iter(addresses)
    span = next(spans, None)
    for mention in mentions:
        while span and span.end <= mention.start:
            span = next(spans, None)
        if not span or mention.end <= span.start:
            yield mention


def _in_text(page: Surroundings, mentions: list[Mention]) -> Iterator[NameClue]:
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
            if clue := _clue(page.text, mention, spot, page.block_at(mention.start), cues, page.language):
                after_postal = clue.usage == Usage.POSTAL
                yield clue


def _runs(mentions: list[Mention]) -> Iterator[list[Mention]]:
    """Names that follow one another with nothing between them, which share one label."""
    run: list[Mention] = []
    for mention in mentions:
        if run and mention.start - run[-1].end > _LIST_GAP:
            yield run
            run = []
        run.append(mention)
    if run:
        yield run


def _clue(text: str, mention: Mention, spot: Spot, block: int, cues: int, language: str) -> NameClue | None:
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
    is_known = is_locative and gazetteer.place(mention.places[0]).population >= WELL_KNOWN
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
