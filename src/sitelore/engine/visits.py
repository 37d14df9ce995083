"""Imports logs and visit tables into a store, and judges their sites."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sitelore.audience.baseline import own_baseline
from sitelore.audience.segments import total
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Profile
from sitelore.model.visits import UNPLACED, Rule, Shares, ends
from sitelore.sources.visits import Geolocator, read_visits
from sitelore.store import Store


@dataclass
class Imported:
    profiles: list[Profile] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # a message for each file of which nothing was stored


def import_visits(
    store: Store,
    files: Iterable[Path],
    rule: Rule,
    *,
    geo_db: Path | None = None,
    site: str | None = None,
    log_format: str | None = None,
    count: str | None = None,
    trust_addresses: bool = False,
    say: Callable[[str], None] = lambda _: None,
) -> Imported:
    """Each file is stored whole or not at all, before `say` hears of it."""
    geolocator, imported, sites = Geolocator(geo_db, trusting=trust_addresses), Imported(), set()
    for path in files:
        try:
            found = read_visits(path, geolocator, site, log_format, count)
        except SiteloreError as error:  # the other files are still worth their time
            imported.refused.append(str(error))
            continue
        store.add_visits(found, rule)
        sites.update(found.sites)
        days = {end for _, day in (*found.counts, *found.sketches) if day for end in ends(day)}
        span = f", {min(days)} to {max(days)}" if days else ""
        outcome = f"stored (sites: {len(found.sites):,}{span})" if found.sites else "nothing to store"
        for note in (outcome, *found.notes):
            say(f"{path}: {note}")
    imported.profiles = _judge(store, sorted(sites))
    return imported


def judge_again(store: Store, rule: Rule) -> list[Profile]:
    """Judge all stored visits by another rule."""
    return _judge(store, store.set_visit_rule(rule))


def choose_baseline(choice: str) -> Literal["auto", "shipped"] | Shares:
    """Any other choice is the path of a table of places and their visitors."""
    if choice in ("auto", "shipped"):
        return "auto" if choice == "auto" else "shipped"
    path = Path(choice)
    table = read_visits(path, Geolocator(), "baseline.invalid", None)
    visitors = total(table.counts.values())
    del visitors[UNPLACED]
    if len(shares := own_baseline(visitors)) < 2:
        raise SiteloreError(f"{path}: a baseline needs the visitors of two regions or more")
    return shares


def _judge(store: Store, sites: list[str]) -> list[Profile]:
    store.update_baseline()
    store.refresh()
    profiles = {profile.site: profile for site in sites if (profile := store.profile(site))}
    return list(profiles.values())
