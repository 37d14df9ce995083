"""Finds an address in a street database, however it is spelt."""

from sitelore.places.streets.lookup import Match, Streets
from sitelore.places.streets.pins import check_addresses

__all__ = ["Match", "Streets", "check_addresses"]
