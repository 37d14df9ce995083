"""Opens the store's file and brings it to the current format.

Format N is reached by the SQL files in migrations/N/ and, where rows must be converted, by a function.
All of that is one transaction.
A released migration is never edited: a change is a new folder.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from sitelore.model.errors import SiteloreError

MIGRATIONS = Path(__file__).with_name("migrations")
Conversion = Callable[[sqlite3.Connection], None]
_APPLICATION_ID = int.from_bytes(b"LORE")
_WAIT_FOR_WRITER_SECONDS = 120


class _Connection(sqlite3.Connection):
    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        try:
            return super().execute(sql, parameters)
        except sqlite3.ProgrammingError as error:
            if "thread" in str(error):
                raise SiteloreError("a Store serves the thread that opened it; open one in each") from error
            if "closed" in str(error):
                raise SiteloreError("the Store is closed; use it inside its `with` block") from error
            raise


def connect(path: Path, conversions: Mapping[int, Conversion]) -> sqlite3.Connection:
    connection = sqlite3.connect(path, _WAIT_FOR_WRITER_SECONDS, isolation_level=None, factory=_Connection)
    try:
        connection.execute("PRAGMA secure_delete = ON")  # so that what is forgotten leaves the disk
        steps = sorted(MIGRATIONS.glob("[0-9]*"))
        if (found := _version(connection, path, len(steps))) < len(steps):
            _use_write_ahead_log(connection)
            with transaction(connection):
                # Asked again under the lock: another process may have just done it.
                for step in steps[_version(connection, path, len(steps)) :]:
                    _migrate(connection, step)
                    if convert := conversions.get(int(step.name)):
                        convert(connection)
            if found:  # an older version may have left what it deleted in the file's free pages
                with suppress(sqlite3.OperationalError):  # no room for a copy, or another process is at it
                    connection.execute("VACUUM")
        connection.execute("PRAGMA synchronous = NORMAL")
    except BaseException:
        connection.close()
        raise
    return connection


def connect_to_scratch(path: Path, conversions: Mapping[int, Conversion]) -> sqlite3.Connection:
    """A worker makes one for each task, so it is copied from an empty one, and never synced."""
    with path.open("xb") as file:
        file.write(_empty_store(tuple(conversions.items())))
    connection = sqlite3.connect(path, isolation_level=None, factory=_Connection)
    connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
    return connection


@cache
def _empty_store(conversions: tuple[tuple[int, Conversion], ...]) -> bytes:
    with closing(connect(Path(":memory:"), dict(conversions))) as connection:
        return connection.serialize()


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """A write transaction. One that is opened inside another is part of it."""
    if connection.in_transaction:
        yield
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def snapshot(connection: sqlite3.Connection) -> Iterator[None]:
    """All reads within it see one state of the store, whatever another process writes."""
    connection.execute("SAVEPOINT snapshot")
    try:
        yield
    finally:
        connection.execute("RELEASE snapshot")


def _version(connection: sqlite3.Connection, path: Path, latest: int) -> int:
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != _APPLICATION_ID and (application or tables):
        raise SiteloreError(f"{path}: not a sitelore store, but another program's database")
    if version > latest:
        raise SiteloreError(
            f"{path}: has format {version}, and this sitelore reads up to {latest}: upgrade it"
        )
    return int(version)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for the lock that this one statement needs.
    for attempts_left in reversed(range(100)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not attempts_left:
                raise
            time.sleep(0.05)


def _migrate(connection: sqlite3.Connection, step: Path) -> None:
    # Statement by statement, since executescript would commit the transaction.
    for script in sorted(step.glob("*.sql")):
        statement = ""
        for line in script.read_text("utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                connection.execute(statement)
                statement = ""
    connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {int(step.name)}")
