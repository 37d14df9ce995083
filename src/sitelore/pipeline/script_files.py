"""Tells any source which script and JSON files to add to a page that is empty without them.

A file is never a page. It goes into `Page.files`, and the page is read again:

    for facts in pages_to_fill(read_so_far):
        while urls := files_to_add(facts):
            page = replace(page, files=(*page.files, *((url, load(url)) for url in urls)))
            facts = read(page).facts

A file that is missing is added as b"", and of a long one only the first MAX_FILE_BYTES are needed.
"""

from collections.abc import Collection

from sitelore.location.roles import OWNER_ROLES, PageRole, distance_from_home, role_of
from sitelore.model.facts import PageFacts

MAX_FILE_BYTES = 5 * 2**20
_FILES_A_PAGE = 15
_FILES_AT_ONCE = 3
_PAGES_A_SITE = 3


def pages_to_fill(pages: Collection[PageFacts]) -> list[PageFacts]:
    """Of the pages of one site, those whose files are worth reading. None, once any page has an address."""
    empty = sorted((page for page in pages if page.wanted_files), key=lambda p: distance_from_home(p.key))
    if not empty or any(map(has_address, pages)):
        return []
    roles = (PageRole.HOME, *OWNER_ROLES)
    telling = [page for page in empty if role_of(page.key, page.declared.title) in roles]
    return telling[:_PAGES_A_SITE] or (empty[:1] if len(empty) == len(pages) else [])


def files_to_add(page: PageFacts) -> list[str]:
    """The URLs of the next few files, the likeliest first. One file may name others."""
    left = 0 if has_address(page) else _FILES_A_PAGE - page.files_read
    return page.wanted_files[: max(min(left, _FILES_AT_ONCE), 0)]


def has_address(page: PageFacts) -> bool:
    return any(clue.address.places and clue.address.house for clue in page.clues.addresses) or any(
        entity.is_owner and entity.street and entity.locality for entity in page.declared.entities
    )
