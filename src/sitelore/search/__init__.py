"""Regional search over the stored pages."""

from sitelore.search.index import Index

__all__ = ["Index"]
