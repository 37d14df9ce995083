"""What one scan notes between listing captures and reading them. It lies on disk, so memory stays flat."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import zstandard
from msgspec import msgpack
from msgspec.structs import astuple

from sitelore.model.errors import SiteloreError
from sitelore.model.page import Listed
from sitelore.pipeline.reading import keys_of
from sitelore.store.database import transaction
from sitelore.store.rows import Body, Note, PageRow, Row, ScriptRow, Unchanged

_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE sites (site TEXT PRIMARY KEY, since INTEGER) WITHOUT ROWID;
CREATE TABLE scripts (site, key, captured, origin, PRIMARY KEY (site, key, captured, origin)) WITHOUT ROWID;
CREATE TABLE bodies (name TEXT PRIMARY KEY, packed BLOB);
CREATE TABLE postponed (page BLOB);
CREATE TABLE entries (slot INTEGER, entry BLOB, more BLOB);
"""


class Worksheet:
    def __init__(self, path: Path) -> None:
        self.path, is_new = path, not path.exists()
        self._connection = sqlite3.connect(path, isolation_level=None)
        self._connection.executescript(f"PRAGMA synchronous = OFF; {_SCHEMA if is_new else ''}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def note(self, rows: Iterable[Row], notes: Iterable[Note], postponed: Iterable[Listed] = ()) -> None:
        """`postponed` are the pages whose text is left for later, since they may be read whole."""
        since: dict[str, int] = {}
        for row in rows:
            if isinstance(row, PageRow | Unchanged):
                since[row.site] = min(row.captured, since.get(row.site, row.captured))
        with self._writing():
            query = (
                "INSERT INTO sites VALUES (?, ?) ON CONFLICT DO UPDATE SET since = min(since, excluded.since)"
            )
            self._connection.executemany(query, since.items())
            self._connection.executemany(
                "INSERT INTO postponed VALUES (?)", ([msgpack.encode(p)] for p in postponed)
            )
            for note in notes:
                if isinstance(note, ScriptRow):
                    self._connection.execute(
                        "INSERT OR IGNORE INTO scripts VALUES (?, ?, ?, ?)", astuple(note)
                    )
                else:
                    self._connection.execute("REPLACE INTO bodies VALUES (?, ?)", [note.name, note.packed])

    def sites(self) -> Iterator[tuple[str, int]]:
        """By name, each with the time of its first capture in this scan."""
        return self._connection.execute("SELECT * FROM sites ORDER BY site")

    def has_site(self, site: str) -> bool:
        return bool(self._connection.execute("SELECT 1 FROM sites WHERE site = ?", [site]).fetchone())

    def site_count(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM sites").fetchone()[0])

    def postponed(self) -> Iterator[Listed]:
        for (page,) in self._connection.execute("SELECT page FROM postponed"):
            yield msgpack.decode(page, type=Listed)

    def body(self, capture: Listed) -> bytes | None:
        row = self._connection.execute(
            "SELECT packed FROM bodies WHERE name = ?", [_name_of(capture)]
        ).fetchone()
        return zstandard.decompress(row[0]) if row else None

    def script(self, site: str, key: str, near: int) -> Listed | None:
        """Its capture that is nearest in time."""
        query = """SELECT captured, origin FROM scripts WHERE site = ? AND key = ?
            ORDER BY abs(captured - ?), origin LIMIT 1"""
        row = self._connection.execute(query, [site, key, near]).fetchone()
        return Listed("", row[0], row[1], site, key) if row else None

    def add_entries(self, entries: Iterable[tuple[int, bytes, bytes]]) -> None:
        with self._writing():
            self._connection.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)

    def sorted_entries(self) -> Iterator[tuple[int, bytes, bytes]]:
        return self._connection.execute("SELECT * FROM entries ORDER BY slot, entry")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with transaction(self._connection):
                yield
        except sqlite3.OperationalError as error:
            raise SiteloreError(f"{self.path}: {error}; TMPDIR names another folder to work in") from error


@contextmanager
def new_worksheet() -> Iterator[Worksheet]:
    with TemporaryDirectory(prefix="sitelore-") as folder, Worksheet(Path(folder, "worksheet.db")) as sheet:
        yield sheet


def body_of(capture: Listed, data: bytes) -> Body:
    return Body(keys_of(capture)[0], _name_of(capture), zstandard.compress(data, 1))


def _name_of(capture: Listed) -> str:
    """Its origin is not enough: offsets repeat in a file that was gzipped whole."""
    return f"{capture.origin} {capture.captured} {capture.digest} {keys_of(capture)}"
