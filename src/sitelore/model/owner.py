"""Whose a site is."""

from msgspec import Struct


class OwnerClues(Struct, omit_defaults=True):
    """What one page tells of its owner, besides the clues to its place."""


class Organisation(Struct, kw_only=True):
    name: str | None = None
    phones: list[str] = []  # E.164
    emails: list[str] = []
    inn: str | None = None
    ogrn: str | None = None
