"""Rules on what is written for search engines and not for readers."""

from collections import defaultdict
from collections.abc import Iterator

from sitelore.audit.site import Fault, Site, listing
from sitelore.audit.spam import most_repeated
from sitelore.audit.support import shorten
from sitelore.language.tokens import folded_words
from sitelore.model.clues import Cue, NameClue
from sitelore.model.document import Zone
from sitelore.places import gazetteer
from sitelore.places.mentions import find_mentions

_TITLE_REPEATS = 4
_TAG_REPEATS = 12
_TAG_WORDS = 100
_CITIES_IN_A_TAG = 6
_CITIES_IN_A_LINE = 12
_HONEST_LISTS = Cue.BRANCH | Cue.OFFICE | Cue.LISTING | Cue.PICKER


def hidden_text(site: Site) -> Iterator[Fault]:
    for page in site.pages:
        if quote := page.audit.hidden_text:
            link = page.audit.hidden_link
            yield page, {"quote": quote} | ({"case": "links", "site": link} if link else {})


def stuffed_text(site: Site) -> Iterator[Fault]:
    return ((page, {"quote": page.audit.stuffed_text}) for page in site.pages if page.audit.stuffed_text)


def stuffed_title(site: Site) -> Iterator[Fault]:
    for page in site.pages:
        title = page.declared.title
        if title.count(" ") + title.count(",") >= 2 * _TITLE_REPEATS - 1:
            word, count = most_repeated(folded_words(title), page.language)
            if count >= _TITLE_REPEATS:
                yield page, {"word": word, "count": str(count), "quote": shorten(title)}


def stuffed_keywords(site: Site) -> Iterator[Fault]:
    faults: dict[tuple[str, ...], dict[str, str]] = {}
    for page, _ in site.tags:
        keywords = page.declared.keywords
        if keywords not in faults:
            words = folded_words(" ".join(keywords))
            word, count = most_repeated(words, page.language)
            is_stuffed = count >= _TAG_REPEATS or len(words) > _TAG_WORDS
            faults[keywords] = (
                {"words": str(len(words)), "word": word, "count": str(count)} if is_stuffed else {}
            )
        if faults[keywords]:
            yield page, faults[keywords]


def city_list(site: Site) -> Iterator[Fault]:
    own = {place.geonameid for place in site.profile.places}
    in_tag: dict[tuple[str, ...], list[tuple[int, ...]]] = {}
    for page in site.pages:
        keywords = page.declared.keywords
        if keywords not in in_tag:
            in_tag[keywords] = _cities_in(keywords, page.language)
        lines: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)
        for name in page.clues.names:
            if name.spot == "list" and _is_bait(name, page.blocks[name.block].zone):
                lines[name.block].append(name.places)
        lists = [
            (in_tag[keywords], _CITIES_IN_A_TAG),
            *((line, _CITIES_IN_A_LINE) for line in lines.values()),
        ]
        for cities, least in lists:
            elsewhere = [namesakes for namesakes in dict.fromkeys(cities) if own.isdisjoint(namesakes)]
            if len(elsewhere) >= least:
                names = [site.name_of(gazetteer.place(namesakes[0])) for namesakes in elsewhere]
                yield page, {"count": str(len(names)), "cities": listing(names)}
                break


def _cities_in(keywords: tuple[str, ...], language: str) -> list[tuple[int, ...]]:
    text = ", ".join(keywords)
    if text.count(" ") < _CITIES_IN_A_TAG - 1:
        return []
    mentions = find_mentions(text.title(), language)  # a tag is often all in small letters
    large = (each for each in mentions if gazetteer.place(each.places[0]).population >= 100_000)
    return [mention.places for mention in large if not mention.is_common_word]


def _is_bait(name: NameClue, zone: Zone) -> bool:
    """Links, branches, dealers and a city picker are for readers. So is a delivery list in the body."""
    if zone == Zone.MENU or name.cues & _HONEST_LISTS:
        return False
    return zone == Zone.FOOTER or not name.cues & Cue.SERVED
