"""What a site's owner does, as a division of NACE Rev. 2."""

from sitelore.location import Site
from sitelore.model.document import Document
from sitelore.model.industry import Industry, TradeClues
from sitelore.model.profile import Profile


def find_trade_clues(document: Document) -> TradeClues:
    return TradeClues()


def classify(profile: Profile, site: Site) -> Industry | None:
    return None
