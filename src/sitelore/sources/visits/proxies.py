"""Notices when a log holds a proxy's addresses instead of its visitors'."""

from bisect import bisect
from collections import Counter
from functools import cache
from ipaddress import ip_network
from pathlib import Path

ADVICE = (
    "Log the visitor's address (real_ip_header in nginx, mod_remoteip in Apache, trusted_proxies in Caddy), "
    "or add X-Forwarded-For to the log format."
)
_SAMPLE = 3000  # visitors of one site
_CROWD = 20  # browsers behind one address
_PROXY_ADDRESSES = 10


def proxy_owner(address: bytes) -> str | None:
    """Whose proxy a packed address is, if it is in a well-known range."""
    starts, ranges = _ranges(len(address))
    end, owner = ranges[bisect(starts, address) - 1]
    return owner if address <= end else None


@cache
def _ranges(size: int) -> tuple[list[bytes], list[tuple[bytes, str]]]:
    """Sorted, and led by the range that starts at the zero address, so that every address follows one."""
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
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

    def see(self, address: str, agent: str | None, owner: str | None) -> None:
        self._visits += 1
        if owner:
            self.owners[owner] += 1
        elif len(self._sample) < _SAMPLE:
            self._sample.add((address, agent))

    def proxy(self, requests: int) -> str | None:
        """Who stands between the site and most of its visitors, if anyone does."""
        if self.owners.total() > self._visits / 2:
            return self.owners.most_common(1)[0][0]
        browsers = Counter(address for address, _ in self._sample)
        crowds = sum(count for _, count in browsers.most_common(_PROXY_ADDRESSES) if count >= _CROWD)
        few_addresses = requests >= 200 and len(browsers) <= 3 and len(self._sample) >= 3 * len(browsers) > 0
        if few_addresses or crowds > len(self._sample) / 2:
            return "a proxy or a CDN (many browsers share a few addresses)"
        return None
