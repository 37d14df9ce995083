"""Rules on the title, the description and the keywords tag."""

from collections import defaultdict
from collections.abc import Iterator

from sitelore.audit.declared import THIN_PAGE
from sitelore.audit.page import shorten
from sitelore.audit.site import Fault, Site, listing
from sitelore.audit.support import absent, keyword_words
from sitelore.language.spelling import fold
from sitelore.model.facts import PageFacts

_MAIN_KEYWORDS = 5
_LEAST_MISSING = 2
_LEAST_SHARING = 3


def misleading_keywords(site: Site) -> Iterator[Fault]:
    for page, tag in site.tags:
        if tag.verdict == "misleading":
            yield page, {"keywords": listing(tag.unsupported)}


def unsupported_keywords(site: Site) -> Iterator[Fault]:
    for page, tag in site.tags:
        if tag.verdict == "partial" and page.length >= THIN_PAGE:
            yield page, {"keywords": listing(tag.unsupported)}


def missing_keywords(site: Site) -> Iterator[Fault]:
    declared, language = site.home.declared, site.home.language
    if site.home.key or site.home.length < THIN_PAGE:
        return
    tags = fold(" ".join((declared.title, declared.description, *declared.keywords)))
    main = [keyword.text for keyword in site.profile.keywords[:_MAIN_KEYWORDS]]
    words = {keyword: keyword_words(keyword, language) for keyword in main}
    missing = [keyword for keyword, own in words.items() if len(absent(own, tags, language)) == len(own)]
    if len(missing) >= _LEAST_MISSING:
        yield site.home, {"keywords": listing(missing)}


def no_title(site: Site) -> Iterator[Fault]:
    return ((page, {}) for page in _with_content(site) if not page.declared.title)


def no_description(site: Site) -> Iterator[Fault]:
    return ((page, {}) for page in _with_content(site) if not page.declared.description)


def repeated_title(site: Site) -> Iterator[Fault]:
    by_title: defaultdict[str, dict[int, PageFacts]] = defaultdict(dict)
    for page in _with_content(site):
        by_title[page.declared.title].setdefault(page.length, page)  # two URLs of one page are not two pages
    for title, pages in by_title.items():
        if title and len(pages) >= _LEAST_SHARING:
            yield from ((page, {"quote": shorten(title)}) for page in pages.values())


def _with_content(site: Site) -> Iterator[PageFacts]:
    """A page that only forwards, or a frame's content, needs no tags."""
    framed = {link.url for link in site.home.links if link.forwards}
    return (page for page in site.pages if page.length and page.url not in framed)
