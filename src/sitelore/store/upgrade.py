"""Turns the pages of format 1, which a cluster's older files hold too, into dated captures."""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection

from msgspec.structs import replace

from sitelore.document.urls import page_key, site_key
from sitelore.model.facts import Reading
from sitelore.pipeline.reading import content_hash
from sitelore.sources.origins import is_in_an_archive
from sitelore.store import pages, profiles, visits
from sitelore.store.rows import Home, Row, pack, unpack_facts, unpack_text


def convert_pages(connection: Connection) -> None:
    for (site,) in connection.execute("SELECT DISTINCT site FROM old_pages").fetchall():
        was_fetched = connection.execute("SELECT 1 FROM fetches WHERE site = ?", [site]).fetchone()
        old = connection.execute("SELECT facts, text FROM old_pages WHERE site = ?", [site]).fetchall()
        connection.execute("DELETE FROM old_pages WHERE site = ?", [site])  # so that its room is used again
        names = set()
        for row in upgraded(old, was_fetched=bool(was_fetched)):
            pages.add(connection, row)
            names.add(row.site)
        if site not in names:
            _rename(connection, site, min(names))
        profiles.mark(connection, {site, *names})
    for site, target, captured in connection.execute("SELECT * FROM old_redirects").fetchall():
        profiles.mark(connection, pages.add(connection, Home(site, captured, target)))
    connection.execute("DROP TABLE old_pages")
    connection.execute("DROP TABLE old_redirects")
    for site in visits.forget_misnamed(connection):
        profiles.forget(connection, site)
        connection.execute("DELETE FROM stale WHERE site = ?", [site])


def upgraded(old: Iterable[tuple[bytes, bytes]], *, was_fetched: bool = False) -> Iterator[Row]:
    """From the facts and texts of one site. Their keys are made anew, since more URLs are told apart now."""
    readings = [Reading(unpack_facts(facts), unpack_text(text) if text else "") for facts, text in old]
    saved = max((each.facts.captured for each in readings if _is_saved(each.facts.origin)), default=0)
    for reading in readings:
        facts, text = reading.facts, reading.text
        facts = replace(facts, content=content_hash(facts.declared.title, text) if text else facts.digest)
        if not facts.url.startswith("file:"):
            facts = replace(facts, site=site_key(facts.url), key=facts.key and page_key(facts.url))
        elif facts.site == facts.origin:  # a lone file, which is its site's home page
            facts = replace(facts, key="")
        if _is_saved(facts.origin):
            facts = replace(facts, captured=saved)
        if was_fetched and not (facts.origin or facts.key):
            yield Home(facts.site, facts.captured, opens_look=True)
        yield pack(Reading(facts, text))


def _is_saved(origin: str) -> bool:
    return (origin.startswith("/") or origin[1:3] == ":\\") and not is_in_an_archive(origin)


def _rename(connection: Connection, old: str, new: str) -> None:
    """A site that was on another port all along keeps its correction and its fetch."""
    for table in ("corrections", "fetches", "outcomes"):
        connection.execute(f"UPDATE OR IGNORE {table} SET site = ? WHERE site = ?", [new, old])
    connection.execute("UPDATE old_redirects SET target = ? WHERE target = ?", [new, old])
