"""What is kept of a page: plain data, from which its site is judged without the text."""

from enum import IntFlag
from typing import Literal

from msgspec import Struct, field

from sitelore.model.address import Address
from sitelore.model.document import Block, Declared, Link
from sitelore.model.keywords import PageTerms
from sitelore.model.place import Form


class Cue(IntFlag):
    """What the words around a clue say of it. Each has a word list of its name."""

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
    spot: Literal["title", "description", "heading", "frame", "contact", "landmark", "text", "list"]
    quote: str
    count: int = 1
    cues: int = 0
    is_common_word: bool = False


class CodeClue(Struct, frozen=True, array_like=True):
    kind: Literal["phone", "email", "inn", "kpp", "ogrn"]
    value: str
    quote: str
    block: int  # -1 for one that only a link or markup holds
    cues: int = 0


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
    contact: int = 0  # how much it tells of its owner's whereabouts
    language: str = ""
    length: int = 0  # of its text
    has_scripts: bool = False
    declared: Declared = field(default_factory=Declared)
    links: list[Link] = []
    blocks: list[Block] = []
    clues: Clues = field(default_factory=Clues)
    terms: PageTerms = field(default_factory=PageTerms)


class SiteFacts(Struct, kw_only=True):
    site: str
    pages: list[PageFacts] = []  # those that merge kept
    page_count: int = 0  # of all its pages
    aliases: list[str] = []
