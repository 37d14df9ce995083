"""Reads the text that only a page's scripts hold, without running them.

This module spares an ordinary page the work. The others are loaded when a page first needs them.
"""

import re
from collections.abc import Iterator

from resiliparse.parse.html import ElementNode

from sitelore.document.urls import page_key
from sitelore.model.document import EMPTY_PAGE, Scripted
from sitelore.model.page import Page

_THIN_PAGE = 1500  # characters; with fewer, an app's page may be a menu and a footer around a gap
_INLINE = "script:not([src]):not([type*='ld+json']):not(:empty)"
_LOADERS = "script[src], script[data-src], link[rel*=preload], link[rel=prefetch], #___gatsby"
# A bundler puts a hash of its content in a file's name. A site that is written by hand names its data.
_OF_AN_APP = re.compile(
    r"/_n[eu]xt/|/page-data/|(?:[.-](?=[\w-]*[\dA-Z])[\w-]{8,}(?:\.chunk)?"
    r"|\b(?:config|content|data|i18n|translations?)(?:\.min)?)\.m?js(?:\?|$)"
)
_ADDRESS_KEYS = {
    word: re.compile(word + r"""(?:Line1)?\\?["']?\s*:\s*\\?["']""")
    for word in ("ddress", "treet", "LocationFormatted")
}


def read_scripts(page: Page, root: ElementNode, base: str, shown: str, is_home: bool) -> Scripted:
    """What the scripts add to the text that is `shown`."""
    if len(shown) < _THIN_PAGE:
        hrefs = list(_loaded_by(root, page.url))
        if len(shown) < EMPTY_PAGE or any(map(_OF_AN_APP.search, hrefs)):
            from sitelore.document.scripts.reading import read_app

            return read_app(page, root, base, shown, hrefs)
    # A site builder keeps the owner's address among the settings of every page.
    if is_home and (scripts := list(filter(_names_an_address, root.query_selector_all(_INLINE)[:]))):
        from sitelore.document.scripts.reading import read_settings

        return read_settings(scripts, shown)
    return Scripted()


def _loaded_by(root: ElementNode, url: str) -> Iterator[str]:
    for element in root.query_selector_all(_LOADERS)[:]:
        if element.id == "___gatsby":
            yield f"/page-data{page_key(url).partition('?')[0] or '/index'}/page-data.json"
        elif not element.hasattr("nomodule"):
            yield from filter(None, map(element.getattr, ("src", "data-src", "href")))


def _names_an_address(script: ElementNode) -> bool:
    code = script.text or ""
    return any(word in code and key.search(code) for word, key in _ADDRESS_KEYS.items())
