"""Rules on the title, the description and the keywords tag."""

from collections import defaultdict
from collections.abc import Iterator

from sitelore.audit.declared import subjects_of
from sitelore.audit.identity_rules import has_sample_keywords, is_placeholder
from sitelore.audit.site import Fault, Site, listing
from sitelore.audit.support import (
    THIN_PAGE,
    found_share,
    is_about_something_else,
    is_in_another_script,
    keyword_words,
    shorten,
)
from sitelore.language.detect import detect_language
from sitelore.language.spelling import fold
from sitelore.language.tokens import folded_words
from sitelore.location.roles import PageRole, role_of
from sitelore.model.facts import PageFacts
from sitelore.owner.spelling import is_stock, words_of

_MAIN_KEYWORDS = 3
_STOCK_PHRASE = 6  # telling words; an inner page may well have fewer: "Use our form to reach us"
_STUB = 100  # characters of text
_BARE_TITLE = 4  # words
_COMPARED = 20  # pages, with which each other one is compared
_LEAST_SHARING = 3
_LEAST_UNSUPPORTED, _UNSUPPORTED_SHARE = 2, 1 / 3
_ROOT = 5  # letters that the words for one trade share: "dental", "dentist"
_SMALL_PRINT = (PageRole.PRIVACY, PageRole.IMPRINT)


def misleading_keywords(site: Site) -> Iterator[Fault]:
    for page, tag in site.tags:
        if tag.verdict == "misleading":
            yield page, {"keywords": listing(tag.unsupported)}


def unsupported_keywords(site: Site) -> Iterator[Fault]:
    """Of the site's own tag, the keywords of which next to nothing is found. A spare "buy" is no fault."""
    for page, tag in site.tags[:1]:
        if tag.verdict != "partial" or page.length < THIN_PAGE or has_sample_keywords(page):
            return
        language, missing = page.language, set(page.audit.missing_words)
        strange = [
            keyword
            for keyword in tag.unsupported
            if found_share(keyword_words(keyword, language), missing, language) < _UNSUPPORTED_SHARE
            and not is_in_another_script(keyword, language)
        ]
        if len(strange) >= max(_LEAST_UNSUPPORTED, _UNSUPPORTED_SHARE * len(page.declared.keywords)):
            yield page, {"keywords": listing(strange)}


def missing_keywords(site: Site) -> Iterator[Fault]:
    """A firm whose title is little more than its name, and none of whose tags says what it does."""
    profile, home, declared = site.profile, site.home, site.home.declared
    if home.key or not profile.places or not 0 < len(folded_words(declared.title)) <= _BARE_TITLE:
        return
    tags = fold(" ".join((declared.title, declared.description, *declared.keywords)))
    if any(word[:_ROOT] in tags or key in tags for key, word in site.trade_words.items()):
        return
    main = (keyword.text for keyword in profile.keywords[:_MAIN_KEYWORDS])
    if (subjects := list(filter(site.names_the_trade, main))) and not any(vague_title(site)):
        yield home, {"keywords": listing(subjects)}


def misleading_description(site: Site) -> Iterator[Fault]:
    """Many pages carry a description of the whole site, so all pages back it."""
    doubted = [page for page in site.pages if page.audit.strange_description]
    if not doubted:
        return
    borne_out = {page.declared.description for page in site.pages if not page.audit.strange_description}
    subjects = subjects_of(site.pages)
    for page in doubted:
        description = page.declared.description
        if description in borne_out or is_placeholder(description, page):
            continue
        is_stock_phrase = page.key and len(keyword_words(description, page.language)) < _STOCK_PHRASE
        if not is_stock_phrase and is_about_something_else(description, subjects, page.language):
            is_foreign = (
                "{" not in description and detect_language(description, page.language) != page.language
            )
            yield page, {"quote": shorten(description)} | ({"case": "language"} if is_foreign else {})


def no_title(site: Site) -> Iterator[Fault]:
    return ((page, {}) for page in site.pages if not page.declared.title and _needs_tags(page, site))


def vague_title(site: Site) -> Iterator[Fault]:
    title = site.home.declared.title
    if title and not site.home.key and is_stock(words_of(title), site.home.language):
        yield site.home, {"quote": title}


def no_description(site: Site) -> Iterator[Fault]:
    bare = (page for page in site.pages if not page.declared.description and _needs_tags(page, site))
    for page in bare:
        if role_of(page.key, page.declared.title, language=page.language) not in _SMALL_PRINT:
            yield page, {}


def repeated_title(site: Site) -> Iterator[Fault]:
    by_title: defaultdict[str, list[PageFacts]] = defaultdict(list)
    for page in site.pages:
        by_title[page.declared.title].append(page)
    for title, sharing in by_title.items():
        if title and len(sharing) >= _LEAST_SHARING:
            different = _different(
                [p for p in sharing if p.length >= _STUB and _needs_tags(p, site)], site.home
            )
            if len(different) >= _LEAST_SHARING:
                yield from ((page, {"quote": shorten(title)}) for page in different)


def _different(pages: list[PageFacts], home: PageFacts) -> list[PageFacts]:
    """Two URLs of one page have much the same lines, and the pages of one list have one headline."""
    frame = {block.hash for block in home.blocks}
    headlines: set[int] = set()
    kept: list[tuple[PageFacts, set[int]]] = []
    for page in pages:
        own = [block for block in page.blocks if block.hash not in frame]
        lines, headline = {block.hash for block in own}, [b.hash for b in own if b.heading == 1][:1]
        is_copy = any(2 * len(lines & other) >= len(lines | other) for _, other in kept[:_COMPARED])
        if headlines.isdisjoint(headline) and not is_copy:
            kept.append((page, lines))
        headlines.update(headline)
    return [page for page, _ in kept]


def _needs_tags(page: PageFacts, site: Site) -> bool:
    """A page kept out of search, a frame's content, and a stub or a fragment that no menu names need none."""
    if not (page.key and page.length):
        return bool(page.length)
    if link := site.home_links.get(page.key):
        return not (page.audit.noindex or link.forwards)
    is_whole = page.declared.title or page.declared.language or any(each.heading == 1 for each in page.blocks)
    is_page = (is_whole and page.length >= _STUB) or not site.home_links
    return bool(is_page) and not page.audit.noindex and not page.key.startswith("/404")
