"""The command line: a thin skin on the library."""

from sitelore.cli.app import main

__all__ = ["main"]
