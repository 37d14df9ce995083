"""The pages and redirects of the store."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
import zstandard

from sitelore.document.urls import page_key, site_key
from sitelore.model.facts import PageFacts, Reading, SiteFacts
from sitelore.model.page import Redirect
from sitelore.pipeline.merging import choose

_FACTS = msgspec.msgpack.Decoder(PageFacts)


class PageRow(NamedTuple):
    """A reading as it is stored. Workers make these, so that the one writer only inserts."""

    site: str
    key: str
    contact: int
    recency: bytes
    facts: bytes
    text: bytes


class _Stamp(NamedTuple):
    id: int
    key: str
    contact: int
    recency: bytes


def pack(reading: Reading) -> PageRow:
    facts = reading.facts
    blobs = (zstandard.compress(data, 1) for data in (msgspec.msgpack.encode(facts), reading.text.encode()))
    return PageRow(facts.site, facts.key, facts.contact, facts.recency, *blobs)


def unpack_facts(blob: bytes) -> PageFacts:
    return _FACTS.decode(zstandard.decompress(blob))


def unpack_text(blob: bytes) -> str:
    return zstandard.decompress(blob).decode()


def add_page(connection: Connection, row: PageRow) -> bool:
    """Store the page unless this capture or a newer one is there. Tells whether it was stored."""
    return bool(
        connection.execute(
            """REPLACE INTO pages (site, key, contact, recency, facts, text)
            SELECT :site, :key, :contact, :recency, :facts, :text
            WHERE NOT EXISTS (
                SELECT 1 FROM pages WHERE site = :site AND key = :key AND recency >= :recency
            )""",
            row._asdict(),
        ).rowcount
    )


def add_redirect(connection: Connection, redirect: Redirect) -> list[str]:
    """Note a home page that leads to another site. Returns the sites whose aliases changed."""
    site, target = site_key(redirect.url), site_key(redirect.target)
    if page_key(redirect.url) or site == target:
        return []
    known = connection.execute("SELECT captured, target FROM redirects WHERE site = ?", [site]).fetchone()
    if known and known >= (redirect.captured, target):
        return []
    connection.execute("REPLACE INTO redirects VALUES (?, ?, ?)", [site, target, redirect.captured])
    return [target, known[1]] if known else [target]


def redirect_target(connection: Connection, site: str) -> str | None:
    row = connection.execute("SELECT target FROM redirects WHERE site = ?", [site]).fetchone()
    return row[0] if row else None


def load_facts(connection: Connection, site: str) -> SiteFacts:
    """What `merge` keeps of the site's pages."""
    stamps = connection.execute("SELECT id, key, contact, recency FROM pages WHERE site = ?", [site])
    pages = [
        unpack_facts(connection.execute("SELECT facts FROM pages WHERE id = ?", [stamp.id]).fetchone()[0])
        for stamp in choose(starmap(_Stamp, stamps))
    ]
    (count,) = connection.execute("SELECT count(*) FROM pages WHERE site = ?", [site]).fetchone()
    aliases = connection.execute("SELECT site FROM redirects WHERE target = ? ORDER BY site", [site])
    return SiteFacts(site=site, pages=pages, page_count=count, aliases=[alias for (alias,) in aliases])


def readings(connection: Connection, sites: Iterable[str]) -> Iterator[Reading]:
    """Every stored page of the sites."""
    for site in sites:
        for facts, text in connection.execute(
            "SELECT facts, text FROM pages WHERE site = ? ORDER BY key", [site]
        ):
            yield Reading(unpack_facts(facts), unpack_text(text))


def forget(connection: Connection, site: str) -> None:
    connection.execute("DELETE FROM pages WHERE site = ?", [site])
    connection.execute("DELETE FROM redirects WHERE ? IN (site, target)", [site])
