"""Finds the string literals of JavaScript or JSON, each with the name that the code gives it.

Nothing is run and no tree is built: one pattern steps from string to string over comments and regular
expressions, and counts the brackets.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from sitelore.model.document import Zone

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
# A slash divides, unless it stands where a value is due.
_REGEX = (
    r"/(?:(?<=[(,=:\[!&|?;>]/)|(?<=[(,=:&|?] /)|(?<=return/)|(?<=return /))"
    r"(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*+\]?)++/?"
)
# A quote that is never closed takes its line with it, or each later one would search the line again.
_TOKEN = re.compile(rf"""{_STRING}|\{{|\}}|\[|\]|`|{_COMMENT}|{_REGEX}|"[^\n]*+|'[^\n]*+""", re.DOTALL)
_TEMPLATE_PART = re.compile(r"((?:[^`\\$]++|\\.|\$(?!\{))*+)(`|\$\{|\\?\Z)", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|u\{([\da-fA-F]{1,5})\}|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\n", "t": " ", "f": " ", "v": " ", "b": " ", "\n": ""}
_KEY_BACKWARDS = re.compile(r"""\s*[:=]\s*["']?([\w$-]+)""")
_BRACKET = re.compile(r"[\[\](){}]")
_LOOKS = {"footer": (Zone.FOOTER, 0)} | {f"h{level}": (Zone.MAIN, level) for level in range(1, 7)}
_REACH = 48
_MAX_DEPTH = 200


class Group(Struct, gc=False):
    """What stands between two brackets: an array, an object or a block of code."""

    start: int
    parent: "Group | None" = None
    is_array: bool = False
    size: int = 0  # how many literals and groups it holds itself
    template: list[str] | None = None  # the text so far of the template whose ${ opened it


class Literal(Struct, gc=False):
    text: str
    start: int
    end: int
    group: Group


class Elements:
    """Follows compiled markup, such as h("footer", …), to know a literal's footer or heading."""

    def __init__(self, code: str) -> None:
        self._code, self._position, self._depth = code, 0, 0
        self.last_tag = ""
        self.looks: tuple[Zone, int] | None = None  # the zone and the heading level

    def open(self, tag: Literal) -> None:
        self.last_tag = tag.text
        if (
            not self.looks
            and tag.text in _LOOKS
            and code_before(self._code, tag.start).rstrip()[-1:] in "(,:"
        ):
            self.looks, self._position, self._depth = _LOOKS[tag.text], tag.end, 0

    def step_to(self, literal: Literal) -> None:
        """An element ends with the call, the array or the object that names it."""
        for bracket in _BRACKET.findall(self._code, self._position, literal.start) if self.looks else ():
            self._depth += 1 if bracket in "([{" else -1
            if self._depth < 0:
                self.looks = None
        self._position = literal.end


def find_literals(code: str) -> Iterator[Literal]:
    group, depth, position = Group(0), 0, 0
    while token := _TOKEN.search(code, position):
        start, position = token.span()
        first = code[start]
        if first in "\"'":
            group.size += 1
            if position - start > 2 and code[position - 1] == first:
                yield Literal(_unescape(code[start + 1 : position - 1]), start, position, group)
        elif first in "{[":
            group.size += 1
            if depth < _MAX_DEPTH:
                group, depth = Group(start, group, first == "["), depth + 1
        elif first != "/":
            parts = [] if first == "`" else group.template
            if first != "`" and group.parent:
                start, group, depth = group.start, group.parent, depth - 1
            if parts is not None and (part := _TEMPLATE_PART.match(code, position)):
                parts.append(part[1])
                position = part.end()
                if part[2] == "${" and depth < _MAX_DEPTH:
                    group, depth = Group(start, group, template=parts), depth + 1
                else:
                    group.size += 1
                    yield Literal(_unescape(" ".join(parts)), start, position, group)


def key_at(code: str, start: int) -> str:
    """The property or variable to which the value at `start` is given, or ""."""
    key = _KEY_BACKWARDS.match(code_before(code, start)[::-1])
    return key[1][::-1] if key else ""


def code_before(code: str, start: int) -> str:
    return code[max(start - _REACH, 0) : start]


def _unescape(text: str) -> str:
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(_character, text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # joins the halves of a pair


def _character(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        return chr(int(digits, 16))
    return _ESCAPED.get(escape[4], escape[4])
