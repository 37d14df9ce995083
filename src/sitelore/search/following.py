"""Brings an index folder up to date with a store."""

import json
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import tantivy

from sitelore.search.schema import SCHEMA, VERSION, SiteFields, term
from sitelore.store import database, pages, profiles

Progress = Callable[[int, int], None]  # the sites done, of how many
LOCK = "sitelore.lock"
_WRITER_BYTES = 100_000_000


class Position(NamedTuple):
    """A moment in a store's history. An index keeps the one it has reached in a document of its own."""

    profile: int
    token: int
    forgetting: int
    version: int


def store_position(connection: Connection) -> Position:
    query = "SELECT *, (SELECT token FROM history WHERE profile = 0), ? FROM history ORDER BY 1 DESC LIMIT 1"
    return Position(*connection.execute(query, [VERSION]).fetchone())


def index_position(searcher: tantivy.Searcher) -> Position | None:
    found = searcher.terms_with_prefix("position", "", filter_query=term("stamp", 0))
    return Position(*json.loads(found[0][0])) if found else None


def pages_behind(connection: Connection, reached: Position | None) -> float:
    """At most so many pages have to be read."""
    since = reached.profile if reached and _has_passed(connection, reached) else 0
    return float(connection.execute("SELECT total(pages) FROM profiles WHERE id > ?", [since]).fetchone()[0])


def open_folder(folder: Path) -> tantivy.Index:
    """Makes an index where there is none. Raises ValueError for one of another schema."""
    index = tantivy.Index(SCHEMA, str(folder))
    index.config_reader("manual")
    return index


def clear(folder: Path) -> None:
    for file in folder.iterdir():
        if file.name != LOCK:
            file.unlink()


def catch_up(folder: Path, connection: Connection, on_progress: Progress) -> tantivy.Searcher:
    """Index what has changed, all or nothing. The caller holds the folder's lock."""
    with database.snapshot(connection):  # a scan may be writing
        index, goal = open_folder(folder), store_position(connection)
        reached = index_position(index.searcher())
        if reached and not _has_passed(connection, reached):
            clear(folder)
            return catch_up(folder, connection, on_progress)
        if reached != goal:
            with index.writer(_WRITER_BYTES, 1) as writer:
                try:
                    _write_changes(writer, index.searcher(), connection, reached, goal, on_progress)
                except BaseException:
                    writer.rollback()
                    raise
            index.reload()
        return index.searcher()


def _has_passed(connection: Connection, position: Position) -> bool:
    known = connection.execute("SELECT 1 FROM history WHERE profile = ? AND token = ?", position[:2])
    return position.version == VERSION and bool(known.fetchone())


def _write_changes(
    writer: tantivy.IndexWriter,
    searcher: tantivy.Searcher,
    connection: Connection,
    reached: Position | None,
    goal: Position,
    on_progress: Progress,
) -> None:
    if reached and reached.forgetting != goal.forgetting:
        kept = {site for (site,) in connection.execute("SELECT site FROM profiles")}
        for site, _ in searcher.terms_with_prefix("site", ""):
            if site not in kept:
                writer.delete_documents_by_term("site", site)
    since = reached.profile if reached else 0
    changed = connection.execute("SELECT site FROM profiles WHERE id > ?", [since]).fetchall()
    for done, (site,) in enumerate(changed, 1):
        _write_site(writer, searcher, connection, site)
        on_progress(done, len(changed))
    writer.delete_documents_by_term("stamp", 0)
    writer.add_document(tantivy.Document.from_dict({"stamp": 0, "position": json.dumps(goal)}, SCHEMA))


def _write_site(
    writer: tantivy.IndexWriter, searcher: tantivy.Searcher, connection: Connection, site: str
) -> None:
    """Only the pages whose documents would differ are read."""
    profile = profiles.load(connection, site)
    assert profile
    fields = SiteFields(profile)
    rows = connection.execute("SELECT id, key, recency FROM pages WHERE site = ?", [site])
    wanted = {fields.stamp(key, recency): page for page, key, recency in rows}
    for stamp in _stamps(searcher, site):
        if not wanted.pop(stamp, None):
            writer.delete_documents_by_term("stamp", stamp)
    for stamp, page in wanted.items():
        packed, text = connection.execute("SELECT facts, text FROM pages WHERE id = ?", [page]).fetchone()
        facts = pages.unpack_facts(packed)
        if not facts.location_only:
            writer.add_document(fields.document(facts, pages.unpack_text(text), stamp))


def _stamps(searcher: tantivy.Searcher, site: str) -> list[int]:
    if not (at_most := searcher.doc_freq("site", site)):
        return []
    hits = searcher.search(term("site", site), at_most, count=False).hits
    return [int(stamp or 0) for stamp in searcher.fast_field_values("stamp", [page for _, page in hits])]
