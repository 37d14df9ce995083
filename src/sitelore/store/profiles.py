"""The cache of what the judge gives, and the marks on the sites for which it is out of date."""

import time
from collections.abc import Iterable, Iterator
from sqlite3 import Connection

import msgspec

from sitelore import __version__
from sitelore.model.profile import Profile
from sitelore.pipeline.judging import JUDGE_VERSION
from sitelore.store.selection import names_of

Mark = tuple[int, str]  # a row of the table of stale sites
JUDGE = f"{__version__} {JUDGE_VERSION}"
_PROFILE = msgspec.json.Decoder(Profile)
_OUTDATED = "FROM profiles WHERE (judge < :judge OR judge > :judge)"  # unlike !=, this uses the index
_SITES_A_BATCH = 50


def save(connection: Connection, profile: Profile) -> None:
    site, text = profile.site, msgspec.json.encode(profile).decode()
    same = connection.execute("SELECT changed FROM profiles WHERE site = ? AND profile = ?", [site, text])
    (changed,) = same.fetchone() or [int(time.time())]
    division = profile.industry.code if profile.industry else None
    forget(connection, site)
    connection.execute(
        """INSERT INTO profiles (site, scope, pages, changed, profile, judge, industry, names)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        [site, profile.scope, profile.pages, changed, text, JUDGE, division, names_of(profile)],
    )
    connection.executemany(
        "INSERT INTO site_places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (site, rank, p.geonameid, p.region, p.country, p.lat, p.lon, p.confidence, p.method)
            for rank, p in enumerate(profile.places)
        ],
    )


def drop(connection: Connection, site: str) -> None:
    """For a site that has lost its profile. That takes a turn in the journal, so that search learns of it."""
    if connection.execute("SELECT 1 FROM profiles WHERE site = ?", [site]).fetchone():
        save(connection, Profile(site=site))
        (entry,) = connection.execute("SELECT id FROM profiles WHERE site = ?", [site]).fetchone()
        forget(connection, site)
        connection.execute("INSERT INTO dropped VALUES (?, ?)", [site, entry])


def load(connection: Connection, site: str) -> Profile | None:
    row = connection.execute("SELECT profile FROM profiles WHERE site = ?", [site]).fetchone()
    return _PROFILE.decode(row[0]) if row else None


def load_all(connection: Connection) -> Iterator[Profile]:
    for (text,) in connection.execute("SELECT profile FROM profiles ORDER BY site"):
        yield _PROFILE.decode(text)


def names(connection: Connection) -> Iterator[str]:
    return (site for (site,) in connection.execute("SELECT site FROM profiles ORDER BY site"))


def forget(connection: Connection, site: str) -> None:
    for table in ("profiles", "site_places", "dropped"):
        connection.execute(f"DELETE FROM {table} WHERE site = ?", [site])


def mark(connection: Connection, sites: Iterable[str]) -> None:
    connection.executemany("REPLACE INTO stale (site) VALUES (?)", ([site] for site in sites))


def mark_outdated(connection: Connection) -> None:
    connection.execute(f"INSERT OR IGNORE INTO stale (site) SELECT site {_OUTDATED}", {"judge": JUDGE})


def is_outdated(connection: Connection, site: str | None = None) -> bool:
    """Whether another version of the judge made this site's profile; without a site, any profile."""
    query = f"SELECT 1 {_OUTDATED} {'' if site is None else 'AND site = :site'} LIMIT 1"
    return bool(connection.execute(query, {"judge": JUDGE, "site": site}).fetchone())


def marks_on(connection: Connection, sites: Iterable[str]) -> list[Mark]:
    query = "SELECT id, site FROM stale WHERE site = ?"
    return [mark for site in sites for mark in connection.execute(query, [site])]


def marks_in_batches(connection: Connection) -> Iterator[list[Mark]]:
    query, after = "SELECT id, site FROM stale WHERE id > ? ORDER BY id LIMIT ?", 0
    while marks := connection.execute(query, [after, _SITES_A_BATCH]).fetchall():
        yield marks
        after = marks[-1][0]


def unmark(connection: Connection, mark: int) -> bool:
    """False if the mark is gone: another process has changed or judged the site since."""
    return bool(connection.execute("DELETE FROM stale WHERE id = ?", [mark]).rowcount)
