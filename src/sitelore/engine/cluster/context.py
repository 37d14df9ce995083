"""What a site's verdict needs besides its pages: the hosts that redirect to it, their visits and its own.

These cross partitions, and they are small. The coordinator settles them and files each under the
site that needs it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from sqlite3 import Connection

import pyarrow as pa
from msgspec import Struct, msgpack

from sitelore.engine.cluster.folder import CONTEXT, Folder, name_for
from sitelore.engine.cluster.slots import Span, read_rows, slot_of, write_rows
from sitelore.model.page import Redirect
from sitelore.model.visits import Rule, Shares, VisitFile
from sitelore.store import Store, database, pages, visits


class SiteVisits(Struct):
    site: str
    rule: Rule
    days: list[tuple[str, str, bytes]]  # as the store has them: the day, the source, the places


_ENTRY = msgpack.Decoder(tuple[Redirect | None, SiteVisits | None])


def redirects_of(store: Store) -> Iterator[Redirect]:
    # A site's key is its host less one "www.", so this gives the same keys again.
    for site, target, captured in store.connection.execute("SELECT * FROM redirects"):
        yield Redirect(f"http://www.{site}", f"http://www.{target}", captured)


def write_context(scratch: Store, source: Store | None, folder: Folder) -> tuple[str, Shares]:
    """From the redirects in `scratch` and the visits in `source`. Returns the file and the baseline."""
    connection, baseline = scratch.connection, {}
    connection.execute("CREATE TABLE entries (slot INTEGER, entry BLOB)")
    with scratch.transaction():
        connection.executemany("INSERT INTO entries VALUES (?, ?)", _redirect_entries(scratch))
        if source:
            with database.snapshot(source.connection):  # visits may be coming in
                connection.executemany("INSERT INTO entries VALUES (?, ?)", _visit_entries(scratch, source))
                baseline = dict(source.connection.execute("SELECT * FROM visit_baseline ORDER BY 1"))
    query, digest = "SELECT * FROM entries ORDER BY 1, 2", sha256()
    for _, entry in connection.execute(query):
        digest.update(entry)
    file = f"{CONTEXT}/{name_for(digest.digest())}.parquet"
    write_rows(folder, file, [("entry", pa.binary())], connection.execute(query))
    return file, baseline


def add_context(store: Store, folder: Folder, file: str, span: Span) -> None:
    for rows in read_rows(folder, file, span, ["entry"]):
        with store.transaction():
            for redirect, visited in (_ENTRY.decode(entry) for (entry,) in rows):
                if redirect:
                    store.add([redirect])
                if visited:
                    _add_visits(store, visited)


def set_baseline(store: Store, baseline: Shares) -> None:
    """It was measured on all sites, of which a partition has only some."""
    store.connection.executemany("INSERT INTO visit_baseline VALUES (?, ?)", baseline.items())


def _redirect_entries(scratch: Store) -> Iterable[tuple[int, bytes]]:
    for redirect in redirects_of(scratch):
        yield slot_of(redirect.target.removeprefix("http://www.")), msgpack.encode((redirect, None))


def _visit_entries(scratch: Store, source: Store) -> Iterable[tuple[int, bytes]]:
    for visited in _stored_visits(source.connection):
        entry = msgpack.encode((None, visited))
        for site in filter(None, (visited.site, pages.redirect_target(scratch.connection, visited.site))):
            yield slot_of(site), entry


def _stored_visits(connection: Connection) -> Iterator[SiteVisits]:
    rules = "SELECT site, visit_rules.rule FROM visit_sites JOIN visit_rules ON id = visit_sites.rule"
    days = "SELECT day, source, places FROM visit_days WHERE site = ? ORDER BY day, source"
    for site, rule in connection.execute(rules):
        yield SiteVisits(site, msgpack.decode(rule, type=Rule), connection.execute(days, [site]).fetchall())


def _add_visits(store: Store, visited: SiteVisits) -> None:
    files: defaultdict[str, VisitFile] = defaultdict(VisitFile)
    for day, source, places in visited.days:
        file = files[source]
        file.told_apart_by = "id" if source == "id" else "address"
        (file.counts if source == "counts" else file.sketches)[visited.site, day] = msgpack.decode(places)
    for file in files.values():
        visits.add(store.connection, file, visited.rule)
    store.mark_visited([visited.site])
