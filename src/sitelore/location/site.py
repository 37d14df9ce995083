"""A site's pages seen together: their roles, and the frame that they share."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property

from msgspec import Struct

from sitelore.document.urls import host_of
from sitelore.language.spelling import fold
from sitelore.location.roles import OWNER_ROLES, PageRole, linked_from, page_roles
from sitelore.location.surroundings import all_cues
from sitelore.model.clues import Cue, Usage
from sitelore.model.document import Zone
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Evidence

_LONG_WORD = re.compile(r"[^\W\d_]{5,}")
_QUOTED = re.compile(r"[«\"“„]([^»\"”“]{2,50})[»\"”“]")


def capture_date(page: PageFacts) -> str:
    return datetime.fromtimestamp(page.captured, UTC).date().isoformat() if page.captured > 0 else ""


def _name_words(name: str) -> set[str]:
    """Those long enough to tell one name from another, which legal forms are not."""
    return set(_LONG_WORD.findall(fold(name)))


class Source(Struct, frozen=True, gc=False):
    """Where a clue was seen. Few clues end up as evidence, so that is made on demand."""

    kind: str
    quote: str
    page: PageFacts

    def evidence(self) -> Evidence:
        return Evidence(self.kind, self.quote, self.page.url, capture_date(self.page), self.page.origin)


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
        declared = self.home.declared
        return everywhere | _name_words(
            f"{declared.title} {declared.site_name} {host_of(self.name).rpartition('.')[0]}"
        )

    def is_named_in(self, name: str, *, wholly: bool = False) -> bool:
        """Whether an organisation's name has a word of the site's titles or host; or has no other."""
        if not name:
            return wholly
        words = _name_words(name)
        return words <= self._own_words if wholly else not words.isdisjoint(self._own_words)

    @cached_property
    def _firms_in_frame(self) -> set[str]:
        firms = ((page, *firm) for page, _ in self.pages[:3] for firm in page.clues.organisations)
        return {
            name
            for page, name, block in firms
            if self.in_frame(page, block) and not all_cues(name, page.language)
        }

    def is_run_by(self, name: str) -> bool:
        """Whether the header or footer names this firm: a site often goes by another name than its owner."""
        return name in self._firms_in_frame

    @cached_property
    def brands(self) -> list[str]:
        """The names that the site and its owner go by."""
        declared = self.home.declared
        joined = (
            word for word in _LONG_WORD.findall(declared.title) if not (word.isupper() or word[1:].islower())
        )
        return sorted(
            {declared.site_name, *_QUOTED.findall(declared.title), *joined, *self._firms_in_frame} - {""}
        )

    @cached_property
    def mail_domain(self) -> str:
        """That of the first e-mail address where the site speaks of itself, from its "@"."""
        codes = ((page, role, code) for page, role in self.pages for code in page.clues.codes)
        own = (
            c.value
            for page, role, c in codes
            if c.kind == "email" and self.speaks_of_itself(page, role, c.block)
        )
        return "".join(next(own, "").partition("@")[1:])

    def is_linked(self, page: PageFacts) -> bool:
        return page.key in linked_from(self.home)

    def opening(self, page: PageFacts) -> tuple[int, ...]:
        """The namesakes of the first town that the page's body gives as the owner's, even with no street."""
        others = Cue.THIRD_PARTY | Cue.LISTING | Cue.FORMER | Cue.SERVED | Cue.PICKER | Cue.LEGAL
        claims = Cue.OFFICE | Cue.HEAD_OFFICE | Cue.SEAT
        addresses = (clue for clue in page.clues.addresses if clue.sample_signs < 1)
        towns = [(clue.block, clue.address.places) for clue in addresses if not clue.cues & others]
        towns += [
            (name.block, name.places)
            for name in page.clues.names
            if name.spot == "label" and not name.cues & others
            if name.usage == Usage.POSTAL or (name.usage and name.cues & claims)
        ]
        in_order = sorted(towns, key=lambda town: town[0])
        return next((places for block, places in in_order if not self.in_frame(page, block)), ())

    @cached_property
    def _hashes(self) -> list[set[int]]:
        return [{block.hash for block in page.blocks} for page, _ in self.pages]

    def repeats(self, page: PageFacts, block: int) -> bool:
        """Whether the block stands on most pages of the site."""
        if block < 0 or len(self.pages) < 2:
            return False
        count = sum(page.blocks[block].hash in hashes for hashes in self._hashes)
        return count >= min(3, len(self.pages)) and (count * 2 >= len(self.pages))

    def in_frame(self, page: PageFacts, block: int) -> bool:
        """Whether the block is part of the header or footer, where a site speaks of itself."""
        if block < 0:
            return False
        # Articles have headers and footers too, so the markup is trusted only where repeats cannot tell.
        by_markup = page is self.home or len(self.pages) < 3
        return (by_markup and page.blocks[block].zone in (Zone.HEADER, Zone.FOOTER)) or self.repeats(
            page, block
        )

    def speaks_of_itself(self, page: PageFacts, role: PageRole, block: int) -> bool:
        return role in OWNER_ROLES or self.in_frame(page, block)
