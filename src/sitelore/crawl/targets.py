"""From what people type to the sites to crawl."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import quote

from yarl import URL

from sitelore.document.urls import host_of, page_key, site_key

_SCHEME = re.compile(r"[a-zA-Z][\w+-]*:(?!\d+(?:[/?#]|$))")  # "localhost:8000" has none
_HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[\da-f.]*:[\da-f:.]+", re.ASCII)
_MAX_URL_LENGTH = 2000
_LOST_BYTE = re.compile("[\udc80-\udcff]")  # how aiohttp keeps a header that is not UTF-8


@dataclass
class Target:
    """A site, and the URLs on it that were asked for."""

    site: str
    urls: list[URL] = field(default_factory=list)  # empty if what was typed is no URL
    is_bare: bool = True  # no scheme was typed, so http will do where https does not
    known: dict[str, str] = field(default_factory=dict)  # the URLs that the last answer rests on, by key

    @property
    def host(self) -> str:
        return host_of(self.site)

    @property
    def asked(self) -> set[str]:
        """Names each URL however it is spelt."""
        return {f"{url.explicit_port or ''}{page_key(str(url))}" for url in self.urls}


def web_url(text: str, base: URL | None = None) -> URL | None:
    """The http or https URL, without a fragment or a password; None if the text is none."""
    text = _LOST_BYTE.sub(lambda byte: quote(byte[0], errors="surrogateescape"), text.strip())
    try:
        url = base.join(URL(text)) if base else URL(text)
        is_web = url.scheme in ("http", "https") and _HOST.fullmatch(url.raw_host or "") and url.port
        return url.with_fragment(None).with_user(None) if is_web and len(text) <= _MAX_URL_LENGTH else None
    except ValueError:
        return None


def typed_url(text: str) -> URL | None:
    text = text.strip()
    return web_url(text if _SCHEME.match(text) else f"https://{text.removeprefix('//')}")


def typed_site(text: str) -> str:
    """The key of the site that a typed URL or bare domain names."""
    url = typed_url(text)
    return site_key(str(url)) if url else text.strip()


def plan(texts: Iterable[str]) -> list[Target]:
    """One target a site, in the order of first mention."""
    targets: dict[str, Target] = {}
    for text in texts:
        site = typed_site(text)
        target = targets.setdefault(site, Target(site))
        if url := typed_url(text):
            if not target.urls:
                target.is_bare = not _SCHEME.match(text.strip())
            target.urls.append(url)
    return list(targets.values())


def home_of(url: URL) -> URL:
    """The root of the host or, on a shared host, of the account."""
    depth = site_key(str(url)).count("/")
    if depth and not page_key(str(url)):
        return url
    account = "/".join(url.raw_parts[1 : depth + 1])
    return url.with_path(f"/{account}/" if account else "/", encoded=True)
