"""Users' corrections, kept apart from the evidence so that no rescan undoes them."""

from sqlite3 import Connection

from sitelore.model.profile import Correction


def save(connection: Connection, site: str, correction: Correction) -> None:
    connection.execute(
        "REPLACE INTO corrections VALUES (?, ?, ?)", [site, correction.geonameid, correction.date]
    )


def load(connection: Connection, site: str) -> Correction | None:
    row = connection.execute("SELECT geonameid, date FROM corrections WHERE site = ?", [site]).fetchone()
    return Correction(*row) if row else None


def forget(connection: Connection, site: str) -> None:
    connection.execute("DELETE FROM corrections WHERE site = ?", [site])
