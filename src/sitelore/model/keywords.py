"""Keywords, and the counts that they are ranked from."""

from msgspec import Struct


class Keyword(Struct, frozen=True):
    text: str
    weight: float
