"""What a postcode tells of a place."""

import re
from functools import lru_cache

from sitelore.model.place import Area
from sitelore.places import tables
from sitelore.places.areas import area_by_prefix
from sitelore.places.rules import country_rules


def postcode_key(code: str, country: str) -> str | None:
    """A code as the table holds it. The full stop keeps M1 from being taken for the start of M14."""
    match = re.fullmatch(country_rules(country).postcode_area, re.sub(r"[\s-]", "", code).upper())
    return f"{country}{match[1]}." if match and match[1].isascii() else None


@lru_cache(maxsize=1 << 14)
def postcode_area(code: str, country: str) -> Area | None:
    """The region, and the settlement if known. A code that is not on record is placed by its first digits."""
    key = postcode_key(code, country)
    if key is None or str(len(key)) not in tables.fields("postcodes", f"length {country}"):
        return None
    return area_by_prefix("postcodes", key)
