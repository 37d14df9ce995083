"""Which site a URL belongs to, and which page of it."""

import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

_LINES = Path(__file__).with_name("shared_hosts.txt").read_text("utf-8").splitlines()
_SHARED_HOSTS = {host: patterns for host, *patterns in map(str.split, _LINES) if host != "#"}
_PARTS = re.compile(
    r"(?:[a-zA-Z][\w+.-]*://|//)?(?:[^/?#@]*@)?(\[[^\]]*\]|[^/?#:]*)(?::0*(\d*))?[^/?#]*([^?#]*)(\?[^#]*)?"
)
_USUAL_PORTS = (None, "", "80", "443")
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?|jsp)$", re.IGNORECASE)
_NOT_A_PAGE = re.compile(
    r"\.(?:jpe?g|png|gif|svg|webp|avif|ico|bmp|tiff?|pdf|djvu|docx?|xlsx?|pptx?|od[ts]|rtf|txt|csv|xml|rss|json|"
    r"js|css|zip|rar|7z|gz|exe|apk|dmg|mp[34]|avi|mov|webm|swf|ics|vcf|sig)(?:\?|$)",
    re.IGNORECASE,
)
_MOBILE = ("m", "mobile", "mbasic", "web")
_LOCALE = re.compile(r"[a-z]{2}(?:-[a-z]{2})?")
_KEPT_ESCAPED = re.compile("[#\x00-\x1f\x7f-\x9f\udc80-\udcff]")  # the last are bytes of a legacy encoding
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\udc80-\udcff]")


def site_key(url: str) -> str:
    """The lower-case Unicode host without "www.", any unusual port, and the account on a shared host."""
    return _split(url)[0]


def page_key(url: str) -> str:
    """The path and query that name a page within its site: "" for the home page.

    Spellings of one URL (http or https, "www.", percent escapes, index.html) get one key.
    """
    _, path, query = _split(url)
    key = _INDEX_FILE.sub("", path).rstrip("/") + query.rstrip("?")
    if "%" not in key:
        return key
    return _KEPT_ESCAPED.sub(_escape, unquote(key, errors="surrogateescape"))


def tidy_url(url: str) -> str:
    """With escapes in place of the characters that a terminal would obey."""
    return url if url.isprintable() else _CONTROL.sub(_escape, url)


def host_of(site: str) -> str:
    """A site's key without its port and account."""
    host = site.partition("/")[0]
    return host if host.endswith("]") else host.rpartition(":")[0] or host


def may_be_a_page(url: str) -> bool:
    """False for what is named as a picture, a document, a script or the like."""
    return not _NOT_A_PAGE.search("".join(_split(url)[1:]))


def names_an_index_file(url: str) -> bool:
    return bool(_INDEX_FILE.search(_split(url)[1]))


@lru_cache(maxsize=256)  # a URL's site, page and kind are asked for one after another
def _split(url: str) -> tuple[str, str, str]:
    """The site, and the path and query within it. Unlike urlsplit, this takes any text at all."""
    match = _PARTS.match(tidy_url(url.strip()))
    assert match
    host, port, path, query = _plain_host(match[1]), match[2], match[3], match[4] or ""
    site = host if port in _USUAL_PORTS else f"{host}:{port}"
    patterns = _SHARED_HOSTS.get(host, _SHARED_HOSTS.get(f"*.{host}"))
    if patterns is None and not path.startswith("/~"):
        return site, path, query
    for pattern in (*(patterns or ()), "*"):
        if not (account := _account_pattern(pattern).match(path + query)):
            continue
        if "?" in pattern:  # the rest of such a query is a tab or a tracker
            return f"{site}/{pattern.removesuffix('*')}{account[1].lower()}", "", ""
        return site + account[0].lower(), path[account.end() :], query
    return site, path, query


@lru_cache
def _account_pattern(pattern: str) -> re.Pattern[str]:
    path, _, name = pattern.partition("?")
    start = "/" + re.escape(path).replace(r"\*", "[^/?]+")
    return re.compile(rf"{start}\?(?:.*&)?{name[:-1]}([^&]+)" if name else start, re.IGNORECASE)


@lru_cache(maxsize=4096)
def _plain_host(host: str) -> str:
    host = tidy_url(unquote(host)).lower().rstrip(".").removeprefix("www.")
    label, _, parent = host.partition(".")
    if f"*.{parent}" in _SHARED_HOSTS and (label in _MOBILE or _LOCALE.fullmatch(label)):
        return parent
    if parent in _SHARED_HOSTS and label in _MOBILE:
        return parent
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


def _escape(match: re.Match[str]) -> str:
    return quote(match[0], errors="surrogateescape")
