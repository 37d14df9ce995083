"""Imports OpenStreetMap extracts into a store, and checks the stored sites against them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from sitelore.engine.judging import refresh
from sitelore.engine.workers import Workers
from sitelore.model.errors import SiteloreError
from sitelore.model.streets import MapHouse, MapRoad
from sitelore.places.streets.rows import HouseRow, StreetRow, rows_of
from sitelore.store import Store

_REPORT_EVERY = 1_000_000


def import_streets(
    store: Store,
    files: Iterable[Path],
    *,
    replace: bool = False,
    jobs: int | None = 1,
    say: Callable[[str], None] = lambda _: None,
) -> list[str]:
    """Each file is stored whole or not at all. Returns a message for each one that was refused.

    With `replace`, the earlier extracts go when the first of these is stored.
    """
    refused, sites = [], set[str]()
    for path in files:
        try:
            store.streets.stage(_rows(path, say))
        except SiteloreError as error:  # the other files are still worth their time
            refused.append(str(error))
            continue
        with store.transaction():
            if replace:
                store.streets.clear()
                replace = False
            if store.streets.add_staged():
                sites.update(store.streets.sites_with_addresses())
                store.mark_stale(sites)
            else:
                say(f"{path}: nothing in it is new")
    with Workers(jobs) as workers:
        refresh(store, workers)
    if sites:
        checks = Counter(each.street_check for site in store.profiles(sites) for each in site.addresses)
        found = ", ".join(f"{check}: {count:,}" for check, count in checks.most_common() if check)
        say(f"Checked the addresses of {len(sites):,} stored sites ({found or 'none has a street'}).")
    return refused


def _rows(path: Path, say: Callable[[str], None]) -> Iterator[StreetRow | HouseRow]:
    from sitelore.sources.osm import read_map

    counts: Counter[type] = Counter()
    for number, thing in enumerate(read_map(path), 1):
        counts[type(thing)] += 1
        yield from rows_of(thing)
        if not number % _REPORT_EVERY:
            say(f"{path}: {number:,} houses and roads so far")
    if not counts:
        raise SiteloreError(f"{path}: has no addresses or named roads with coordinates")
    say(f"{path}: read {counts[MapHouse]:,} addresses and {counts[MapRoad]:,} pieces of road")
