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
from sitelore.location.roles import PageRole, role_of
from sitelore.model.facts import PageFacts
from sitelore.owner.spelling import is_stock, words_of

_MAIN_KEYWORDS = 3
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
        if (
            tag.verdict != "partial"
            or page.length < THIN_PAGE
            or is_placeholder(page.declared.keywords[0], page)
        ):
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
    """The main keywords that name the owner's trade, if the home page's tags name it in no way."""
    profile, home = site.profile, site.home
    declared = home.declared
    trade = site.trade_words
    tags = fold(" ".join(declared.keywords or (declared.title, declared.description)))
    if home.key or any(word[:_ROOT] in tags or key in tags for key, word in trade.items()):
        return
    main = (keyword.text for keyword in profile.keywords[:_MAIN_KEYWORDS])
    subjects = [text for text in main if site.names_the_trade(text)]
    if declared.keywords:
        is_reported = profile.declared_keywords.verdict == "misleading" or has_sample_keywords(home)
    else:
        is_reported = not declared.title or any(vague_title(site))
    if subjects and not is_reported:
        yield home, {"keywords": listing(subjects)} | ({} if declared.keywords else {"case": "title-tag"})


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
        if is_about_something_else(description, subjects, page.language):
            is_foreign = detect_language(description, page.language) != page.language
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
            different = _different([page for page in sharing if _needs_tags(page, site)], site.home)
            if len(different) >= _LEAST_SHARING:
                yield from ((page, {"quote": shorten(title)}) for page in different)


def _different(pages: list[PageFacts], home: PageFacts) -> list[PageFacts]:
    """Two URLs of one page have one length, and the pages of one list have one headline."""
    frame = {block.hash for block in home.blocks}
    seen: set[int] = set()
    different = []
    for page in pages:
        headlines = [block.hash for block in page.blocks if block.heading == 1 and block.hash not in frame]
        if seen.isdisjoint(marks := [page.length, *headlines[:1]]):
            different.append(page)
        seen.update(marks)
    return different


def _needs_tags(page: PageFacts, site: Site) -> bool:
    """A page that only forwards, a frame's content, a fragment and a page kept out of search need none."""
    if not (page.key and page.length):
        return bool(page.length)
    if page.audit.noindex or any(link.forwards and link.url == page.url for link in site.home.links):
        return False
    if page.declared.title or page.declared.language or any(block.heading == 1 for block in page.blocks):
        return True
    return page.key in site.home_links or not site.home_links
