"""Where a site's visitors are."""

from msgspec import Struct

from sitelore.model.place import Place


class Audience(Struct, kw_only=True):
    place: Place | None = None
    confidence: float = 0.0
    reason: str | None = None  # why there is no place
