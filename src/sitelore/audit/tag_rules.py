"""Rules on the title, the description and the keywords tag."""

from collections import defaultdict
from collections.abc import Iterator

from sitelore.audit.declared import THIN_PAGE
from sitelore.audit.page import shorten
from sitelore.audit.site import Fault, Site, listing
from sitelore.audit.support import absent, keyword_words
from sitelore.language.spelling import fold
from sitelore.model.document import Zone
from sitelore.model.facts import PageFacts
from sitelore.model.keywords import IN_TITLE

_MAIN_KEYWORDS = 5
_MENTIONS = 3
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
    """The site's main subjects of which the home page's tags have not one word."""
    declared, language = site.home.declared, site.home.language
    tags = fold(" ".join(declared.keywords or (declared.title, declared.description)))
    subjects = {subject: keyword_words(subject, language) for subject in _main_subjects(site)}
    missing = [
        subject for subject, words in subjects.items() if len(absent(words, tags, language)) == len(words)
    ]
    if missing and not site.home.key:
        which = "keywords" if declared.keywords else "title, description"
        yield site.home, {"keywords": listing(missing), "tags": which}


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


def _main_subjects(site: Site) -> Iterator[str]:
    """The top keyword if the home page dwells on it, and the next few if its title or headline has them."""
    home = site.home
    headlined, repeated = [], []
    for (phrase, _), mentions in zip(home.terms.phrases, home.terms.blocks, strict=True):
        blocks = [home.blocks[index] for index in mentions if index >= 0]
        if IN_TITLE in mentions or any(block.heading == 1 for block in blocks):
            headlined.append(phrase)
        elif len(blocks) >= _MENTIONS and sum(block.zone == Zone.MAIN for block in blocks) >= _MENTIONS:
            repeated.append(phrase)
    for rank, keyword in enumerate(site.profile.keywords[:_MAIN_KEYWORDS]):
        stressed = fold("\n".join(headlined if rank else headlined + repeated))
        is_name = keyword.text[0].isupper() and home.language != "de"
        if not is_name and not absent(keyword_words(keyword.text, home.language), stressed, home.language):
            yield keyword.text
