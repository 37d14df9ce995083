"""Carries pages between a store and a file of facts.

Every task works in a store of its own on its local disk. So the rules for the newest capture, page
counts and aliases are the store's, and a task's memory does not depend on how many pages it has.
"""

import pyarrow as pa

from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.slots import Span, read_rows, slot_of, write_rows
from sitelore.store import Store
from sitelore.store.pages import PageRow

_TYPES = {str: pa.string(), int: pa.int64(), bytes: pa.binary()}
_COLUMNS = [(name, _TYPES[kind]) for name, kind in PageRow.__annotations__.items()]


def write_facts(store: Store, folder: Folder, file: str) -> int:
    """Returns the size of the file."""
    connection = store.connection
    connection.create_function("slot", 1, slot_of, deterministic=True)
    # Only the ids are sorted: the rows are wide.
    order = connection.execute("SELECT id FROM pages ORDER BY slot(site), site, key")
    query = f"SELECT slot(site), {', '.join(PageRow._fields)} FROM pages WHERE id = ?"
    return write_rows(folder, file, _COLUMNS, (connection.execute(query, each).fetchone() for each in order))


def add_facts(store: Store, folder: Folder, file: str, span: Span, *, with_text: bool = False) -> None:
    """Only search needs the text, and it is about half of the bytes."""
    columns = [name for name in PageRow._fields if with_text or name != "text"]
    no_text = () if with_text else (b"",)
    for rows in read_rows(folder, file, span, columns):
        store.add(PageRow(*row, *no_text) for row in rows)
