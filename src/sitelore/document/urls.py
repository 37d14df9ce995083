"""Which site a URL belongs to."""

import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

_SHARED_HOSTS = {
    host: prefixes
    for host, *prefixes in map(
        str.split, Path(__file__).with_name("shared_hosts.txt").read_text("utf-8").splitlines()
    )
    if host != "#"
}
_PARTS = re.compile(
    r"(?:[a-zA-Z][\w+.-]*://|//)?(?:[^/?#@]*@)?(\[[^\]]*\]|[^/?#:]*)[^/?#]*([^?#]*)(\?[^#]*)?"
)
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?|jsp)$", re.IGNORECASE)


def _parts(url: str) -> tuple[str, str, str]:
    """Host, path and query. Unlike urlsplit, this never refuses and takes a bare host too."""
    match = _PARTS.match(url)
    assert match
    return match[1], match[2], match[3] or ""


@lru_cache(maxsize=4096)
def _plain_host(host: str) -> str:
    host = unquote(host).lower().rstrip(".").removeprefix("www.")
    if host.removeprefix("m.") in _SHARED_HOSTS:
        return host.removeprefix("m.")
    if "xn--" not in host:
        return host
    try:
        decoded = ".".join(
            label[4:].encode().decode("punycode") if label.startswith("xn--") else label
            for label in host.split(".")
        )
    except UnicodeError:
        return host
    return decoded if decoded.isprintable() else host  # Punycode can spell half a surrogate pair


def _account(host: str, path: str) -> str:
    if host not in _SHARED_HOSTS and not path.startswith("/~"):
        return ""
    segments = path.lower().split("/")[1:3]
    if segments and segments[0] not in _SHARED_HOSTS.get(host, ()):
        del segments[1:]
    return "".join(f"/{segment}" for segment in segments if segment)


def site_key(url: str) -> str:
    """The lower-case Unicode host without "www.", plus the account on a shared host."""
    host, path, _ = _parts(url.strip())
    host = _plain_host(host)
    return host + _account(host, path)


def page_key(url: str) -> str:
    """The path and query that name a page within its site: "" for the home page.

    Spellings of one URL (http or https, "www.", percent escapes, index.html) get one key.
    """
    host, path, query = _parts(url)
    path = path[len(_account(_plain_host(host), path)) :]
    return unquote(_INDEX_FILE.sub("", path).rstrip("/") + query.rstrip("?"))
