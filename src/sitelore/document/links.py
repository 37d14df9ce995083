"""Sorts a page's links into those to its own site and the rest."""

import string
from functools import lru_cache
from urllib.parse import quote, urljoin

from sitelore.document.encoding import query_encoding
from sitelore.document.layout import tidy, unescape
from sitelore.document.urls import site_key
from sitelore.model.document import Link

_MAX_TEXT = 80
_WHOLE = ("http://", "https://", "tel:", "mailto:", "javascript:")


@lru_cache(maxsize=1024)
def absolute(base: str, href: str) -> str:
    """The URL that `href` leads to, or "" if it is malformed."""
    try:
        return urljoin(base, href.strip())
    except ValueError:
        return ""


def with_queries_as_sent(links: list[Link], html: bytes) -> list[Link]:
    """The links of a page in a legacy encoding, such as "?p=контакты", lead where a browser's would."""
    if all(link.url.partition("?")[2].isascii() for link in links):
        return links
    if (encoding := query_encoding(html)) == "utf-8":
        return links

    def as_sent(url: str) -> str:
        start, mark, query = url.partition("?")
        return start + mark + quote(query, string.punctuation, encoding, "replace")

    return [Link(as_sent(link.url), link.text, link.forwards) for link in links]


def sort_links(url: str, base: str, anchors: list[tuple[str, str]]) -> tuple[list[Link], list[str]]:
    site = site_key(url)
    folder = absolute(base, ".")
    root = absolute(folder, "/")
    inside_root = root if site_key(root) == site else "\0"
    host = site.partition("/")[0] if site.isascii() else ""
    texts = dict(anchors) | {href: text for href, text in reversed(anchors) if len(text) > 1}
    inside: dict[str, Link] = {}
    outside = []
    for href, text in texts.items():
        if not href or href[0] == "#":
            continue
        target = href = unescape(href)
        # urljoin takes most of a page's time if it sees every link, so the plain cases go round it.
        if href[0] == "/" and href[1:2] != "/":
            target = root + href[1:]
        elif not href.startswith(_WHOLE):
            steps = href[: len(href) - len(href.lstrip("./"))]
            if ":" in href or "//" in steps or href[0] == "?" or steps[-1:] == ".":
                target = absolute(base, href)
            else:
                target = (absolute(folder, steps) if steps else folder) + href[len(steps) :]
        if target.startswith(inside_root) or (
            host in target.lower() and target[:4] == "http" and site_key(target) == site
        ):
            if "#" in target:
                target = target.partition("#")[0]
            if target not in inside:
                inside[target] = Link(target, tidy(unescape(text[:_MAX_TEXT])))
        elif not href.startswith("javascript:"):
            outside.append(href)
    return list(inside.values()), outside
