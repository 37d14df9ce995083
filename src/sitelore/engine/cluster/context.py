"""What a site's verdict needs besides its pages: the hosts that redirect to it, their visits and its own.

These cross partitions, and they are small. The coordinator settles them and files each under the
site that needs it.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import nullcontext
from hashlib import sha256
from itertools import chain

import pyarrow as pa
from msgspec import msgpack

from sitelore.engine.cluster.folder import CONTEXT, Folder, name_for
from sitelore.engine.cluster.slots import Span, read_rows, slot_of, write_rows
from sitelore.model.page import Redirect
from sitelore.model.visits import Shares, VisitFile
from sitelore.store import Store
from sitelore.store.bulk import SiteVisits
from sitelore.store.worksheet import new_worksheet

_ENTRY = msgpack.Decoder(tuple[Redirect | None, SiteVisits | None])


def write_context(scratch: Store, source: Store | None, folder: Folder) -> tuple[str, Shares]:
    """From the redirects in `scratch` and the visits in `source`. Returns the file and the baseline."""
    with new_worksheet() as sheet:
        with source.feed.held_still() if source else nullcontext():  # visits may be coming in
            entries = chain(_redirect_entries(scratch), _visit_entries(scratch, source) if source else ())
            sheet.add_entries((slot, entry, b"") for slot, entry in entries)
            baseline = source.bulk.baseline() if source else {}
        digest = sha256()
        for _, entry, _ in sheet.sorted_entries():
            digest.update(entry)
        file = f"{CONTEXT}/{name_for(digest.digest())}.parquet"
        write_rows(folder, file, [("entry", pa.binary())], (row[:2] for row in sheet.sorted_entries()))
    return file, baseline


def add_context(store: Store, folder: Folder, file: str, span: Span) -> None:
    for rows in read_rows(folder, file, span, ["entry"]):
        with store.transaction():
            for redirect, visited in (_ENTRY.decode(entry) for (entry,) in rows):
                if redirect:
                    store.add([redirect])
                if visited:
                    _add_visits(store, visited)


def _redirect_entries(scratch: Store) -> Iterable[tuple[int, bytes]]:
    for home in scratch.bulk.homes():
        if home.target:
            # A site's key is its host less one "www.", so this gives the same keys again.
            redirect = Redirect(f"http://www.{home.site}", f"http://www.{home.target}", home.captured)
            yield slot_of(home.target), msgpack.encode((redirect, None))


def _visit_entries(scratch: Store, source: Store) -> Iterable[tuple[int, bytes]]:
    for visited in source.bulk.visits():
        entry = msgpack.encode((None, visited))
        for site in filter(None, (visited.site, scratch.bulk.redirect_target(visited.site))):
            yield slot_of(site), entry


def _add_visits(store: Store, visited: SiteVisits) -> None:
    files: defaultdict[str, VisitFile] = defaultdict(VisitFile)
    for day, source, places in visited.days:
        file = files[source]
        file.told_apart_by = "id" if source == "id" else "address"
        (file.counts if source == "counts" else file.sketches)[visited.site, day] = msgpack.decode(places)
    for file in files.values():
        store.add_visits(file, visited.rule)
