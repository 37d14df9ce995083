"""Turns typed filters into a Selection."""

from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Scope
from sitelore.model.selection import Selection
from sitelore.places import gazetteer, tables
from sitelore.places.resolve import resolve_place
from sitelore.sources.filters import unix_time


def parse_selection(
    *,
    place: str | None = None,
    country: str | None = None,
    scope: Scope | None = None,
    min_confidence: float = 0.0,
    changed_since: str | None = None,
    name: str = "",
) -> Selection:
    code = None if country is None else _country_code(country.strip())
    return Selection(
        place=None if place is None else resolve_place(place, country=code),
        country=code,
        scope=scope,
        min_confidence=min_confidence,
        changed_since=None if changed_since is None else unix_time(changed_since.strip()),
        name=name,
    )


def _country_code(text: str) -> str:
    if code := gazetteer.lookup_country(text):
        return code
    if len(text) == 2 and next(tables.trie("regions").iterkeys(f"{text.upper()}-"), None):
        return text.upper()
    raise worded_error(SiteloreError, "unknown-country", name=repr(text))
