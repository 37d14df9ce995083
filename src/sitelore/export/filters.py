"""Turns typed filters into a Selection."""

from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.model.place import Place
from sitelore.model.profile import Scope
from sitelore.model.selection import Selection
from sitelore.places import gazetteer, tables
from sitelore.places.resolve import UnknownPlaceError, find_place, resolve_place
from sitelore.sources.filters import unix_time
from sitelore.store.selection import require_divisions


def parse_selection(
    *,
    place: str | None = None,
    country: str | None = None,
    scope: Scope | None = None,
    min_confidence: float = 0.0,
    changed_since: str | None = None,
    name: str = "",
    industry: str | None = None,
) -> Selection:
    code = None if country is None else _country_code(country.strip())
    return Selection(
        place=None if place is None else _place_in(place, country, code),
        country=code,
        scope=scope,
        min_confidence=min_confidence,
        changed_since=None if changed_since is None else unix_time(changed_since.strip()),
        name=name,
        divisions=() if industry is None else require_divisions(industry),
    )


def _place_in(text: str, country: str | None, code: str | None) -> Place:
    """A place of another country is no misspelling, and neither is it worth suggesting."""
    if country and find_place(text) and not find_place(text, country=code):
        raise worded_error(SiteloreError, "not-in-country", name=repr(text), country=country.strip())
    try:
        return resolve_place(text, country=code)
    except UnknownPlaceError as error:
        error.suggestions = tuple(each for each in error.suggestions if find_place(each, country=code))
        raise


def _country_code(text: str) -> str:
    if code := gazetteer.lookup_country(text):
        return code
    if len(text) == 2 and next(tables.trie("regions").iterkeys(f"{text.upper()}-"), None):
        return text.upper()
    raise worded_error(SiteloreError, "unknown-country", name=repr(text))
