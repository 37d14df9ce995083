"""What is kept of a page: plain data, from which its site is judged without the text."""

from enum import IntEnum, IntFlag
from struct import pack
from typing import Literal, TypeVar
from zlib import crc32

from msgspec import Struct, field

from sitelore.model.address import Address
from sitelore.model.audit import PageAudit
from sitelore.model.document import Block, Declared, Link
from sitelore.model.keywords import PageTerms
from sitelore.model.place import Form

CodeKind = Literal["phone", "email", "inn", "kpp", "ogrn"]
Spot = Literal["title", "description", "label", "prose", "list", "landmark"]
T = TypeVar("T")


def both_ends(items: list[T], limit: int) -> list[T]:
    """At most `limit` of a page's items. Its header and footer, where the owner speaks, are kept."""
    return items if len(items) <= limit else items[: limit // 2] + items[-(limit // 2) :]


class Cue(IntFlag):
    """What the words around a clue say of it. The phrases are in lists/*/location/cues.txt."""

    OFFICE = 1
    HEAD_OFFICE = 2
    LEGAL = 4
    BRANCH = 8
    FORMER = 16
    THIRD_PARTY = 32  # a bank, a host, a regulator, the studio that made the site
    LISTING = 64  # dealers, projects, events
    SERVED = 128
    PICKER = 256  # "Your city: Moscow"
    SEAT = 512  # "based in"
    PROVIDER = 1024  # names a third party, but only in small print: "Google", "Design"


class Usage(IntEnum):
    """How surely a name stands for a place."""

    DOUBTFUL = 0  # it is also an everyday word or a person's name
    BARE = 1
    LOCATIVE = 2  # "в Рязани", "in Leeds"
    POSTAL = 3  # as on an envelope: "г. Пермь", "Austin, TX", "75001 Paris"


class AddressClue(Struct, frozen=True, array_like=True):
    address: Address
    quote: str
    block: int  # an index into the page's blocks
    cues: int = 0  # Cue flags
    in_prose: bool = False
    beside_contact: bool = False  # a phone or an e-mail stands near
    label: str = ""  # the organisation named just above it
    cities_above: tuple[int, ...] = ()  # the namesakes of a city that heads it: a tab's label, a heading


class NameClue(Struct, frozen=True, array_like=True):
    """A place named outside any address."""

    places: tuple[int, ...]  # namesakes
    form: Form
    spot: Spot
    quote: str
    block: int  # -1 in a title or a description
    cues: int = 0
    usage: Usage = Usage.BARE


class CodeClue(Struct, frozen=True, array_like=True):
    kind: CodeKind
    value: str
    quote: str
    block: int  # -1 for one that only a link or markup holds
    cues: int = 0
    region: str | None = None  # of the tax office that issued a number


class Clues(Struct, omit_defaults=True):
    addresses: list[AddressClue] = []
    names: list[NameClue] = []
    codes: list[CodeClue] = []
    map_points: list[tuple[float, float]] = []
    organisations: list[tuple[str, int]] = []  # a name with its legal form, and its block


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
    length: int = 0  # of its text
    has_scripts: bool = False
    declared: Declared = field(default_factory=Declared)
    links: list[Link] = []
    blocks: list[Block] = []
    clues: Clues = field(default_factory=Clues)
    terms: PageTerms = field(default_factory=PageTerms)
    audit: PageAudit = field(default_factory=PageAudit)

    @property
    def recency(self) -> bytes:
        """Orders the captures of one page: the greatest wins, in whatever order they come."""
        numbers = pack(">Q?HI", max(self.captured, 0), not self.location_only, self.extractor, self.digest)
        return numbers + crc32(f"{self.url} {self.origin}".encode()).to_bytes(4)


class Reading(Struct):
    """A page that has been read."""

    facts: PageFacts
    text: str  # kept for search; no verdict needs it


class SiteFacts(Struct, kw_only=True):
    site: str
    pages: list[PageFacts] = []  # those that merge kept
    page_count: int = 0  # of all its pages
    aliases: list[str] = []
