"""What a page is for, by its URL, its title and the links to it. The crawler and the verdict share this."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from sitelore.document.urls import page_key
from sitelore.language.phrasebook import phrasebook
from sitelore.model.facts import PageFacts


class PageRole(StrEnum):
    """In the order in which they tell of the owner's whereabouts."""

    CONTACT = "contact"
    IMPRINT = "imprint"  # requisites, an Impressum
    BRANCHES = "branches"
    HOME = "home"
    ABOUT = "about"
    DELIVERY = "delivery"
    PRIVACY = "privacy"
    CONTENT = "content"
    OTHERS = "others"  # dealers, projects, reviews, news: other people's addresses


OWNER_ROLES = (PageRole.CONTACT, PageRole.IMPRINT, PageRole.BRANCHES)
ABOUT_THE_OWNER = (PageRole.HOME, PageRole.ABOUT, *OWNER_ROLES)
SMALL_PRINT = (PageRole.IMPRINT, PageRole.PRIVACY)
_ORDER = {role: rank for rank, role in enumerate(PageRole)}
_LABEL_WORDS = 5  # a longer text is a headline, whatever words it has
_TITLE_PARTS = re.compile(r" [-–—·»:/]+ |\||: |\. ")
_EXTENSION = re.compile(r"\.\w{2,5}$")


def distance_from_home(key: str) -> tuple[int, int, str]:
    """Sorts a site's pages so that the home page, or what stands in for it, comes first."""
    return key.count("/"), len(key), key


def role_of(key: str, *labels: str, language: str | None = None) -> PageRole:
    """The role of the page with this key (see `page_key`), given its title or the texts of links to it."""
    if not key:
        return PageRole.HOME
    *folders, name = _EXTENSION.sub("", key).split("/")
    roles = {_named_role(_TITLE_PARTS.split(label, 1)[0], language) for label in (name, *labels)}
    roles.discard(PageRole.CONTENT)
    within = {_named_role(folder, language) for folder in folders}
    if PageRole.OTHERS in within or (PageRole.OTHERS in roles and PageRole.CONTACT not in roles):
        return PageRole.OTHERS
    return min(roles or within & set(OWNER_ROLES), key=_ORDER.__getitem__, default=PageRole.CONTENT)


def page_roles(pages: Sequence[PageFacts]) -> list[PageRole]:
    """The role of each of a site's pages, which come with the home page first."""
    home = pages[0]
    link_texts = {link.url: link.text for link in home.links}
    forwarded = {page_key(link.url) for link in home.links if link.forwards}
    brand = _TITLE_PARTS.split(home.declared.title)
    roles = []
    for page in pages:
        text = link_texts.get(page.url) or link_texts.get(page.url.rstrip("/"), "")
        own_parts = (part for part in _TITLE_PARTS.split(page.declared.title) if part not in brand)
        title = home.declared.title if page is home else next(own_parts, "")
        language = page.language if page.language == home.language else None  # its link is in another
        role = role_of(page.key, text, title, language=language)
        roles.append(PageRole.HOME if role == PageRole.CONTENT and page.key in forwarded else role)
    return _without_leftovers(pages, roles)


def linked_from(*pages: PageFacts) -> set[str]:
    """The keys of the pages and of those that they link to."""
    return {page.key for page in pages} | {page_key(link.url) for page in pages for link in page.links}


def _without_leftovers(pages: Sequence[PageFacts], roles: list[PageRole]) -> list[PageRole]:
    """Beside a contact page that the site leads to, one that it does not is a template's, or out of date."""
    owners = [(page, role) for page, role in zip(pages, roles, strict=True) if role in OWNER_ROLES]
    if pages[0].key or sum(bool(page.clues.addresses) for page, _ in owners) < 2:
        return roles
    menu = linked_from(pages[0])
    taken = {role for page, role in owners if page.key in menu and page.clues.addresses}
    reached = menu | linked_from(*(page for page, _ in owners if page.key in menu))
    folders = tuple(f"{page.key}/" for page, _ in owners if page.key in menu)
    leftovers = {p.key for p, role in owners if role in taken and not p.key.startswith(folders)} - reached
    return [PageRole.OTHERS if p.key in leftovers else role for p, role in zip(pages, roles, strict=True)]


@lru_cache(maxsize=4096)
def _named_role(label: str, language: str | None) -> PageRole:
    if len(re.split(r"[\s_-]+", label, maxsplit=_LABEL_WORDS)) > _LABEL_WORDS:
        return PageRole.CONTENT
    roles = map(PageRole, phrasebook("location/pages", language).labels(label))
    return min(roles, key=_ORDER.__getitem__, default=PageRole.CONTENT)
