"""Proxies from http_proxy, https_proxy, all_proxy and no_proxy.

aiohttp can read these itself, but it then also sends the passwords in ~/.netrc to sites.
"""

from urllib.request import getproxies, proxy_bypass

from yarl import URL

from sitelore.model.errors import SiteloreError


class Proxies:
    def __init__(self) -> None:
        named = getproxies()
        self._by_scheme = {
            scheme: _parse(named[key], f"{key}_proxy")
            for scheme in ("http", "https")
            if (key := scheme if scheme in named else "all") in named
        }

    def for_url(self, url: URL) -> URL | None:
        proxy = self._by_scheme.get(url.scheme)
        return None if not proxy or proxy_bypass(url.raw_authority) else proxy


def _parse(value: str, variable: str) -> URL:
    # The value may hold a password, so no message repeats it.
    try:
        url = URL(value if "://" in value else f"http://{value}")
    except ValueError:
        raise SiteloreError(f"{variable}: not a URL") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise SiteloreError(f"{variable}: only http:// and https:// proxies are supported")
    return url
