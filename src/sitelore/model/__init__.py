"""Every record type. This package imports nothing else of sitelore."""
