"""Finds the stored sites that a Selection asks for."""

from collections.abc import Iterator
from functools import cache
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from sitelore.document.urls import site_key
from sitelore.industry import find_divisions
from sitelore.language.wording import worded_error
from sitelore.location.verdict import at_least
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Profile, SiteAddress, SitePlace
from sitelore.model.selection import Selection
from sitelore.owner.spelling import name_key
from sitelore.places import gazetteer, tables

_PROFILE = msgspec.json.Decoder(Profile)
PROFILES = "profiles INDEXED BY profiles_for_selection"  # or SQLite reads each wide row to test it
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
    query = f"SELECT profile FROM {PROFILES} WHERE {condition} ORDER BY site LIMIT ? OFFSET ?"
    for (text,) in connection.execute(query, [*values, -1 if limit is None else limit, offset]):
        yield at_least(_PROFILE.decode(text), selection.min_confidence)


def count(connection: Connection, selection: Selection) -> int:
    condition, values = where(selection)
    return int(connection.execute(f"SELECT count(*) FROM {PROFILES} WHERE {condition}", values).fetchone()[0])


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
    if selection.divisions:
        terms.append(
            (f"profiles.industry IN ({', '.join('?' * len(selection.divisions))})", [*selection.divisions])
        )
    if name := selection.name.strip():
        terms.append(_named(name))
    return " AND ".join(term for term, _ in terms) or "1", [each for _, values in terms for each in values]


def require_divisions(industry: str) -> tuple[str, ...]:
    """Those that a typed code, section, title or trade stands for."""
    if found := find_divisions(industry):
        return tuple(found)
    raise worded_error(SiteloreError, "unknown-industry", name=repr(industry[:100]))


def names_of(profile: Profile) -> str:
    """What else a site is found by, a line each."""
    owner = profile.organisation
    names = [name_key(each, profile.language) for each in (owner.name, owner.legal_name) if each]
    return "\n".join(
        dict.fromkeys([*profile.aliases, *names, *(each.value.lower() for each in owner.identifiers)])
    )


def seen_from(profile: Profile, selection: Selection) -> Profile:
    """For a row of a table: the place that was asked for comes first, with its address and phone."""

    def is_asked(at: SitePlace | SiteAddress) -> bool:
        wanted = selection.place
        if wanted and wanted.level == "region":
            return at.region == wanted.region
        return at.geonameid == wanted.geonameid if wanted else at.country == (selection.country or "").upper()

    place = next(filter(is_asked, profile.places), None)
    if not place or place is profile.places[0]:
        return profile
    addresses = sorted(
        filter(is_asked, profile.addresses), key=lambda each: each.geonameid != place.geonameid
    )
    phones = [*(each.phone for each in addresses[:1] if each.phone), *profile.organisation.phones]
    return replace(
        profile,
        places=[place, *(each for each in profile.places if each is not place)],
        addresses=addresses,
        organisation=replace(profile.organisation, phones=list(dict.fromkeys(phones))),
    )


def _named(text: str) -> tuple[str, list[object]]:
    host = site_key(text) if "." in text and " " not in text else ""
    typed = {text.lower(), host} - {""}
    keys = {"site": typed, "names": {*typed, name_key(text)} - {""}}
    pairs = [(column, key) for column, each in keys.items() for key in sorted(each)]
    return f"({' OR '.join(f'instr(profiles.{column}, ?)' for column, _ in pairs)})", [
        key for _, key in pairs
    ]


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
