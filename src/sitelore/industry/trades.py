"""The trades of trades.txt: finer than divisions, and nearer to what firms call themselves."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from sitelore.model.industry import Industry

NO_DIVISION = "-"
_ANY_BUSINESS = "LocalBusiness"
_GOODS = {"wholesale": "46", "retail": "47"}


class Trade(NamedTuple):
    name: str
    divisions: dict[str, str]  # by way, the usual one first; under "" where there is only one way
    schema_types: list[str]
    natures: list[str]


@cache
def trades() -> dict[str, Trade]:
    lines = Path(__file__).with_name("trades.txt").read_text("utf-8").splitlines()
    found = (_trade(*line.split(" | ")) for line in lines if line and line[0] != "#")
    return {trade.name: trade for trade in found}


def _trade(name: str, ways: str, schema_types: str = "", natures: str = "") -> Trade:
    divisions: dict[str, str] = {}
    for each in ways.split():
        way, _, division = each.rpartition(":")
        divisions |= _GOODS if each == "goods" else {way: division}
    return Trade(name, divisions, schema_types.split(), natures.split())


@cache
def general_trades() -> dict[str, str]:
    """By way, the trades that have that way alone: a shop of no known goods."""
    single = (
        (next(iter(trade.divisions)), name) for name, trade in trades().items() if len(trade.divisions) == 1
    )
    return {way: name for way, name in single if way}


@cache
def trades_by_schema_type() -> dict[str, str]:
    """For the types that one trade alone has."""
    owners: dict[str, list[str]] = {}
    for trade in trades().values():
        for kind in trade.schema_types:
            owners.setdefault(kind, []).append(trade.name)
    return {kind: names[0] for kind, names in owners.items() if len(names) == 1}


def schema_type(industry: Industry | None) -> str:
    """The schema.org type for a site's owner: LocalBusiness, or a narrower type where one fits."""
    trade = trades().get(industry.trade or "") if industry else None
    if not (industry and trade):
        return _ANY_BUSINESS
    if industry.code == next(iter(trade.divisions.values())) and trade.schema_types:
        return trade.schema_types[0]
    stores = (kind for kind in (*trade.schema_types, "Store") if kind.endswith("Store"))
    return next(stores) if industry.code == _GOODS["retail"] else _ANY_BUSINESS
