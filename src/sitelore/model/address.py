"""A postal address as found in a text."""

from msgspec import Struct


class Address(Struct, frozen=True, kw_only=True):
    city: str | None = None  # in the nominative, in the text's language
    street: str | None = None  # as written
    house: str | None = None  # the number with its letter or fraction
    street_type: str | None = None
    building: str | None = None
    unit: str | None = None
    po_box: str | None = None
    postcode: str | None = None
    district: str | None = None
    region: str | None = None  # as written
    region_code: str | None = None  # ISO 3166-2, only if the address itself tells it
    country: str | None = None  # ISO 3166-1 alpha-2, only if the address itself tells it
    # The GeoNames ids of the settlements that fit all of its parts, likeliest first.
    places: tuple[int, ...] = ()
    phone_agrees: bool | None = None  # whether the area code of a phone beside it fits
    confidence: float = 1.0
    start: int = 0
    end: int = 0
    is_nearby: bool = False  # `places` is not `city`, but the town of its district or its postcode
