"""Lays a page out in lines, as a browser would, and picks up its links and tags on the way.

It walks the HTML that the parser writes back, not the tree: a Python object for each node costs
more than all the rest of a scan. That HTML is balanced, and in it "<" and ">" stand only for
tags, comments and the insides of a few raw elements.
"""

import re
from collections.abc import Iterator
from html import unescape
from zlib import crc32

from msgspec import Struct

from sitelore.document.context import PLAIN, Context, context_within
from sitelore.model.document import Block, Zone

_INLINE, _BLOCK, _LINK, _BREAK, _IMAGE, _TAG, _RAW = range(7)
_KINDS = {
    name: kind
    for kind, names in {
        _BLOCK: """address article aside blockquote body button caption center dd details dialog div dl dt
            fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header label legend li main marquee
            menu nav ol p pre section summary table td th tr ul""",
        _LINK: "a",
        _BREAK: "br hr",
        _IMAGE: "img",
        _TAG: "area base basefont bgsound col embed frame input keygen link meta param source track wbr",
        _RAW: "iframe noembed noframes script select style svg template textarea title xmp",
    }.items()
    for name in names.split()
}
_COMMENT_OR_DOCTYPE = "!"
_ATTRIBUTE = re.compile(r'([^\s=]+)="([^"]*)"')
_INVISIBLE_CHARACTERS = re.compile(
    "[\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ue000-\uf8ff\ufeff]"
)


class Layout(Struct):
    lines: list[str] = []
    blocks: list[Block] = []
    anchors: list[tuple[str, str]] = []  # href and text
    tags: list[tuple[str, str, str]] = []  # name, attributes and content of meta, script, frame and the like


def attributes(tag: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in _ATTRIBUTE.findall(tag)}


def tidy(text: str) -> str:
    if "&" in text:
        text = text.replace("&nbsp;", " ")
        text = unescape(text) if "&" in text else text
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_INVISIBLE_CHARACTERS.sub("", text).split())


def lay_out(html: str) -> Layout:
    layout = Layout()
    pieces = iter(html.split("<"))
    next(pieces)
    context = PLAIN
    open_elements: list[tuple[int, Context]] = []
    runs: list[str] = []  # of the line under way
    unlinked = False  # whether the line has words outside links
    href, anchor_text = None, ""

    def end_line() -> None:
        nonlocal unlinked
        if line := tidy("".join(runs)):
            zone = context.zone or (Zone.MAIN if unlinked or context.heading else Zone.MENU)
            layout.lines.append(line)
            layout.blocks.append(Block(crc32(line.encode()), zone, context.heading, context.hidden))
        runs.clear()
        unlinked = False

    for piece in pieces:
        tag, _, text = piece.partition(">")
        if tag[:1] == "/":
            if not open_elements:
                continue
            kind, outer = open_elements.pop()
            if runs and (kind == _BLOCK or outer is not context):
                end_line()
            if kind == _LINK and href is not None:
                layout.anchors.append((href, anchor_text))
                href = None
            context = outer
        elif tag[:1] == _COMMENT_OR_DOCTYPE:
            text = _after_comment(piece, pieces)
        else:
            name, _, rest = tag.partition(" ")
            kind = _KINDS.get(name, _INLINE)
            if kind <= _LINK:
                open_elements.append((kind, context))
                inner = context_within(context, name, rest) if kind == _BLOCK or "style=" in rest else context
                if runs and (kind == _BLOCK or inner is not context):
                    end_line()
                context = inner
                if kind == _LINK and 'href="' in rest:
                    href, anchor_text = f" {rest}".partition(' href="')[2].partition('"')[0], ""
                    if runs:
                        runs.append(" ")
            elif kind == _BREAK:
                if runs:
                    end_line()
            elif kind == _IMAGE:
                if href is not None and not anchor_text:
                    anchor_text = rest.partition('alt="')[2].partition('"')[0]
            elif kind == _TAG:
                layout.tags.append((name, rest, ""))
            else:
                content, text = _raw_content(name, text, pieces)
                layout.tags.append((name, rest, content))
        if not text:
            continue
        if text.isspace():
            if runs:
                runs.append(" ")
            continue
        if runs and _starts_a_word(runs[-1][-1], text[0], tag):
            runs.append(" ")
        runs.append(text)
        if href is not None:
            anchor_text += f" {text}"
        elif len(text) > 3:  # shorter runs are the bars and dots between a menu's links
            unlinked = True
    end_line()
    return layout


def _starts_a_word(before: str, after: str, tag: str) -> bool:
    """Whether two runs that touch are two words, which a style sheet parts, or one word split by a tag."""
    if not (before.isalnum() or before == ")"):
        return False
    if after.isdigit():
        return not before.isdigit() or "class=" in tag
    return after in "+(" or (after.isupper() and not before.isupper())


def _after_comment(piece: str, pieces: Iterator[str]) -> str:
    while piece.startswith("!--") and "-->" not in piece:
        piece = "!--" + next(pieces, "-->")
    return piece.partition("-->")[2]


def _raw_content(name: str, first: str, pieces: Iterator[str]) -> tuple[str, str]:
    """What stands inside the element, and the text after it."""
    content, closing = [first], f"/{name}>"
    for piece in pieces:
        if piece.startswith(closing):
            return "<".join(content), piece[len(closing) :]
        content.append(piece)
    return "<".join(content), ""
