"""How the server is set up."""

from dataclasses import dataclass, field
from pathlib import Path

from sitelore import crawl


@dataclass(frozen=True, kw_only=True)
class Settings:
    db: Path
    host: str = "127.0.0.1"  # the interface
    names: tuple[str, ...] = ()  # that others reach it by, beside its IP addresses
    token: str | None = field(default=None, repr=False)  # needed to scan or correct
    geo_db: Path | None = None
    crawling: crawl.Settings = field(default_factory=crawl.Settings)  # for the scan box
