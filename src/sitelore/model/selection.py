"""Which of the stored sites are wanted."""

from msgspec import Struct

from sitelore.model.place import Place
from sitelore.model.profile import Scope


class Selection(Struct, frozen=True, kw_only=True):
    """A site must meet every condition that is set."""

    place: Place | None = None  # a city or a region that has one of its places
    country: str | None = None  # ISO 3166-1 alpha-2
    scope: Scope | None = None
    min_confidence: float = 0.0  # places under it do not count, and a site needs one that does
    changed_since: int | None = None  # Unix time
    name: str = ""  # a URL, or a part of the site's name or of its owner's name or number
    divisions: tuple[str, ...] = ()  # of NACE; the site's industry is any of them
