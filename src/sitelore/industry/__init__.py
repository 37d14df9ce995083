"""What a site's owner does, as a division of NACE Rev. 2."""

from sitelore.industry.clues import find_trade_clues
from sitelore.industry.nace import section_of, title
from sitelore.industry.queries import find_divisions, query_divisions, query_trades
from sitelore.industry.trades import schema_type
from sitelore.industry.verdict import classify

__all__ = [
    "classify",
    "find_divisions",
    "find_trade_clues",
    "query_divisions",
    "query_trades",
    "schema_type",
    "section_of",
    "title",
]
