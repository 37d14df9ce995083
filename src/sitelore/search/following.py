"""Brings an index folder up to date with a store."""

import json
from collections.abc import Callable
from pathlib import Path

import tantivy

from sitelore.search.schema import SCHEMA, VERSION, SiteFields, term
from sitelore.store.feed import Feed, Position, clear_index

Progress = Callable[[int, int], None]  # the sites done, of how many
_WRITER_BYTES = 100_000_000


def index_position(searcher: tantivy.Searcher) -> Position | None:
    """Where an index is in its store's journal, as a document of its own says. None if it is of no use."""
    found = searcher.terms_with_prefix("position", "", filter_query=term("stamp", 0))
    *position, version = json.loads(found[0][0]) if found else [None]
    return Position(*position) if version == VERSION else None


def pages_behind(feed: Feed, reached: Position | None) -> float:
    """At most so many pages have to be read."""
    return feed.pages_since(reached.entry if reached and feed.has_passed(reached) else 0)


def open_folder(folder: Path) -> tantivy.Index:
    """Makes an index where there is none. Raises ValueError for one of another schema."""
    index = tantivy.Index(SCHEMA, str(folder))
    index.config_reader("manual")
    return index


def catch_up(folder: Path, feed: Feed, on_progress: Progress) -> tantivy.Searcher:
    """Index what has changed, all or nothing. The caller holds the folder's lock."""
    with feed.held_still():  # a scan may be writing
        index, goal = open_folder(folder), feed.position()
        reached = index_position(index.searcher())
        if index.searcher().num_docs and not (reached and feed.has_passed(reached)):
            clear_index(folder)
            return catch_up(folder, feed, on_progress)
        if reached != goal:
            # Not in a `with`, whose commit keeps quiet about a disk that is full.
            writer = index.writer(_WRITER_BYTES, 1)
            try:
                _write_changes(writer, index.searcher(), feed, reached, on_progress)
                writer.commit()
            except BaseException:
                writer.rollback()
                raise
            finally:
                writer.wait_merging_threads()
            index.reload()
        return index.searcher()


def _write_changes(
    writer: tantivy.IndexWriter,
    searcher: tantivy.Searcher,
    feed: Feed,
    reached: Position | None,
    on_progress: Progress,
) -> None:
    changed = feed.changed_since(reached.entry if reached else 0)
    for done, site in enumerate(changed, 1):
        _write_site(writer, searcher, feed, site)
        on_progress(done, len(changed))
    writer.delete_documents_by_term("stamp", 0)
    position = json.dumps([*feed.position(), VERSION])
    writer.add_document(tantivy.Document.from_dict({"stamp": 0, "position": position}, SCHEMA))


def _write_site(writer: tantivy.IndexWriter, searcher: tantivy.Searcher, feed: Feed, site: str) -> None:
    """Only the pages whose documents would differ are read."""
    if not (profile := feed.profile(site)):
        writer.delete_documents_by_term("site", site)
        return
    fields = SiteFields(profile)
    wanted = {fields.stamp(*page): page for page in feed.texts(site)}
    for stamp in _stamps(searcher, site):
        if not wanted.pop(stamp, None):
            writer.delete_documents_by_term("stamp", stamp)
    for stamp, page in wanted.items():
        if reading := feed.reading(site, page.key):
            writer.add_document(fields.document(reading, stamp, page.is_earlier))


def _stamps(searcher: tantivy.Searcher, site: str) -> list[int]:
    if not (at_most := searcher.doc_freq("site", site)):
        return []
    hits = searcher.search(term("site", site), at_most, count=False).hits
    return [int(stamp or 0) for stamp in searcher.fast_field_values("stamp", [page for _, page in hits])]
