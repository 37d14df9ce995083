"""Finds the elements whose attributes hide their text from every reader."""

import re
from functools import lru_cache

from resiliparse.parse.html import ElementNode

_STYLE = re.compile(r"""style=(?:"([^"]{8,400})"|'([^']{8,400})')""")
_MAX_STYLES, _MAX_ELEMENTS = 8, 2000
_ANCESTORS = 8
_SWITCHED_TAGS = ("nav", "form", "dialog", "details")
_LEAVES = ("p", "span", "a")
_SWITCHED = re.compile(
    "tab(?!le)|menu|nav|modal|popup|pop-up|dialog|drop|collaps|accordion|spoiler|toggle|slide|carousel|tooltip"
    "|form|load|alert|cookie|mobile|sr-only|screen-?reader|visually|skip|logo"
    "|itemprop|itemscope|vcard|aria-|role=|testimonial|review|rotat|faq|answer|success|error|gm-style|ymaps"
)
_OUT_OF_SIGHT = re.compile(
    r"(?:text-indent|left|top)\s*:\s*-(?:999|\d{4})|font-size\s*:\s*[12]p[xt]"
    r"|(?<!-)height\s*:\s*[01](?:px)?\s*;.{0,80}overflow\s*:\s*hidden"
    r"|overflow\s*:\s*hidden.{0,80}(?<!-)height\s*:\s*[01](?:px)?\s*;"
)
# On a wrapper this only closes the gaps between its children, which set a size of their own.
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?:px|pt|em)?\s*;")
_COLOUR = re.compile(r"(background|(?<!-)color)(?:-color)?\s*:\s*(#\w{3,6}|white|black)\s*;")
_COLOUR_NAMES = {"white": "#ffffff", "#fff": "#ffffff", "black": "#000000", "#000": "#000000"}
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")


def hidden_elements(body: ElementNode, html: str) -> list[ElementNode]:
    """Tabs, menus and dialogs, which a script shows on demand, are not among them."""
    # The styles are sifted in the source, since a Python object for each styled element costs too much.
    styles = sorted(filter(_conceals, {double or single for double, single in _STYLE.findall(html)}))
    selectors = ["[hidden]", *(f'[style="{_escape(style)}"]' for style in styles[:_MAX_STYLES])]
    return list(filter(_is_hidden, body.query_selector_all(", ".join(selectors))[:_MAX_ELEMENTS]))


def _escape(style: str) -> str:
    return re.sub(r"[^\w :;#.-]", lambda match: f"\\{ord(match[0]):x} ", style)


@lru_cache(maxsize=4096)
def _conceals(style: str) -> bool:
    style = f"{style.lower()};"
    if _OUT_OF_SIGHT.search(style) or _NO_SIZE.search(style) or _NOT_DISPLAYED.search(style):
        return True
    colours = {role: _COLOUR_NAMES.get(value, value) for role, value in _COLOUR.findall(style)}
    return len(colours) == 2 and colours["color"] == colours["background"]


def _is_hidden(element: ElementNode) -> bool:
    style = "display:none" if element.hasattr("hidden") else f"{element['style'].lower()};"
    if not _OUT_OF_SIGHT.search(style):
        has_handle = any(name == "id" or name.startswith("data-") for name in element.attrs)
        if has_handle and _NOT_DISPLAYED.search(style):  # by which a script can show it
            return False
        if _NO_SIZE.search(style) and element.tag not in _LEAVES:
            return False
    ancestor: ElementNode | None = element
    for _ in range(_ANCESTORS):
        # The body's classes describe the layout, such as "menu-left".
        if not ancestor or ancestor.tag == "body":
            break
        written = " ".join(f"{name}={ancestor[name]}" for name in ancestor.attrs).lower()
        if ancestor.tag in _SWITCHED_TAGS or _SWITCHED.search(written):
            return False
        ancestor = ancestor.parent_element
    return True
