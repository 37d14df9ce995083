"""Queries that are worth trying on this store, for the start page."""

from collections import Counter
from functools import cache

from sitelore import packs
from sitelore.industry import query_trades
from sitelore.model.selection import Selection
from sitelore.store import Store

_SAMPLE = 200
_OWN_LANGUAGE = 5  # a site that the reader can read counts so many times


def sought_after(store: Store, language: str, limit: int = 8) -> list[str]:
    """The pack's examples for the trades that the store has most of."""
    examples, sites = _examples(language), Counter[str]()
    for profile in store.select(Selection(), _SAMPLE):
        if profile.industry and (example := examples.get(profile.industry.trade or "")):
            sites[example] += _OWN_LANGUAGE if profile.language == language else 1
    return [example for example, _ in sites.most_common(limit)]


@cache
def _examples(language: str) -> dict[str, str]:
    """By the trade that each names."""
    entries = packs.language(language).entries("search/examples")
    return {trade: example for example, *_ in entries for trade in query_trades(example, language)}
