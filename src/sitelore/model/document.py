"""A parsed page."""

from enum import IntEnum

from msgspec import Struct, field

EMPTY_PAGE = 200  # characters of text: a page that shows fewer says next to nothing
RENDERED = "data-sitelore-rendered"  # on the root of a page whose scripts have already run
ROBOTS_HEADER = "x-robots-tag"
ROBOTS = ("robots", "googlebot", "bingbot", "yandex", ROBOTS_HEADER)  # the tags that instruct search engines


class Zone(IntEnum):
    MAIN = 0
    HEADER = 1
    MENU = 2
    ASIDE = 3
    FOOTER = 4


class Block(Struct, frozen=True, array_like=True, gc=False):
    """One line of a page as a browser lays it out, without its text."""

    hash: int  # equal for equal text, on any page and in any process
    zone: Zone = Zone.MAIN
    heading: int = 0  # 1 to 6 for a heading
    hidden: bool = False  # kept from every reader; tabs, menus and screen-reader text are not
    is_link: bool = False  # all of it
    source: str = ""  # of a line that only a script holds: the name of the embedded data, or the file's URL


class Link(Struct, frozen=True, array_like=True, gc=False):
    url: str  # absolute, without a fragment
    text: str
    forwards: bool = False  # a frame or a meta refresh: the browser goes there by itself


class Entity(Struct, frozen=True, omit_defaults=True):
    """Someone or something that a page's schema.org or hCard markup describes."""

    syntax: str  # json-ld, microdata or hcard
    type: str = ""
    is_owner: bool = True  # False for an event's venue, a review's subject, an item of a list
    name: str = ""
    url: str = ""
    street: str = ""
    locality: str = ""
    region: str = ""
    postcode: str = ""
    country: str = ""
    phone: str = ""
    point: tuple[float, float] | None = None  # latitude, longitude
    area_served: tuple[str, ...] = ()
    legal_name: str = ""
    same_as: tuple[str, ...] = ()  # its profiles on other sites
    tax_ids: tuple[str, ...] = ()


class Declared(Struct, frozen=True, omit_defaults=True):
    """What a page says about itself in its tags."""

    title: str = ""
    description: str = ""
    keywords: tuple[str, ...] = ()
    language: str = ""
    canonical: str = ""
    site_name: str = ""
    geo_placename: str = ""
    geo_region: str = ""
    geo_point: tuple[float, float] | None = None  # latitude, longitude
    entities: tuple[Entity, ...] = ()


class RawTags(Struct):
    """A page's declarations as it writes them, for the audit. They are not stored."""

    meta: dict[str, str] = {}  # the content by the lower-case name
    links: list[tuple[str, str]] = []  # the hreflang ("" for a canonical) and the absolute URL
    json_ld: list[str] = []
    anchors: list[tuple[str, str]] = []  # href and text, both still escaped


class Scripted(Struct):
    """What only a page's scripts hold."""

    lines: dict[str, Block] = {}
    links: list[str] = []  # as they are written
    wanted_files: list[str] = []


class Document(Struct):
    url: str
    language: str  # ISO 639-1, as detected; "" when there is too little text
    declared: Declared
    lines: list[str]  # the text of each block
    blocks: list[Block]
    text: str  # the lines joined by "\n"
    links: list[Link]  # to the same site
    outside: list[str]  # every other href and frame source: tel:, mailto:, maps, other sites
    map_points: list[tuple[float, float]]  # latitude and longitude, from map links, embeds and scripts
    has_scripts: bool = False
    raw: RawTags = field(default_factory=RawTags)
    logos: list[str] = []  # the text of a home page's logos
    credits: list[str] = []  # whom its author, publisher and copyright tags name
    scripted: int = 0  # how many characters at the end of the text come from scripts
    wanted_files: list[str] = []  # the script and JSON files that may hold the text of an empty page
