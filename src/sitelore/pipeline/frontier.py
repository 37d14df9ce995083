"""Ranks a site's links by how likely each is to tell of its owner, for a crawl and for an archive alike."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from heapq import heappop, heappush

from sitelore import packs
from sitelore.document.urls import may_be_a_page, page_key
from sitelore.location.roles import OWNER_ROLES, PageRole, role_of
from sitelore.model.document import Link
from sitelore.model.facts import PageFacts

# What the first page of a role costs, and how much more each further one does. The cheapest goes first.
_COSTS = {
    PageRole.HOME: (0, 1),  # frames and forwards
    PageRole.CONTACT: (10, 22),
    PageRole.IMPRINT: (20, 40),
    PageRole.BRANCHES: (24, 25),
    PageRole.ABOUT: (28, 22),
    PageRole.CONTENT: (45, 8),
    PageRole.DELIVERY: (48, 40),
    PageRole.PRIVACY: (75, 40),
    PageRole.OTHERS: (80, 8),
}
# Until an address is found, these pages may be the only ones that print it.
_COSTS_WITHOUT_ADDRESS = _COSTS | {PageRole.DELIVERY: (36, 40), PageRole.PRIVACY: (40, 40)}
_LINKS_A_PAGE = 120  # half from each end: menus and footers hold what matters
_URL_PARTS = re.compile(r"[/?&=.]")
_TRACKING = re.compile(r"[?&](?:utm_\w+|[fg]b?clid|yclid|phpsessid|sid)=[^&]*", re.IGNORECASE)
_LANGUAGE_FOLDER = re.compile(r"/[a-z]{2}(?:-[a-z]{2})?(?=/|$)")


class Frontier:
    def __init__(self) -> None:
        self._queues: dict[PageRole, list[tuple[float, str, str]]] = {role: [] for role in _COSTS}
        self._taken: Counter[PageRole] = Counter()
        self._offered: set[Link] = set()
        self._visited: set[str] = set()
        self._language_folder: str | None = None
        self._has_owner_link = False
        self.has_address = False

    def visit(self, url: str) -> None:
        self._visited.add(_key(url))

    def has_visited(self, url: str) -> bool:
        return _key(url) in self._visited

    def offer(self, links: Sequence[Link], source: str) -> None:
        """Queues the links of the page at `source`; those of the first page are worth most."""
        is_first = self._language_folder is None
        if is_first:
            self._language_folder = _language_folder(page_key(source))
        links = [link for link in links if link not in self._offered]
        self._offered.update(links)
        if not is_first and len(links) > _LINKS_A_PAGE:
            del links[_LINKS_A_PAGE // 2 : -_LINKS_A_PAGE // 2]
        for position, link in enumerate(links):
            key = _key(link.url)
            if key in self._visited or not may_be_a_page(key) or _is_action(key):
                continue
            role = PageRole.HOME if link.forwards else role_of(key, link.text)
            cost = self._cost(key, link, position / len(links)) + (0 if is_first else 2)
            self._has_owner_link |= role in OWNER_ROLES
            heappush(self._queues[role], (cost, key, link.url))

    def take(self, roles: Collection[PageRole] = _COSTS) -> tuple[str, PageRole] | None:
        for queue in self._queues.values():
            while queue and queue[0][1] in self._visited:
                heappop(queue)
        role = min(
            (role for role in _COSTS if self._queues[role] and role in roles),
            key=self._next_cost,
            default=None,
        )
        if role is None:
            return None
        self._taken[role] += 1
        return heappop(self._queues[role])[2], role

    def give_back(self, role: PageRole) -> None:
        """A page that failed does not make the next of its role less wanted."""
        self._taken[role] -= 1

    def is_empty(self) -> bool:
        return not any(self._queues.values())

    def is_lost(self) -> bool:
        """True with no address found, no link to the owner's pages, and no page left that may have one."""
        may_lead = self._queues[PageRole.HOME] or self._queues[PageRole.ABOUT]
        return not (self.has_address or self._has_owner_link or may_lead)

    def _next_cost(self, role: PageRole) -> float:
        first, further = (_COSTS if self.has_address else _COSTS_WITHOUT_ADDRESS)[role]
        return first + further * self._taken[role] + self._queues[role][0][0]

    def _cost(self, key: str, link: Link, position: float) -> float:
        folder = _language_folder(key)
        cost = 1.5 * key.count("/") + 2 * ("?" in key) + 3 * position + len(key) / 50
        if folder != self._language_folder:
            cost += 15  # the same page again, in another language
        if not link.text and position > 0.9:
            cost -= 3  # in a menu of pictures, the contacts come last
        return cost


def prints_an_address(page: PageFacts) -> bool:
    return any(c.address.places and c.address.house and not c.in_prose for c in page.clues.addresses)


def _key(url: str) -> str:
    key = page_key(url)
    return _TRACKING.sub("", key) if "?" in key else key


def _language_folder(key: str) -> str:
    match = _LANGUAGE_FOLDER.match(key)
    return match[0] if match else ""


def _is_action(key: str) -> bool:
    return not _action_words().isdisjoint(_URL_PARTS.split(key.lower()))


@cache
def _action_words() -> frozenset[str]:
    return packs.words("crawl/actions", language=None)
