"""What a crawl may do."""

from __future__ import annotations

import os
import shutil
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING

from sitelore import __version__
from sitelore.model.errors import SiteloreError

if TYPE_CHECKING:
    from ssl import SSLContext

    from aiohttp.abc import AbstractResolver

DEFAULT_PAGES = 6
ROBOT_NAME = "sitelore"  # what robots.txt calls this crawler
_PURPOSE = "a robot that reads a few pages of a site for its metadata; obeys robots.txt"
USER_AGENT = f"{ROBOT_NAME}/{__version__} ({_PURPOSE})"
_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


@dataclass(frozen=True, kw_only=True)
class Settings:
    pages: int = DEFAULT_PAGES  # asked of one site, those that fail included
    allow_private: bool = False
    location_only: bool = False
    check_pointers: bool = False  # also ask for the pages that canonical, og:url and hreflang tags name
    delay: float = 1.0  # seconds between two requests to one host
    max_wait: float = 60.0  # a host that asks for a longer pause gets no further request
    timeout: float = 30.0  # for one page with its redirects; pauses do not count
    connect_timeout: float = 10.0
    max_bytes: int = 5 * 2**20  # of one page, unpacked
    max_redirects: int = 5
    hosts_at_once: int = 500
    resolver: AbstractResolver | None = None
    tls: SSLContext | None = None  # None trusts the system's authorities
    render: bool = False  # load in a browser the pages that stay empty
    render_timeout: float = 60.0  # for one page, with the pauses between its requests
    render_memory: int = 2 * 2**30  # bytes, of one browser's processes


def find_chromium() -> str:
    """The path of the browser to render with. The error says what is missing."""
    if not (find_spec("playwright") and find_spec("psutil")):
        raise SiteloreError(
            "--render needs the extra 'render'; in sitelore's folder, run: pip install '.[render]'"
        )
    named = os.environ.get("SITELORE_CHROMIUM")
    if path := next(filter(None, map(shutil.which, [named] if named else _BROWSERS)), None):
        return path
    if named:
        raise SiteloreError(f"SITELORE_CHROMIUM: {named} is not a program")
    raise SiteloreError(
        "--render needs Chromium or Chrome: put it on the PATH, or name it in SITELORE_CHROMIUM"
    )


def can_render() -> bool:
    try:
        return bool(find_chromium())
    except SiteloreError:
        return False
