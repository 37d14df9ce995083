"""The cached profiles of the store."""

import time
from collections.abc import Iterator
from sqlite3 import Connection

import msgspec

from sitelore.model.profile import Profile

_PROFILE = msgspec.json.Decoder(Profile)


def save(connection: Connection, profile: Profile) -> None:
    site, text = profile.site, msgspec.json.encode(profile).decode()
    same = connection.execute("SELECT changed FROM profiles WHERE site = ? AND profile = ?", [site, text])
    (changed,) = same.fetchone() or [int(time.time())]
    forget(connection, site)
    connection.execute(
        "INSERT INTO profiles (site, scope, pages, changed, profile) VALUES (?, ?, ?, ?, ?)",
        [site, profile.scope, profile.pages, changed, text],
    )
    connection.executemany(
        "INSERT INTO site_places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (site, rank, p.geonameid, p.region, p.country, p.lat, p.lon, p.confidence, p.method)
            for rank, p in enumerate(profile.places)
        ],
    )


def load(connection: Connection, site: str) -> Profile | None:
    row = connection.execute("SELECT profile FROM profiles WHERE site = ?", [site]).fetchone()
    return _PROFILE.decode(row[0]) if row else None


def load_all(connection: Connection) -> Iterator[Profile]:
    for (text,) in connection.execute("SELECT profile FROM profiles ORDER BY site"):
        yield _PROFILE.decode(text)


def forget(connection: Connection, site: str) -> None:
    connection.execute("DELETE FROM profiles WHERE site = ?", [site])
    connection.execute("DELETE FROM site_places WHERE site = ?", [site])
