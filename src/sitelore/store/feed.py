"""What a search index needs to follow the store, and to notice that it is not the store that it followed.

The journal has a random token for each of the latest profiles. A copy that went its own way has others.
"""

from contextlib import AbstractContextManager
from itertools import chain, repeat
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from sitelore.model.document import Block
from sitelore.model.facts import Reading
from sitelore.model.profile import Profile
from sitelore.store import database, profiles, timeline
from sitelore.store.timeline import TextStamp, Timeline

INDEX_LOCK = "sitelore.lock"


class Position(NamedTuple):
    entry: int
    token: int
    era: int  # changes when a site is forgotten


class Feed:
    def __init__(self, connection: Connection, store: Path) -> None:
        self._connection = connection
        self.index_folder = store.absolute().with_name(f"{store.name}.index")

    def held_still(self) -> AbstractContextManager[None]:
        return database.snapshot(self._connection)

    def position(self) -> Position:
        query = "SELECT *, (SELECT token FROM journal WHERE profile = 0) FROM journal ORDER BY 1 DESC LIMIT 1"
        return Position(*self._connection.execute(query).fetchone())

    def has_passed(self, position: Position) -> bool:
        known = self._connection.execute(
            "SELECT 1 FROM journal WHERE profile = ? AND token = ?", position[:2]
        )
        return bool(known.fetchone()) and position.era == self.position().era

    def changed_since(self, entry: int) -> list[str]:
        query = "SELECT site FROM profiles WHERE id > ?1 UNION SELECT site FROM dropped WHERE entry > ?1"
        return [site for (site,) in self._connection.execute(query, [entry])]

    def pages_since(self, entry: int) -> float:
        query = "SELECT total(pages) FROM profiles WHERE id > ?"
        return float(self._connection.execute(query, [entry]).fetchone()[0])

    def profile(self, site: str) -> Profile | None:
        return profiles.load(self._connection, site)

    def texts(self, site: str) -> list[TextStamp]:
        return Timeline(self._connection, site).texts()

    def reading(self, site: str, key: str) -> Reading | None:
        return timeline.reading(self._connection, site, key)

    def begin_era(self) -> None:
        """After this, no index of the store is good."""
        self._connection.execute("UPDATE journal SET token = random() WHERE profile = 0")


def shown_lines(reading: Reading) -> list[tuple[str, Block]]:
    """The lines that are not hidden from readers. Facts may have been stored without their blocks."""
    blocks = chain(reading.facts.blocks, repeat(Block(0)))
    return [
        (line, block)
        for line, block in zip(reading.text.split("\n"), blocks, strict=False)
        if not block.hidden
    ]


def clear_index(folder: Path) -> None:
    """An index only marks a page as deleted, so its words leave the disk when the files do."""
    for file in folder.iterdir() if folder.is_dir() else ():
        if file.name != INDEX_LOCK:
            file.unlink(missing_ok=True)
