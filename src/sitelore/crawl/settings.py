"""What a crawl may do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sitelore import __version__

if TYPE_CHECKING:
    from ssl import SSLContext

    from aiohttp.abc import AbstractResolver

DEFAULT_PAGES = 6
ROBOT_NAME = "sitelore"  # what robots.txt calls this crawler
_PURPOSE = "a robot that reads a few pages of a site for its metadata; obeys robots.txt"
USER_AGENT = f"{ROBOT_NAME}/{__version__} ({_PURPOSE})"


@dataclass(frozen=True, kw_only=True)
class Settings:
    pages: int = DEFAULT_PAGES  # asked of one site, those that fail included
    allow_private: bool = False
    location_only: bool = False
    delay: float = 1.0  # seconds between two requests to one host
    max_wait: float = 60.0  # a host that asks for a longer pause gets no further request
    timeout: float = 30.0  # for one page with its redirects; pauses do not count
    connect_timeout: float = 10.0
    max_bytes: int = 5 * 2**20  # of one page, unpacked
    max_redirects: int = 5
    hosts_at_once: int = 500
    resolver: AbstractResolver | None = None
    tls: SSLContext | None = None  # None trusts the system's authorities
