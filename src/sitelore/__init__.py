"""Works out where a web site belongs, what it is about, and whether its metadata is true."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sitelore.addresses import find_addresses as find_addresses
    from sitelore.keywords import extract_keywords as extract_keywords
    from sitelore.language.stemmer import stem as stem
    from sitelore.model.errors import SiteloreError as SiteloreError
    from sitelore.model.page import Page as Page
    from sitelore.model.profile import Profile as Profile
    from sitelore.pipeline import judge as judge
    from sitelore.pipeline import merge as merge
    from sitelore.pipeline import read as read
    from sitelore.places.resolve import resolve_place as resolve_place
    from sitelore.scanning import scan as scan
    from sitelore.scanning import scan_async as scan_async
    from sitelore.scanning import scan_html as scan_html
    from sitelore.store import Store as Store

__version__ = "0.2.0"

# Each name is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "Page": "model.page",
    "Profile": "model.profile",
    "SiteloreError": "model.errors",
    "Store": "store",
    "scan": "scanning",
    "scan_async": "scanning",
    "scan_html": "scanning",
    "read": "pipeline",
    "merge": "pipeline",
    "judge": "pipeline",
    "resolve_place": "places.resolve",
    "find_addresses": "addresses",
    "extract_keywords": "keywords",
    "stem": "language.stemmer",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sitelore' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"sitelore.{_HOMES[name]}"), name)
    return value
