"""What a site's owner does."""

from msgspec import Struct


class TradeClues(Struct, omit_defaults=True):
    """What one page tells of its owner's trade, besides its terms."""


class Industry(Struct, kw_only=True):
    code: str  # a division of NACE Rev. 2
    section: str
    title: str = ""
    confidence: float = 0.0
