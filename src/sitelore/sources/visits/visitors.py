"""Turns addresses into distinct human visitors by place. Addresses go no further than this file."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sitelore.audience import sketch
from sitelore.model.errors import SiteloreError
from sitelore.model.visits import UNPLACED, SiteDay, Sketches
from sitelore.places import gazetteer
from sitelore.places.ip import GeoDatabase, open_geo_database, pack_address
from sitelore.sources.visits.proxies import ADVICE, CrowdWatch, proxy_owner

_VILLAGE = 10_000  # people; it has too few addresses to hide one among, so its visitors count for the region
_VERSION = re.compile(r"/\d+\.[\d.]+")
_COMPACT_AT = 4096  # marks in one sketch; it needs 1,024 at most
_region = cache(gazetteer.region)


class Geolocator:
    """Finds a visitor's place. The database is opened on first use, since most tables need none."""

    def __init__(self, database: Path | None = None) -> None:
        self._open: Callable[[], GeoDatabase] = cache(lambda: open_geo_database(database))
        self.locate = lru_cache(maxsize=100_000)(self._locate)
        if database:
            self._open()

    def _locate(self, address: str) -> tuple[str, int | str] | None:
        """An address in one spelling, and its place or the name of the proxy that owns it."""
        if not (packed := pack_address(address)):
            return None
        owner = proxy_owner(packed)
        # A firm's own database may know where its private networks are.
        place = self._open().locate_packed(packed) if owner in (None, "a private network") else None
        if place and place.region and place.population < _VILLAGE:
            place = _region(place.region) or place
        return packed.hex(), place.geonameid if place else owner or UNPLACED


class VisitorCounter:
    """A visitor is one address with one browser, or one id."""

    def __init__(self, path: Path, geolocator: Geolocator) -> None:
        self._path = path
        self._locate = geolocator.locate
        self._marks: defaultdict[SiteDay, dict[int, array[int]]] = defaultdict(dict)
        self._watches: defaultdict[str, CrowdWatch] = defaultdict(CrowdWatch)
        self._proxied: dict[str, str] = {}

    def add(self, site: str, day: str, place: int, visitor: str) -> None:
        places = self._marks[site, day]
        if (marks := places.get(place)) is None:
            marks = places[place] = array("H")
        marks.append(sketch.mark(visitor))
        if len(marks) > _COMPACT_AT:
            places[place] = array("H", sketch.highest(marks))

    def add_address(
        self, site: str | None, day: str, address: str, forwarded: str | None, agent: str | None
    ) -> bool:
        """False if `address` is no IP address. A bot, or a request to no known site, is passed over."""
        if not site or (agent and is_bot(agent)):
            return True
        found = forwarded and self._behind_proxies(forwarded)
        if not (found := found or self._locate(address) or self._behind_proxies(address)):
            return False
        address, place = found
        self._watches[site].see(address, agent, place if isinstance(place, str) else None)
        if isinstance(place, int):
            self.add(site, day, place, f"{address} {agent or ''}")
        return True

    def _behind_proxies(self, forwarded: str) -> tuple[str, int | str] | None:
        """The first hop of X-Forwarded-For that is no proxy."""
        hops = map(self._locate, forwarded.split(",", 10)[:10])
        return next((hop for hop in hops if hop and isinstance(hop[1], int)), None)

    def sketches(self, requests: int) -> dict[SiteDay, Sketches]:
        """Without the sites whose addresses are a proxy's. If all are such, the file is refused."""
        self._proxied = {site: who for site, watch in self._watches.items() if (who := watch.proxy(requests))}
        sketches = {
            (site, day): {place: sketch.pack(marks) for place, marks in places.items()}
            for (site, day), places in self._marks.items()
            if site not in self._proxied
        }
        if self._proxied and not sketches:
            who = next(iter(self._proxied.values()))
            raise SiteloreError(f"{self._path}: the addresses belong to {who}, not to visitors. {ADVICE}")
        return sketches

    def notes(self) -> list[str]:
        notes = [f"{site} is left out: its addresses belong to {who}" for site, who in self._proxied.items()]
        owners = {who for site, w in self._watches.items() if site not in self._proxied for who in w.owners}
        if owners:
            notes.append(f"some requests came through {', '.join(sorted(owners))} and are left out")
        return [*notes, ADVICE] if self._proxied else notes


@lru_cache(maxsize=50_000)
def is_bot(agent: str) -> bool:
    # The test is slow, and most agents differ from one already tested only in their version numbers.
    return agent == "-" or _is_bot_family(agent[:12] + _VERSION.sub("/1.0", agent[12:500]))


@lru_cache(maxsize=50_000)
def _is_bot_family(agent: str) -> bool:
    return bool(_bots().is_bot(agent))


@cache
def _bots() -> Any:
    from is_bot import Bots

    return Bots()
