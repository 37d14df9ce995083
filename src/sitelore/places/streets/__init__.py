"""Finds an address in a street database, however it is spelt."""

from sitelore.places.streets.lookup import Match, Streets

__all__ = ["Match", "Streets"]
