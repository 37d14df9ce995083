"""Sorts a page's links into those to its own site and the rest."""

from collections.abc import Iterable
from html import unescape
from urllib.parse import urljoin

from sitelore.document.layout import tidy
from sitelore.document.urls import site_key
from sitelore.model.document import Link

_MAX_TEXT = 80


def absolute(base: str, href: str) -> str:
    """The URL that `href` leads to, or "" if it is malformed."""
    try:
        return urljoin(base, href.strip())
    except ValueError:
        return ""


def sort_links(url: str, base: str, anchors: Iterable[tuple[str, str]]) -> tuple[list[Link], list[str]]:
    site = site_key(url)
    root = absolute(base, "/")
    folder = absolute(base, ".")
    root_is_inside = site_key(root) == site
    inside: dict[str, Link] = {}
    outside: dict[str, None] = {}
    for href, text in anchors:
        href = (unescape(href) if "&" in href else href).strip()
        target = href.partition("#")[0]
        if not target:
            continue
        # urljoin takes most of a page's time if it sees every link, so the two plain cases go round it.
        if target[0] == "/" and target[1:2] != "/":
            target = root + target[1:]
        elif target[0].isalnum() and ":" not in target and "./" not in target:
            target = folder + target
        elif not target.startswith(("http://", "https://", "tel:", "mailto:", "javascript:")):
            target = absolute(base, target)
        if (root_is_inside and target.startswith(root)) or (
            target[:4] == "http" and site_key(target) == site
        ):
            known = inside.get(target)
            if not (known and known.text):
                inside[target] = Link(target, tidy(text)[:_MAX_TEXT])
        elif not href.startswith("javascript:"):
            outside[href] = None
    return list(inside.values()), list(outside)
