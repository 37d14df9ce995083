"""Finds the scheme and the host name at which a site answers."""

from yarl import URL

from sitelore.crawl.failure import FetchError
from sitelore.crawl.fetcher import Fetcher
from sitelore.crawl.targets import Target
from sitelore.model.outcome import Cause

# After these another door may open. The most telling comes first.
_CLOSED = (Cause.TLS, Cause.BAD_RESPONSE, Cause.NO_CONNECTION)


async def find_door(fetcher: Fetcher, target: Target) -> URL:
    """The target's first URL, changed so that its robots.txt answers."""
    if not target.urls:
        raise FetchError(Cause.INVALID_URL)
    url = target.urls[0]
    try:
        return await _try_schemes(fetcher, url, target.is_bare)
    except FetchError as error:
        host = url.raw_host or ""
        if error.outcome.cause != Cause.NO_SUCH_HOST:
            raise
    twin = host.removeprefix("www.") if host.startswith("www.") else f"www.{host}"
    return await _try_schemes(fetcher, url.with_host(twin), target.is_bare)


async def _try_schemes(fetcher: Fetcher, url: URL, is_bare: bool) -> URL:
    failures = []
    for scheme in _schemes(url, is_bare):
        try:
            await fetcher.robots(url.with_scheme(scheme))
            return url.with_scheme(scheme)
        except FetchError as error:
            if error.outcome.cause not in _CLOSED:
                raise
            failures.append(error.outcome)
    telling = min(failures, key=lambda outcome: _CLOSED.index(outcome.cause))
    raise FetchError(telling.cause, telling.detail)


def _schemes(url: URL, is_bare: bool) -> tuple[str, ...]:
    """Whoever typed https:// never gets http."""
    if url.explicit_port:
        return ("http" if is_bare and url.explicit_port not in (443, 8443) else url.scheme,)
    if url.scheme == "http":
        return "http", "https"
    return ("https", "http") if is_bare else ("https",)
