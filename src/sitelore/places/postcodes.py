"""What a postcode tells of a place."""

import re
from functools import lru_cache

from sitelore.model.place import Area
from sitelore.places import tables
from sitelore.places.areas import area_by_prefix

# The part of a code that names an area, where that is not all of it.
_AREA_PART = {
    "GB": re.compile(r"([A-Z]{1,2}\d[A-Z\d]??)(?:\d[A-Z]{2})?"),
    "CA": re.compile(r"([A-Z]\d[A-Z])(?:\d[A-Z]\d)?"),
    "IE": re.compile(r"([A-Z]\d[\dW])(?:\w{4})?"),
    "US": re.compile(r"(\d{5})(?:\d{4})?"),
    "NL": re.compile(r"(\d{4})(?:[A-Z]{2})?"),
    "PT": re.compile(r"(\d{4})(?:\d{3})?"),
}
_DIGITS = re.compile(r"[A-Z]{0,2}(\d+)")  # D-80331, CH-8001


def postcode_key(code: str, country: str) -> str | None:
    """A code as the table holds it. The full stop keeps M1 from being taken for the start of M14."""
    match = _AREA_PART.get(country, _DIGITS).fullmatch(re.sub(r"[\s-]", "", code).upper())
    return f"{country}{match[1]}." if match and match[1].isascii() else None


@lru_cache(maxsize=1 << 14)
def postcode_area(code: str, country: str) -> Area | None:
    """The region, and the settlement if known. A code that is not on record is placed by its first digits."""
    key = postcode_key(code, country)
    if key is None or str(len(key)) not in tables.fields("postcodes", f"length {country}"):
        return None
    return area_by_prefix("postcodes", key)
