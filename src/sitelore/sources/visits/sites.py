"""Names the site that a line or a row is about."""

from functools import lru_cache
from pathlib import Path

from sitelore.document.urls import host_of, site_key
from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.model.visits import is_site_name


class Sites:
    def __init__(self, path: Path, default: str | None) -> None:
        self._path = path
        self._default = default and site_named(default)
        self._missed = False
        if default and not self._default:
            raise SiteloreError(f"--site {default}: not a host name, such as example.com")

    def of(self, host: str | None) -> str | None:
        site = (host and site_named(host)) or self._default
        if site and site != self._default:
            site = site.replace(site.partition("/")[0], host_of(site), 1)  # a logged port is a backend's
        if not site:
            self._missed = True
        return site

    def notes(self, found_any: bool) -> list[str]:
        if self._missed and not found_any:
            raise worded_error(SiteloreError, "tables.no-site-named", file=self._path)
        if self._missed:
            return ["visits that name no site are left out; --site HOST names it"]
        return [] if found_any else ["it holds no human visitors"]


@lru_cache(maxsize=50_000)
def site_named(host: str) -> str | None:
    """The site of a host or URL. A server that is asked by its address, or as "_", has none."""
    host = host.strip()
    if "." not in host or " " in host or host.startswith("/"):
        return None
    site = site_key(host if "://" in host else f"http://{host}")
    return site if is_site_name(site) and ("://" in host or not host_of(site)[-1].isdigit()) else None
