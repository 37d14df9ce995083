"""What one page tells of places."""

from enum import IntEnum, IntFlag
from typing import Literal

from msgspec import Struct

from sitelore.model.address import Address
from sitelore.model.place import Form

Spot = Literal["title", "description", "label", "prose", "list", "landmark"]


class Cue(IntFlag):
    """What the words around a clue say of it. The phrases are in packs/languages/*/location/cues.txt."""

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
    sample_signs: float = 0  # that a site template came with it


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
    kind: str  # "phone", "email" or a company number's scheme, such as "ru.inn" (stored by 0.1.0 as "inn")
    value: str
    quote: str
    block: int  # -1 for one that only a link or markup holds
    cues: int = 0
    region: str | None = None  # of the tax office that issued a number
    also_in: tuple[int, ...] = ()  # the other blocks that repeat it
    is_fax: bool = False
    is_valid: bool = True  # False for a company number whose check digits fail


class Clues(Struct, omit_defaults=True):
    addresses: list[AddressClue] = []
    names: list[NameClue] = []
    codes: list[CodeClue] = []
    map_points: list[tuple[float, float]] = []
    organisations: list[tuple[str, int]] = []  # a name with its legal form, and its block
    notice: str = ""  # the words of a page that has few and no address, as one that stands in for a site
