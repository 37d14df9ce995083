"""Notices when a log holds a proxy's addresses instead of its visitors'."""

import re
from bisect import bisect
from collections import Counter
from functools import cache, lru_cache
from ipaddress import ip_network
from pathlib import Path

RANGES = Path(__file__).with_suffix(".txt")
_SAMPLE = 3000  # visitors of one site
_CROWD = 20  # browsers behind one address
_PROXY_ADDRESSES = 10
_FEW_NETWORKS = 8  # of 65,536 addresses; a town's people come through many more, with their phones
_CDN_AGENT = re.compile(
    r"(?i)(?!mozilla|.*(?:bot|health|monitor|probe|check))"
    r".*(?:cloudfront|apigateway|cdn|akamai|fastly|edgecast|varnish|front ?door)"
)
PRIVATE = "a private network"


@lru_cache(maxsize=50_000)
def is_cdn_agent(agent: str) -> bool:
    """Whether a CDN has written its own name where the browser's was."""
    return bool(_CDN_AGENT.match(agent[:200]))


def proxy_owner(address: bytes) -> str | None:
    """Whose proxy a packed address is, if it is in a well-known range."""
    starts, ranges = _ranges(len(address))
    end, owner = ranges[bisect(starts, address) - 1]
    return owner if address <= end else None


@cache
def _ranges(size: int) -> tuple[list[bytes], list[tuple[bytes, str]]]:
    """Sorted, and led by the range that starts at the zero address, so that every address follows one."""
    lines = RANGES.read_text("utf-8").splitlines()
    owners = (line.split(": ") for line in lines if not line.startswith("#"))
    networks = ((ip_network(text), owner) for owner, texts in owners for text in texts.split())
    ranges = sorted((n[0].packed, n[-1].packed, owner) for n, owner in networks if len(n[0].packed) == size)
    return [start for start, _, _ in ranges], [(end, owner) for _, end, owner in ranges]


class CrowdWatch:
    """Watches one site's addresses."""

    def __init__(self) -> None:
        self.owners: Counter[str] = Counter()
        self._visits = 0
        self._sample: set[tuple[str, str | None]] = set()
        self._forwarded = 0

    def see(self, address: str, agent: str | None, owner: str | None, is_forwarded: bool) -> None:
        """`address` is in hexadecimal."""
        self._visits += 1
        self._forwarded += is_forwarded
        if owner:
            self.owners[owner] += 1
        elif len(self._sample) < _SAMPLE:
            self._sample.add((address, agent))

    def listed_proxy(self) -> str | None:
        """The owner of the known ranges that most visits come from, if they do."""
        return self.owners.most_common(1)[0][0] if self.owners.total() > self._visits / 2 else None

    def likely_proxy(self, requests: int) -> str | None:
        """What shows that a proxy which no list knows stands between the site and its visitors, as a term."""
        browsers, visitors = Counter(address for address, _ in self._sample), len(self._sample)
        crowds = sum(count for _, count in browsers.most_common(_PROXY_ADDRESSES) if count >= _CROWD)
        if crowds > visitors / 2 or (
            requests >= 200 and len(browsers) <= 3 and visitors >= 3 * len(browsers) > 0
        ):
            return "few-addresses"
        is_busy = self._kinds_of_browser() >= 5 and visitors >= min(300, 2 * len(browsers))
        return "few-networks" if is_busy and self.is_narrow() else None

    def is_narrow(self) -> bool:
        """Whether nearly all of many peers lie in a few networks: a /16 in IPv4, a /32 in IPv6."""
        if len(self._sample) < 100 or self._forwarded > self._visits / 2:
            return False
        networks = Counter(address[: 4 if len(address) == 8 else 8] for address, _ in self._sample)
        return sum(count for _, count in networks.most_common(_FEW_NETWORKS)) >= 0.95 * len(self._sample)

    def has_one_address(self) -> bool:
        return len({address for address, _ in self._sample}) == 1

    def _kinds_of_browser(self) -> int:
        return len({agent for _, agent in self._sample})
