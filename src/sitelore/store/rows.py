"""Records as they are stored. Workers make them, so that the one writer only inserts."""

from hashlib import blake2b

import msgspec
import zstandard
from msgspec import Struct
from msgspec.structs import replace

from sitelore.document.urls import page_key, site_key
from sitelore.model.facts import PageFacts, Reading
from sitelore.model.page import Gone, Redirect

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
    depth: int
    contact: int
    facts: bytes
    text: bytes = b""  # empty if it was not kept


class Absence(Struct, array_like=True, tag=True, gc=False):
    site: str
    key: str
    captured: int
    url: int


class Home(Struct, array_like=True, tag=True, gc=False):
    """What came of asking for a site's home page."""

    site: str
    captured: int
    target: str = ""  # the other site that it led to
    opens_look: bool = False


Row = PageRow | Absence | Home


def row_of(record: Reading | Redirect | Gone) -> Row:
    if isinstance(record, Reading):
        return pack(record)
    site, key = site_key(record.url), page_key(record.url)
    if isinstance(record, Redirect) and not key and site_key(record.target) != site:
        return Home(site, record.captured, site_key(record.target))
    return Absence(site, key, record.captured, short_hash(record.url.encode()))


def pack(reading: Reading) -> PageRow:
    """What changes with every crawl is kept beside the facts, so that a page that did not is kept once."""
    facts = reading.facts
    lasting = msgspec.msgpack.encode(replace(facts, captured=0, origin="", digest=0))
    return PageRow(
        facts.site,
        facts.key,
        *facts.recency,
        facts.origin,
        fingerprint=short_hash(lasting),
        content=facts.content,
        url=short_hash(facts.url.encode()),
        depth=int(not facts.location_only),
        contact=facts.contact,
        facts=zstandard.compress(lasting, 1),
        text=b"" if facts.location_only else zstandard.compress(reading.text.encode(), 1),
    )


def unpack_facts(blob: bytes) -> PageFacts:
    return _FACTS.decode(zstandard.decompress(blob))


def unpack_text(blob: bytes) -> str:
    return zstandard.decompress(blob).decode()


def digest_in(rank: int) -> int:
    return rank >> 16 & 0xFFFFFFFF


def short_hash(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=6).digest(), signed=True)
