"""Turns addresses into distinct human visitors by place. Addresses go no further than this file."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sitelore.audience import sketch
from sitelore.language.wording import worded_error, wording
from sitelore.model.errors import SiteloreError
from sitelore.model.visits import UNPLACED, SiteDay, Sketches
from sitelore.places import gazetteer
from sitelore.places.ip import GeoDatabase, open_geo_database, pack_address
from sitelore.sources.visits.proxies import PRIVATE, CrowdWatch, is_cdn_agent, proxy_owner

_VILLAGE = 10_000  # people; it has too few addresses to hide one among, so its visitors count for the region
_VERSION = re.compile(r"/\d+\.[\d.]+")
_BETWEEN_HOPS = re.compile(r"""(?:[\s,;+"'()]|%2[0Cc]|\\x2[02]|[Ff]or=)+""")
_HOST_NAME = re.compile(r"[\w.-]+\.[a-zA-Z]{2,}")
_MOST_HOPS = 12
_COMPACT_AT = 4096  # marks in one sketch; it needs 1,024 at most
_region = cache(gazetteer.region)


class Geolocator:
    """Finds a visitor's place. The database is opened on first use, since most tables need none.

    `trusting` takes addresses that only behave like a proxy's, as those of a campus do, for visitors' own.
    """

    def __init__(self, database: Path | None = None, *, trusting: bool = False) -> None:
        self.trusting = trusting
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
        place = self._open().locate_packed(packed) if owner in (None, PRIVATE) else None
        if place and place.region and place.population < _VILLAGE:
            place = _region(place.region) or place
        return packed.hex(), place.geonameid if place else owner or UNPLACED


class VisitorCounter:
    """A visitor is one address with one browser, or one id."""

    def __init__(self, path: Path, geolocator: Geolocator) -> None:
        self._path = path
        self._locate, self._trusting = geolocator.locate, geolocator.trusting
        self._marks: defaultdict[SiteDay, dict[int, array[int]]] = defaultdict(dict)
        self._watches: defaultdict[str, CrowdWatch] = defaultdict(CrowdWatch)
        self._proxied: dict[str, str] = {}
        self._addresses = self._names = 0  # visits that have the one, or a host name in its place
        self._has_hidden_agents = False
        self._bot = ""  # one agent that was left out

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
        agent = agent and plain_agent(agent)
        if is_hidden := bool(agent and is_cdn_agent(agent)):
            agent = None
        if not site or (agent and is_bot(agent)):
            self._bot = (site and agent) or self._bot
            return True
        found = self._first_visitor(forwarded) if forwarded else None
        is_forwarded = bool(found and isinstance(found[1], int))
        if not is_forwarded:
            found = self._locate(address) or self._first_visitor(address)
            is_forwarded = ", " in address
        if not found:
            is_name = bool(_HOST_NAME.fullmatch(address))
            self._names += is_name
            return is_name
        address, place = found
        self._addresses += 1
        self._has_hidden_agents |= is_hidden and isinstance(place, int)
        self._watches[site].see(address, agent, place if isinstance(place, str) else None, is_forwarded)
        if isinstance(place, int):
            self.add(site, day, place, f"{address} {agent or ''}")
        return True

    def _first_visitor(self, forwarded: str) -> tuple[str, int | str] | None:
        """The first hop of X-Forwarded-For that is no proxy, or else the first proxy."""
        hops = filter(None, map(self._locate, _BETWEEN_HOPS.split(forwarded, _MOST_HOPS)[:_MOST_HOPS]))
        return min(hops, key=lambda hop: isinstance(hop[1], str), default=None)

    def sketches(self, requests: int) -> dict[SiteDay, Sketches]:
        """Without the sites whose addresses are a proxy's. If all are such, the file is refused."""
        # Where a visitor's host name stands in a virtual host's place, each "site" has one address.
        lone = [watch for watch in self._watches.values() if watch.has_one_address()]
        if self._names > self._addresses or len(lone) > max(30, 0.95 * len(self._watches)):
            raise worded_error(SiteloreError, "tables.host-names", file=self._path)
        for site, watch in self._watches.items():
            if who := watch.listed_proxy() or (not self._trusting and watch.likely_proxy(requests)):
                self._proxied[site] = who
        sketches = {
            (site, day): {place: sketch.pack(marks) for place, marks in places.items()}
            for (site, day), places in self._marks.items()
            if site not in self._proxied
        }
        if self._proxied and not sketches:
            who = next(iter(self._proxied.values()))
            raise worded_error(SiteloreError, "tables.proxied", file=self._path, owner=who)
        return sketches

    def notes(self) -> list[str]:
        left_out = self._proxied.items()
        notes = [wording()("tables.proxied", file=f"{site} is left out", owner=who) for site, who in left_out]
        kept = {site: watch for site, watch in self._watches.items() if site not in self._proxied}
        if owners := {who for watch in kept.values() for who in watch.owners}:
            notes.append(f"some requests came through {', '.join(sorted(owners))} and are left out")
        if not self._trusting and (narrow := [site for site, watch in kept.items() if watch.is_narrow()]):
            notes.append(
                f"nearly all visitors of {', '.join(narrow[:5])} come from a few networks; "
                "if those are a proxy's, the place is the proxy's too"
            )
        if self._names:
            notes.append(f"{self._names:,} visits have a host name for an address, and are left out")
        if self._has_hidden_agents:
            notes.append("a CDN has put its own user agent in place of the browser's, so bots count too")
        if self._bot and not self._watches:
            notes.append(f"every user agent is a bot's or is empty, such as {self._bot[:80]!r}")
        return notes


@lru_cache(maxsize=50_000)
def plain_agent(agent: str) -> str:
    """IIS writes a space as "+"; CloudFront as "%20", and at times escapes that again."""
    return agent if " " in agent else unquote(unquote(agent)).replace("+", " ")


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
