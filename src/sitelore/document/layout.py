"""Lays a page out in lines, as a browser would.

A Python object for each node would cost more than all the rest of a scan, so the parser's own
text extraction does the walk. It keeps headings and links; the few elements that begin a zone or
hide text get a mark at each end beforehand, in characters that Unicode sets aside for such use.
"""

import re
from unicodedata import normalize
from zlib import crc32

from msgspec import Struct
from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import ElementNode, HTMLTree

from sitelore.document.limits import within_limits
from sitelore.model.document import Block, Zone

# Each selector is a walk over the whole tree, so these are few.
_ZONES = "header, footer, aside, #header, .header, [id*=footer], [class*=footer]:not([class*=footer] *)"
_FOOTER_NAME = re.compile(r"(?:^| )(?:site|page|main|b|l|t)?[-_]?footer")  # not "card-footer"
_NOT_TEXT = ["img, input, select, textarea, svg"]

_OPENS_ZONE = {zone: chr(0xFDD0 + zone) for zone in Zone}
_OPENS_HIDDEN, _CLOSES, _SEAM, _LINK_START, _LINK_END = map(chr, range(0xFDD8, 0xFDDD))
# Led by one class, and not by a choice, the pattern lets `re` skip through the text.
_MARK_OR_HEADING = re.compile("([<\ufdd0-\ufdd4\ufdd8\ufdd9](?:(?<!<)|/?h[1-6]>))")
_LINK = re.compile(r'<a href="([^"]*)">([^<]*)')
_LINK_TAG = re.compile(r'<a href="[^"]*">')
_OTHER_TAG = re.compile(r"</?(?:p|br|pre|ul|ol|li)>")
# Two spans that touch are two words, which a style sheet parts, unless they spell one word.
_SEAM_BETWEEN_WORDS = re.compile(rf"{_SEAM}(?<![A-ZА-ЯЁ(«-]{_SEAM})(?=[A-ZА-ЯЁ+(]|(?<!\d{_SEAM})\d)")
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ue000-\uf8ff\ufdd0-\ufdef\ufeff]"
)


class Layout(Struct):
    lines: list[str]
    blocks: list[Block]
    anchors: list[tuple[str, str]]  # href and text, both still escaped


def parse_html(html: str) -> HTMLTree:
    return HTMLTree.parse(within_limits(html.replace("</span><span", f"</span>{_SEAM}<span")))


def tidy(text: str) -> str:
    text = normalize("NFC", " ".join(text.split()))
    return text if text.isprintable() else " ".join(_UNPRINTABLE.sub("", text).split())


def unescape(text: str) -> str:
    """Undoes the escapes that the extraction makes, and no others."""
    if "&" not in text:
        return text
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"').replace("&amp;", "&")


def lay_out(tree: HTMLTree, hidden_elements: list[ElementNode]) -> Layout:
    """The page's lines and links. This leaves marks in the tree."""
    _mark(tree, hidden_elements)
    html = extract_plain_text(
        tree,
        preserve_formatting="minimal_html",
        links=True,
        list_bullets=False,
        form_fields=True,
        noscript=True,
        skip_elements=_NOT_TEXT,
    )
    layout = Layout([], [], _LINK.findall(html))  # before letters are composed: URLs must stay as they are
    html = normalize("NFC", html)
    html = _OTHER_TAG.sub("", _LINK_TAG.sub(_LINK_START, html.replace("</a>", _LINK_END)))
    html = html.replace(_LINK_END + _LINK_START, " ").replace("\t\t", "\n")  # tabs part a table's cells
    html = html.replace("[ ", "\n").replace(" ]", "\n")  # brackets stand for a button
    if _SEAM in html:
        html = _SEAM_BETWEEN_WORDS.sub(" ", html).replace(_SEAM, "")

    states = [(Zone.MAIN, 0, False)]
    first, *rest = _MARK_OR_HEADING.split(html)
    _add_lines(layout, first, *states[0])
    for mark, text in zip(rest[::2], rest[1::2], strict=True):
        zone, heading, hidden = states[-1]
        if mark == _CLOSES or mark[:2] == "</":
            del states[max(1, len(states) - 1) :]
        elif mark == _OPENS_HIDDEN:
            states.append((zone, heading, True))
        elif mark[0] == "<":
            states.append((zone, int(mark[2]), hidden))
        else:
            states.append((zone if zone == Zone.FOOTER else Zone(ord(mark) - 0xFDD0), heading, hidden))
        if not text.isspace():
            _add_lines(layout, text, *states[-1])
    return layout


def _add_lines(layout: Layout, text: str, zone: Zone, heading: int, hidden: bool) -> None:
    zone_of_links = zone if zone or heading else Zone.MENU
    add_line, add_block = layout.lines.append, layout.blocks.append
    for line in filter(None, unescape(text).split("\n")):
        is_link = line[0] == _LINK_START and line[-1] == _LINK_END
        if is_link:
            line = line[1:-1]
        if not line.isprintable() or "  " in line:
            line = tidy(line.replace(_LINK_START, " ") if line[0] != _LINK_START else line)
        if (line := line.strip()) and line not in ("[", "]"):  # what is left of a button around a block
            add_line(line)
            add_block(
                Block(crc32(line.encode()), zone_of_links if is_link else zone, heading, hidden, is_link)
            )


def _mark(tree: HTMLTree, hidden: list[ElementNode]) -> None:
    marked = [(element, _OPENS_HIDDEN) for element in hidden]
    for element in tree.body.query_selector_all(_ZONES)[:] if tree.body else ():
        names = f"{element.tag} {element.id} {element.class_name}"
        if _FOOTER_NAME.search(names):
            marked.append((element, _OPENS_ZONE[Zone.FOOTER]))
        elif "footer" not in names:
            marked.append((element, _OPENS_ZONE[Zone.ASIDE if names.startswith("aside") else Zone.HEADER]))
    for element, mark in marked:
        opening, closing = tree.create_text_node(mark), tree.create_text_node(_CLOSES)
        assert opening is not None and closing is not None
        element.prepend(opening)
        element.append(closing)
