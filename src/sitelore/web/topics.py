"""Queries that are worth trying on this store, for the start page."""

from collections import Counter, defaultdict

from sitelore.industry import query_trades
from sitelore.language.tokens import folded_words
from sitelore.model.selection import Selection
from sitelore.store import Store

_SAMPLE = 200
_KEYWORDS = 10


def sought_after(store: Store, language: str, limit: int = 8) -> list[str]:
    """For each of the commonest trades, the keyword that names it most often. The reader's language leads."""
    by_trade: defaultdict[tuple[bool, str], Counter[str]] = defaultdict(Counter)
    for profile in store.select(Selection(), _SAMPLE):
        if profile.places and profile.industry and (trade := profile.industry.trade):
            phrases = (each.text.lower() for each in profile.keywords[:_KEYWORDS])
            if naming := [each for each in phrases if _names(each, trade, profile.language or language)]:
                by_trade[profile.language == language, trade][max(naming[:3], key=len)] += 1
    ranked = sorted(by_trade, key=lambda key: (key[0], by_trade[key].total()), reverse=True)
    return list(dict.fromkeys(by_trade[key].most_common(1)[0][0] for key in ranked))[:limit]


def _names(phrase: str, trade: str, language: str) -> bool:
    """With every word, so that a firm's own name is no example."""
    return query_trades(phrase, language).get(trade) == set(folded_words(phrase))
