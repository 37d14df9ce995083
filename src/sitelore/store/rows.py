"""Records as they are stored. Workers make them, so that the one writer only inserts."""

from hashlib import blake2b

import msgspec
import zstandard
from msgspec import Struct
from msgspec.structs import replace

from sitelore.document.urls import page_key, site_key, tidy_url
from sitelore.model.facts import Depth, PageFacts, Rank, Reading, source_hash
from sitelore.model.page import Gone, Listed, Redirect, Revisit
from sitelore.pipeline.choosing import lasting_links
from sitelore.pipeline.reading import keys_of

_FACTS = msgspec.msgpack.Decoder(PageFacts)


class PageRow(Struct, array_like=True, tag=True, gc=False):
    """One capture of a page."""

    site: str
    key: str
    captured: int
    rank: int
    origin: str
    fingerprint: int
    content: int
    url: int
    contact: int
    facts: bytes  # of a page that is only listed, its URL
    text: bytes = b""  # empty if it was not kept


class Absence(Struct, array_like=True, tag=True, gc=False):
    site: str
    key: str
    captured: int
    url: int
    is_dead: int = 0  # 1 if it answered 404 or 410


class Unchanged(Struct, array_like=True, tag=True, gc=False):
    site: str
    key: str
    captured: int


class Home(Struct, array_like=True, tag=True, gc=False):
    """What came of asking for a site's home page."""

    site: str
    captured: int
    target: str = ""  # the other site that it led to
    opens_look: bool = False


class ScriptRow(Struct, array_like=True, tag=True, gc=False):
    site: str
    key: str
    captured: int
    origin: str


class Body(Struct, array_like=True, tag=True, gc=False):
    """The bytes of a page or a script whose input cannot be entered again."""

    site: str
    name: str
    packed: bytes


Row = PageRow | Absence | Unchanged | Home  # for a store
Note = ScriptRow | Body  # for one scan only


def row_of(record: Reading | Redirect | Gone | Revisit) -> Row:
    if isinstance(record, Reading):
        return pack(record)
    site, key = site_key(record.url), page_key(record.url)
    if isinstance(record, Revisit):
        return Unchanged(site, key, record.captured)
    if isinstance(record, Redirect) and not key and site_key(record.target) != site:
        return Home(site, record.captured, site_key(record.target))
    is_dead = isinstance(record, Gone) and record.is_dead
    return Absence(site, key, record.captured, short_hash(tidy_url(record.url).encode()), int(is_dead))


def pack(reading: Reading, *, with_text: bool = True, **of_rank: int) -> PageRow:
    """What changes with every crawl is kept beside the facts, so that a page that did not is kept once."""
    facts = reading.facts
    lasting = msgspec.msgpack.encode(
        replace(facts, captured=0, origin="", digest=0, links=lasting_links(facts))
    )
    return PageRow(
        facts.site,
        facts.key,
        max(facts.captured, 0),
        facts.rank._replace(**of_rank).packed(),
        facts.origin,
        fingerprint=short_hash(lasting),
        content=facts.content,
        url=short_hash(facts.url.encode()),
        contact=facts.contact,
        facts=zstandard.compress(lasting, 1),
        text=zstandard.compress(reading.text.encode(), 1) if with_text and not facts.location_only else b"",
    )


def list_row(page: Listed) -> PageRow:
    name = short_hash(url := tidy_url(page.url).encode())
    rank = Rank(Depth.LISTED, 0, 0, 0, page.digest, source_hash(page.url, page.origin)).packed()
    return PageRow(*keys_of(page), max(page.captured, 0), rank, page.origin, name, 0, name, 0, url)


def unpack_facts(blob: bytes) -> PageFacts:
    return _FACTS.decode(zstandard.decompress(blob))


def unpack_text(blob: bytes) -> str:
    return zstandard.decompress(blob).decode()


def short_hash(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=6).digest(), signed=True)
