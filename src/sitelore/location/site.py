"""A site's pages seen together: their roles, and the frame that they share."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from sitelore.document.urls import host_of
from sitelore.language.spelling import fold
from sitelore.location.roles import OWNER_ROLES, PageRole, page_roles
from sitelore.location.surroundings import all_cues
from sitelore.model.clues import Cue, Usage
from sitelore.model.dates import date_of
from sitelore.model.document import Zone
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Evidence

_LONG_WORD = re.compile(r"[^\W\d_]{5,}")
_NAME_ALONE = 20  # characters of a line that holds little but a name
_OWN = int(Cue.OFFICE | Cue.HEAD_OFFICE | Cue.SEAT)
_NOT_OWN = int(Cue.THIRD_PARTY | Cue.LISTING | Cue.FORMER | Cue.SERVED | Cue.PICKER | Cue.LEGAL)


def _name_words(name: str) -> set[str]:
    """Those long enough to tell one name from another, which legal forms are not."""
    return set(_LONG_WORD.findall(fold(name)))


class Source(Struct, frozen=True, gc=False):
    """Where a clue was seen. Few clues end up as evidence, so that is made on demand."""

    kind: str
    quote: str
    page: PageFacts
    block: int = -1

    def evidence(self) -> Evidence:
        page, script = self.page, self.page.blocks[self.block].source if self.block >= 0 else ""
        return Evidence(self.kind, self.quote, page.url, date_of(page.captured), page.origin, source=script)


class Site:
    def __init__(self, name: str, pages: Sequence[PageFacts]) -> None:
        """`pages` has one capture of each page, the home page first."""
        self.name = name
        self.home = pages[0]
        # Two URLs of one page must not make all of its lines look like a frame.
        distinct: dict[tuple[object, ...], PageFacts] = {}
        for page in pages:
            distinct.setdefault((page.declared.title, *page.blocks), page)
        self.pages = list(zip(distinct.values(), page_roles(list(distinct.values())), strict=True))

    @cached_property
    def language(self) -> str:
        lengths: Counter[str] = Counter()
        for page, _ in self.pages:
            lengths[page.language] += min(page.length, 3000) * bool(page.language) + (page is self.home)
        return lengths.most_common(1)[0][0]

    @cached_property
    def own_cues(self) -> int:
        """The cues that the site's own title has."""
        return all_cues(self.home.declared.title, self.home.language)

    @cached_property
    def _own_words(self) -> set[str]:
        titles = Counter(word for page, _ in self.pages for word in _name_words(page.declared.title))
        everywhere = {word for word, count in titles.items() if count * 2 > len(self.pages)}
        declared, host = self.home.declared, host_of(self.name).rpartition(".")[0]
        return everywhere | _name_words(f"{declared.title} {declared.site_name} {host}")

    def is_named_in(self, name: str, *, wholly: bool = False) -> bool:
        """Whether an organisation's name has a word of the site's titles or host; or has no other."""
        if not name:
            return wholly
        words = _name_words(name)
        return words <= self._own_words if wholly else not words.isdisjoint(self._own_words)

    @cached_property
    def firms_in_frame(self) -> set[str]:
        """A site often goes by another name than its owner, whom the header or footer names."""
        firms = (firm for firm in self.home.clues.organisations if not all_cues(firm[0], self.home.language))
        return {name for name, block in firms if self.in_frame(self.home, block)}

    def opening(self, page: PageFacts) -> tuple[int, ...]:
        """The namesakes of the first town that the page gives as the owner's, even with no street."""
        towns = [(a.block, a.cues, a.address.places) for a in page.clues.addresses if a.sample_signs < 1]
        for name in page.clues.names:
            is_stated = name.usage == Usage.POSTAL or name.cues & _OWN or len(name.quote) <= _NAME_ALONE
            if name.spot == "label" and name.usage and is_stated and not self.in_frame(page, name.block):
                towns.append((name.block, name.cues, name.places))
        return min((town for town in towns if not town[1] & _NOT_OWN), default=(0, 0, ()))[2]

    @cached_property
    def _hashes(self) -> list[set[int]]:
        return [{block.hash for block in page.blocks} for page, _ in self.pages]

    def in_frame(self, page: PageFacts, block: int) -> bool:
        """Whether the block is in the header or footer, or on most pages: there a site speaks of itself."""
        if block < 0:
            return False
        # Articles have headers and footers too, so the markup is trusted only where repeats cannot tell.
        is_marked = page.blocks[block].zone in (Zone.HEADER, Zone.FOOTER)
        if is_marked and (page is self.home or len(self.pages) < 3):
            return True
        count = sum(page.blocks[block].hash in hashes for hashes in self._hashes)
        return count >= max(min(3, len(self.pages)), 2, len(self.pages) / 2)

    def speaks_of_itself(self, page: PageFacts, role: PageRole, block: int) -> bool:
        return role in OWNER_ROLES or self.in_frame(page, block)
