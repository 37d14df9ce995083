"""The SQLite file that keeps pages, visits, corrections and profiles."""

from sitelore.store.store import Store

__all__ = ["Store"]
