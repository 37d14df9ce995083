"""The street database of the store."""

from collections.abc import Iterable
from itertools import islice
from sqlite3 import Connection

from sitelore.places.streets import Streets
from sitelore.places.streets.rows import HouseRow, StreetRow, cells_around

_TABLES: dict[type[StreetRow | HouseRow], str] = {StreetRow: "streets", HouseRow: "houses"}
_BATCH = 20_000


class _StoredStreets(Streets):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def covers(self, place: int) -> bool:
        return bool(
            self._connection.execute("SELECT 1 FROM street_places WHERE place = ?", [place]).fetchone()
        )

    def streets(self, name: str, lat: float) -> list[StreetRow]:
        query = "SELECT * FROM streets WHERE name = ? AND cell BETWEEN ? AND ?"
        return list(
            map(StreetRow._make, self._connection.execute(query, [name, *cells_around(lat, StreetRow)]))
        )

    def houses(self, name: str, number: str, lat: float) -> list[HouseRow]:
        query = "SELECT * FROM houses WHERE name = ? AND number = ? AND cell BETWEEN ? AND ?"
        rows = self._connection.execute(query, [name, number, *cells_around(lat, HouseRow)])
        return list(map(HouseRow._make, rows))


def load(connection: Connection) -> Streets | None:
    """None where nothing was imported."""
    is_imported = connection.execute("SELECT 1 FROM street_places LIMIT 1").fetchone()
    return _StoredStreets(connection) if is_imported else None


class StreetImport:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def stage(self, rows: Iterable[StreetRow | HouseRow]) -> None:
        """Gather the rows in temporary tables, which lie on disk and keep no other writer waiting."""
        for table in _TABLES.values():
            self._connection.execute(f"DROP TABLE IF EXISTS temp.new_{table}")
            self._connection.execute(f"CREATE TEMP TABLE new_{table} AS SELECT * FROM {table} LIMIT 0")
        rows = iter(rows)
        while batch := list(islice(rows, _BATCH)):
            self._connection.execute("BEGIN")
            with self._connection:
                for kind, table in _TABLES.items():
                    # All houses of a street in a cell give one street row, so most are dropped here.
                    distinct = {row[:-2]: row for row in batch if type(row) is kind}.values()
                    marks = ", ".join("?" * len(kind._fields))
                    self._connection.executemany(f"INSERT INTO new_{table} VALUES ({marks})", distinct)

    def clear(self) -> None:
        for table in (*_TABLES.values(), "street_places"):
            self._connection.execute(f"DELETE FROM {table}")

    def add_staged(self) -> bool:
        """Move the staged rows into the database. Tells whether that changed it."""
        before = self._connection.total_changes
        for table in _TABLES.values():
            columns = self._connection.execute(
                "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", [table]
            )
            key = ", ".join(name for (name,) in columns)
            self._connection.execute(
                f"""REPLACE INTO {table} SELECT * FROM new_{table}
                WHERE rowid IN (SELECT max(rowid) FROM new_{table} GROUP BY {key})
                EXCEPT SELECT * FROM {table} ORDER BY {key}"""
            )
        self._connection.execute("INSERT OR IGNORE INTO street_places SELECT DISTINCT place FROM new_streets")
        return self._connection.total_changes > before

    def sites_with_addresses(self) -> list[str]:
        query = "SELECT site FROM profiles WHERE json_array_length(profile, '$.addresses')"
        return [site for (site,) in self._connection.execute(query)]
