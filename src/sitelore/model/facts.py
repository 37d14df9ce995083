"""What is kept of a page: plain data, from which its site is judged without the text."""

from enum import IntEnum
from typing import NamedTuple, TypeVar
from zlib import crc32

from msgspec import Struct, field

from sitelore.model.audit import PageAudit
from sitelore.model.clues import Clues
from sitelore.model.document import Block, Declared, Document, Link
from sitelore.model.industry import TradeClues
from sitelore.model.keywords import PageTerms
from sitelore.model.owner import OwnerClues

T = TypeVar("T")


def both_ends(items: list[T], limit: int) -> list[T]:
    """At most `limit` of a page's items. Its header and footer, where the owner speaks, are kept."""
    return items if len(items) <= limit else items[: limit // 2] + items[-(limit // 2) :]


def source_hash(url: str, origin: str) -> int:
    return crc32(f"{url} {origin}".encode()) >> 16


class Depth(IntEnum):
    """How fully a page was read."""

    LISTED = 0  # not at all
    TEXT = 1  # only its title and text, for search
    LOCATION = 2
    WHOLE = 3


class Rank(NamedTuple):
    """Which of a page's captures of one moment wins: the one that was read most fully, else any."""

    depth: int
    extractor: int
    files_read: int
    is_given: int  # 0 if a scan listed it, so that it counts only when the rule of choice picks it
    digest: int
    source: int

    def packed(self) -> int:
        return sum(min(value, mask) << shift for value, (shift, mask) in zip(self, _RANK_BITS, strict=True))

    @classmethod
    def of(cls, packed: int) -> "Rank":
        return cls(*(packed >> shift & mask for shift, mask in _RANK_BITS))


_RANK_BITS = ((61, 3), (53, 0xFF), (49, 0xF), (48, 1), (16, 0xFFFFFFFF), (0, 0xFFFF))


class PageFacts(Struct, kw_only=True, omit_defaults=True):
    site: str
    url: str
    key: str  # names the page within its site, however its URL is spelt; "" for the home page
    captured: int
    origin: str
    extractor: int  # the version of the code that read it
    digest: int  # of the page's bytes: settles which of two captures of one moment wins
    location_only: bool = False  # read without its terms and text
    contact: int = 0  # how much it tells of its owner's whereabouts
    language: str = ""
    length: int = 0  # of the text that it shows without scripts
    has_scripts: bool = False
    declared: Declared = field(default_factory=Declared)
    links: list[Link] = []
    blocks: list[Block] = []
    clues: Clues = field(default_factory=Clues)
    terms: PageTerms = field(default_factory=PageTerms)
    audit: PageAudit = field(default_factory=PageAudit)
    owner: OwnerClues = field(default_factory=OwnerClues)
    trade: TradeClues = field(default_factory=TradeClues)
    content: int = 0  # a hash of what it says: the same for bytes that differ only in a token or a nonce
    wanted_files: list[str] = []  # see pipeline/script_files.py
    files_read: int = 0
    text_only: bool = False  # it came without its markup, so there is nothing to audit

    @property
    def rank(self) -> Rank:
        depth = Depth.LOCATION if self.location_only else Depth.WHOLE
        return Rank(
            depth, self.extractor, self.files_read, 1, self.digest, source_hash(self.url, self.origin)
        )

    @property
    def recency(self) -> tuple[int, int]:
        """Orders the captures of one page: the greatest wins, in whatever order they come."""
        return max(self.captured, 0), self.rank.packed()


class Reading(Struct):
    """A page that has been read."""

    facts: PageFacts
    text: str  # kept for search; no verdict needs it

    def as_document(self) -> Document:
        """Its text and tags. The links and the maps are not kept."""
        facts, lines = self.facts, self.text.split("\n")
        return Document(facts.url, facts.language, facts.declared, lines, facts.blocks, self.text, [], [], [])


class SiteFacts(Struct, kw_only=True):
    site: str
    pages: list[PageFacts] = []  # those that merge kept
    page_count: int = 0  # of all its pages
    aliases: list[str] = []
