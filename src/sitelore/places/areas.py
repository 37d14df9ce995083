"""Reads the tables that map the first characters of a code to an area."""

from sitelore.model.place import Area
from sitelore.places import tables


def area_by_prefix(table: str, code: str) -> Area | None:
    """The area of the longest prefix of `code` that the table holds."""
    prefix = max(tables.trie(table).prefixes(code), key=len, default=None)
    if prefix is None:
        return None
    *regions, city = tables.fields(table, prefix)
    return Area(regions[0][:2], tuple(regions), int(city) or None)
