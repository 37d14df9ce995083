"""The web page and its JSON API."""

from sitelore.web.app import create_app
from sitelore.web.settings import Settings

__all__ = ["Settings", "create_app"]
