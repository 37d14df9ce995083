"""Finds the stored sites that a Selection asks for."""

from collections.abc import Iterator
from functools import cache
from sqlite3 import Connection

import msgspec

from sitelore.location.confidence import at_least
from sitelore.model.profile import Profile
from sitelore.model.selection import Selection
from sitelore.places import gazetteer, tables

_PROFILE = msgspec.json.Decoder(Profile)
_PROFILES = "profiles INDEXED BY profiles_for_selection"  # or SQLite reads each wide row to test it
# The scope of a site that keeps a place once the unsure ones are dropped, as `at_least` finds it.
_SCOPE_LEFT = """iif(profiles.scope = 'multi' AND (
    SELECT count(DISTINCT coalesce(json_extract(?, '$."' || region || '"'), region, country))
    FROM site_places AS sure WHERE sure.site = profiles.site AND sure.confidence >= ?
) > 1, 'multi', 'local')"""


def profiles(
    connection: Connection, selection: Selection, limit: int | None = None, offset: int = 0
) -> Iterator[Profile]:
    """The chosen profiles by name, without their places under the least confidence."""
    condition, values = where(selection)
    query = f"SELECT profile FROM {_PROFILES} WHERE {condition} ORDER BY site LIMIT ? OFFSET ?"
    for (text,) in connection.execute(query, [*values, -1 if limit is None else limit, offset]):
        yield at_least(_PROFILE.decode(text), selection.min_confidence)


def count(connection: Connection, selection: Selection) -> int:
    condition, values = where(selection)
    return int(
        connection.execute(f"SELECT count(*) FROM {_PROFILES} WHERE {condition}", values).fetchone()[0]
    )


def where(selection: Selection) -> tuple[str, list[object]]:
    """An SQL condition on the table `profiles`, and its parameters."""
    terms: list[tuple[str, list[object]]] = []
    if places := _of_a_place(selection):
        condition = " AND ".join(places)
        terms.append(
            (f"profiles.site IN (SELECT site FROM site_places WHERE {condition})", [*places.values()])
        )
    if selection.scope and selection.min_confidence:
        terms.append((f"{_SCOPE_LEFT} = ?", [_wider_regions(), selection.min_confidence, selection.scope]))
    elif selection.scope:
        terms.append(("profiles.scope = ?", [selection.scope]))
    if selection.changed_since is not None:
        terms.append(("profiles.changed >= ?", [selection.changed_since]))
    if name := selection.name.strip().lower():
        terms.append(("instr(profiles.site, ?)", [name]))
    return " AND ".join(term for term, _ in terms) or "1", [each for _, values in terms for each in values]


def _of_a_place(selection: Selection) -> dict[str, object]:
    """The conditions that one and the same place of a site must meet."""
    terms: dict[str, object] = {}
    if place := selection.place:
        terms |= (
            {"region = ?": place.region} if place.level == "region" else {"geonameid = ?": place.geonameid}
        )
    if selection.country:
        terms["country = ?"] = selection.country.upper()
    if selection.min_confidence:
        terms["confidence >= ?"] = selection.min_confidence
    return terms


@cache
def _wider_regions() -> str:
    """A JSON object of the regions that count as part of a wider one."""
    pairs = ((code, gazetteer.wider_region(code)) for code in tables.trie("regions").iterkeys())
    return msgspec.json.encode({code: wider for code, wider in pairs if code != wider}).decode()
