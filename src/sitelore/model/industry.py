"""What a site's owner does."""

from msgspec import Struct


class TradeClues(Struct, omit_defaults=True):
    """What one page tells of its owner's trade, besides its terms."""

    headings: str = ""  # of a home page, a line each
    opening: str = ""  # the first sentences of a page on which the owner says who they are
    codes: list[tuple[str, str]] = []  # each printed code of an activity: its division, and as printed


class Division(Struct, kw_only=True):
    """A division of NACE Rev. 2, and how likely it is the right one."""

    code: str  # two digits
    section: str  # a letter
    title: str = ""  # in English
    confidence: float = 0.0


class Industry(Division, kw_only=True):
    runner_up: Division | None = None
    trade: str | None = None  # within the division, such as "dentist": a key of industry/trades.txt
    words: list[str] = []  # the site's words, codes and markup that decided, the weightiest first
