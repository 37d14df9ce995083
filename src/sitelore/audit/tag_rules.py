"""Rules on the title, the description and the keywords tag."""

import re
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
from sitelore.language.phrasebook import phrasebook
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
# The further pages of a list, as a server names them and as HTTrack saves them.
_PAGING = re.compile(r"/page/\d+$|[?&](?:page\w*|start|offset)=\d+|(?:[\da-f]{4})?\.html$", re.IGNORECASE)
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
    subjects, name = subjects_of(site.pages), words_of(site.profile.organisation.name or "")
    for page in doubted:
        description = page.declared.description
        names_the_owner = page.key and name.strip() and name in words_of(description)
        if description in borne_out or names_the_owner or is_placeholder(description, page):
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
    is_vague = is_stock(words_of(title), site.home.language) or is_placeholder(title, site.home)
    if title and not site.home.key and is_vague:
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
    """Two URLs of a page have much the same lines, and the pages of one list share a headline or a path."""
    frame = {block.hash for block in home.blocks}
    seen: set[int | str] = set()
    logos = {block.hash for block in home.blocks if block.heading == 1}
    kept: list[tuple[PageFacts, set[int]]] = []
    for page in pages:
        lines = {block.hash for block in page.blocks} - frame
        headline = [each.hash for each in page.blocks if each.heading == 1 and each.hash not in logos][:1]
        marks: list[int | str] = [*headline, _PAGING.sub("", page.key).removesuffix("/index")]
        is_copy = any(2 * len(lines & other) >= len(lines | other) for _, other in kept[:_COMPARED])
        if seen.isdisjoint(marks) and not is_copy:
            kept.append((page, lines))
        seen.update(marks)
    return [page for page, _ in kept]


def _needs_tags(page: PageFacts, site: Site) -> bool:
    """None for a page kept out of search, a login, a frame's content, or a stub that no menu names."""
    if not (page.key and page.length):
        return bool(page.length)
    if phrasebook("audit/service_pages", page.language).labels(page.key) and page.key.count("-") < 2:
        return False
    if link := site.home_links.get(page.key):
        return not (page.audit.noindex or link.forwards)
    is_whole = page.declared.title or page.declared.language or any(each.heading == 1 for each in page.blocks)
    is_page = (is_whole and page.length >= _STUB) or not site.home_links
    return bool(is_page) and not page.audit.noindex and not page.key.startswith("/404")
