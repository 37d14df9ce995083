"""Tells the text that a site's script would show from its code, and from its libraries' strings.

A bundle mixes the two, so a literal is taken only for a reason: it stands where a framework puts an
element's text, its key names a contact or a text, or it reads as a sentence or as part of an address.
Bare names are never taken from a long list, which is what keeps countries and time zones out.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from html import unescape
from urllib.parse import unquote

from msgspec import Struct

from sitelore import packs
from sitelore.document.layout import lay_out, parse_html, tidy
from sitelore.document.scripts.embedded import inline_code
from sitelore.document.scripts.literals import Elements, Group, Literal, code_before, find_literals, key_at
from sitelore.language.spelling import fold
from sitelore.model.document import Zone
from sitelore.model.errors import SiteloreError

_LONG_LIST = 30
_ANCESTORS = 6  # whose keys and sizes tell of a literal
_NESTING = 3  # of JSON within strings
_NEIGHBOUR = 120  # characters of code between two lines of one address
_RECORD = 16  # the parts of an address are this few literals from its street, keys included
_MAX_PART = 250
_MAX_LITERAL = 100_000
_SENTENCE_WORDS = 5
_MAX_COSTLY = 5000  # pieces of HTML and addresses in parts, in one script
_ADDRESS_PARTS = ("street", "house", "rest", "postcode", "city", "region")

_KEY_WORD = re.compile(r"[A-Z]?[a-z]+\d?|[A-Z]+(?![a-z])\d?")
_IS_KEY = re.compile(r"\s*:")
_FILE = re.compile(r"(?:\.{1,2}/|[\w/@~])[\w./@~{}:-]{0,200}\.(?:m?js|jsx|json|html?)(?:\?[\w=.&-]*)?")
_LINK = re.compile(r"(?:tel:|mailto:|https?://|/(?!/))\S[^\n]{0,1000}")
_WORDS = re.compile(r"[^ @]*[ @]|[A-Z][a-z-]+$|\+")  # and not one identifier
_SOMETHING = re.compile(r"[^\W\d_]{3}|\d")
_OPENS_BLOCK = re.compile(r"\s*(?:[);]|>=|esle|yrt)")  # the code before it, backwards
# JSON, or the numbered rows of it that Next.js streams.
_JSON = re.compile(r'\s*(?:\w{1,8}:[A-Z]{0,2})?[\[{][\s\[{]*"|[^\n]*\n\w{1,8}:[A-Z]{0,2}[\[{]')
_HTML = re.compile(r"</[a-zA-Z][\w-]*>|<(?:br|p|div|span|a|iframe)[\s/>]")
_BLANK = re.compile(r"\{\{[^{}]{0,80}\}\}|\{\w{1,30}\}")
# Operators, identifiers, URLs, styles, SVG paths, time zones, date formats and lists of classes.
_CODE = re.compile(
    r"[{}\\^`=<>$]|\w_\w|\w\(\)|%[sd]|\b[a-z]{2,}[A-Z][a-z]|://|\d(?:px|r?em|deg|ms|v[hw]|fr)\b|[a-z]\(\W?\w"
    r"|^[#/]|^[Mm] ?[\d.-]+[ ,-]|\b(?:UTC|GMT)|\[\w+\]|\w\|\w|\b(?:YYYY|MMM|HH:mm)"
    r"|\b[a-z]+-[a-z\d]+ [a-z]+-[a-z\d]"
)
_THROWN = re.compile(r"(?:(?:Error|Exception|\b(?:warn\w*|error|log|assert|invariant))\(|throw)[^;{}\[\]]*$")
# After a tag and its attributes, as in h("p", null, TEXT), or after an index, as in Angular's text(3, TEXT).
_ELEMENT_ARGUMENT = re.compile(r"(?:null|\}|\(\d+),\s*$")
_HOUSE = re.compile(r"(?<![\w:/-])(?<!\d\.)\d{1,6}[^\W\d]?(?![\w%:]|\.\d)")
_LONG_WORD = re.compile(r"[^\W\d_]{3}")
_PHONE = re.compile(r"\+\d[\d ().-]{9,18}\d")
_NUMBER = re.compile(r"""(\w+)["']?\s*:\s*(\d{1,6})(?![\w.])""")


class Found(Struct):
    lines: list[str] = []
    looks: dict[str, tuple[Zone, int]] = {}  # the zone and the heading level of those that have one
    addresses: list[str] = []  # those of the lines that a key calls an address
    links: list[str] = []  # as they are written
    files: list[str] = []  # the scripts and JSON that it names
    spent: int = 0

    def may_spend(self) -> bool:
        self.spent += 1
        return self.spent <= _MAX_COSTLY


def find_text(code: str) -> Found:
    found = Found()
    _Sifter(code, found, _NESTING).sift()
    return found


def _add_html(html: str, found: Found, nesting: int) -> None:
    try:
        tree = parse_html(html)
    except SiteloreError:  # past a limit, which must not cost the page
        return
    layout = lay_out(tree, [])
    lines = (tidy(_BLANK.sub("", line)) for line in layout.lines)
    found.lines += [
        line for line in lines if _says_something(line) and ">" not in line and not _is_sample(line)
    ]
    found.looks |= {
        line: (block.zone, block.heading)
        for line, block in zip(layout.lines, layout.blocks, strict=True)
        if block.heading or block.zone == Zone.FOOTER
    }
    found.links += [unescape(href) for href, _ in layout.anchors if href]
    if "<iframe" in html and tree.body:
        found.links += [frame["src"] for frame in tree.body.query_selector_all("iframe[src]")[:]]
    if "<script" in html and tree.document and nesting:  # a whole page, packed into a string
        for _, code in inline_code(tree.document.query_selector_all("script")[:]):
            _Sifter(code, found, nesting - 1).sift()


class _Sifter:
    def __init__(self, code: str, found: Found, nesting: int) -> None:
        self._code, self._found, self._nesting = code, found, nesting
        self._literals = list(find_literals(code))  # all first, so that the sizes of groups are known
        self._in_addresses: set[int] = set()  # the starts of the literals that are parts of one
        self._elements = Elements(code)
        self._passed_over = "", 0  # the last name that was not taken, and its end
        self._address_end = -_NEIGHBOUR

    def sift(self) -> None:
        found = self._found
        for index, literal in enumerate(self._literals):
            text = unquote(literal.text) if literal.text.startswith("%3C") else literal.text
            self._elements.step_to(literal)
            if text.isascii() and text.isalnum() and text.islower() and text[0].isalpha():
                self._elements.open(literal)
            elif _FILE.fullmatch(text):
                (found.links if ".htm" in text else found.files).append(text)
            elif _JSON.match(text):
                if self._nesting and not self._is_disowned(literal):
                    _Sifter(text, found, self._nesting - 1).sift()
            elif "<" in text and _HTML.search(text):
                if not self._is_disowned(literal) and found.may_spend():
                    _add_html(text, found, self._nesting)
            elif _LINK.fullmatch(text):
                if self._is_link(literal) and not self._is_disowned(literal):
                    found.links.append(text)
            elif (
                len(text) < _MAX_LITERAL
                and literal.start not in self._in_addresses
                and not self._is_key(literal)
            ):
                self._sift_words(index, literal)

    def _sift_words(self, index: int, literal: Literal) -> None:
        text, label = literal.text, self._label_of(literal)
        if label == "street" and self._found.may_spend() and (address := self._address_around(index)):
            if not (_is_sample(address) or self._is_disowned(literal)):
                self._found.addresses.append(address)
                self._take(address, literal)
        elif label in ("shown", "contact") or not text.isascii() or _WORDS.match(text):
            for line in text.split("\n"):
                self._sift_line(tidy(unescape(_BLANK.sub("", line))), label, literal)

    def _sift_line(self, line: str, label: str, literal: Literal) -> None:
        if not (_says_something(line) and _is_for_people(line)) or (label != "shown" and _CODE.search(line)):
            return
        if not self._is_wanted(line, label, literal):
            if not self._is_in_long_list(literal.group):
                self._passed_over = line, literal.end
        elif not (
            _is_sample(line)
            or self._is_disowned(literal)
            or _THROWN.search(code_before(self._code, literal.start))
            or (_listed("jargon").fullmatch if label == "shown" else _listed("jargon").search)(fold(line))
        ):
            self._take(line, literal)

    def _is_wanted(self, line: str, label: str, literal: Literal) -> bool:
        group, before = literal.group, code_before(self._code, literal.start).rstrip()
        if label == "shown" or _ELEMENT_ARGUMENT.search(before):
            return self._elements.last_tag != "option"
        if _may_be_address(line):
            return True
        if label in ("contact", "street") or _PHONE.fullmatch(line):
            return not self._is_in_long_list(group if group.is_array else group.parent)
        is_listed = self._is_in_long_list(group)
        # Libraries speak English, and put their messages together in code.
        if _is_sentence(line) and (group.is_array or before.endswith(":") or not line.isascii()):
            return not is_listed or line.endswith((".", "!", "?")) or line.count(" ") > 2 * _SENTENCE_WORDS
        is_near_address = literal.start - self._address_end < _NEIGHBOUR
        return not is_listed and (is_near_address or (label == "text" and " " in line))

    def _take(self, line: str, literal: Literal) -> None:
        """The town may stand in a literal of its own, before the street or after it."""
        name, end = self._passed_over
        if _may_be_address(line):
            self._address_end = literal.end
            if name and literal.start - end < _NEIGHBOUR and name not in line and not _is_sample(name):
                self._found.lines.append(name)
        self._found.lines.append(line)
        if looks := self._elements.looks:
            self._found.looks[line] = looks
        self._passed_over = "", 0

    def _address_around(self, index: int) -> str:
        """The address whose street is this literal, with the parts that stand beside it under their keys."""
        street = self._literals[index]
        near = self._literals[max(index - _RECORD, 0) : index + _RECORD]
        siblings = [each for each in near if each.group is street.group]
        siblings.sort(key=lambda each: -abs(each.start - street.start))
        literals = {_label(key_at(self._code, each.start)): each for each in siblings} | {"street": street}
        span = slice(min(each.start for each in siblings), max(each.end for each in siblings) + _NEIGHBOUR)
        parts = {_label(key): number for key, number in _NUMBER.findall(self._code[span].partition("}")[0])}
        parts |= {
            label: tidy(each.text[:_MAX_PART].strip().replace("\n", ", ")) for label, each in literals.items()
        }
        if address := _written_out(*(parts.get(part, "") for part in _ADDRESS_PARTS)):
            self._in_addresses.update(literals[part].start for part in _ADDRESS_PARTS if part in literals)
        return address

    def _label_of(self, literal: Literal) -> str:
        key = key_at(self._code, literal.start)
        return _label(key or (key_at(self._code, literal.group.start) if literal.group.is_array else ""))

    def _is_key(self, literal: Literal) -> bool:
        is_followed = _IS_KEY.match(self._code, literal.end)
        return bool(is_followed) and not code_before(self._code, literal.start).rstrip().endswith("?")

    def _is_link(self, literal: Literal) -> bool:
        if literal.text.startswith(("tel:", "mailto:")):
            return True
        key = key_at(self._code, literal.start)  # it may name a network, as in vk: "https://vk.com/…"
        return _label(key) == "link" or (len(key) > 1 and f"{key.lower()}." in literal.text[:30])

    def _is_disowned(self, literal: Literal) -> bool:
        """Whether a key calls it code, a sample, or somebody else's."""
        above = (_label(key_at(self._code, group.start)) for group in self._data_around(literal.group))
        return self._label_of(literal) in ("code", "disowned") or "disowned" in above

    def _is_in_long_list(self, group: Group | None) -> bool:
        return any(each.size > _LONG_LIST for each in self._data_around(group))

    def _data_around(self, group: Group | None) -> Iterator[Group]:
        """The group and those that hold it, as far as they are arrays and objects."""
        for _ in range(_ANCESTORS):
            if not (group and group.parent) or (
                not group.is_array and _OPENS_BLOCK.match(code_before(self._code, group.start)[::-1])
            ):
                return
            yield group
            group = group.parent


def _written_out(street: str, house: str, rest: str, postcode: str, city: str, region: str) -> str:
    """ "" unless the parts make an address: a form's labels have the same keys."""
    has_postcode = any(map(str.isdigit, postcode))
    if not _is_for_people(street) or _CODE.search(street):
        return ""
    if not (_HOUSE.search(f"{street} {house}") or (city and has_postcode)):
        return ""
    if "," in street:  # it may be whole already
        house, rest, postcode, city, region = (
            "" if each in street else each for each in (house, rest, postcode, city, region)
        )
    postcode = postcode if has_postcode else ""
    town = f"{city}, {region} {postcode}" if region else f"{postcode} {city}"
    return ", ".join(filter(None, (each.strip(" ,") for each in (f"{street} {house}", rest, town))))


@lru_cache(maxsize=4096)
def _label(key: str) -> str:
    """What scripts/keys.txt says of a key, or of its end: "officeAddress" is an address."""
    words, labels = [word.lower() for word in _KEY_WORD.findall(key)], _key_labels()
    if "disowned" in map(labels.get, words):
        return "disowned"
    return next(filter(None, (labels.get("".join(words[start:])) for start in range(len(words)))), "")


@cache
def _key_labels() -> dict[str, str]:
    return {key: label for label, *keys in packs.entries("scripts/keys", language=None) for key in keys}


@cache
def _listed(name: str) -> re.Pattern[str]:
    phrases = sorted(map(fold, packs.words(f"scripts/{name}", language=None)))
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, phrases))})(?!\w)")


def _is_for_people(line: str) -> bool:
    """Code is written in small ASCII letters."""
    if not line.isascii():
        return any(map(str.isalnum, line))
    return line != line.lower() or "@" in line[1:] or sum(map(str.isdigit, line)) > len(line) / 2 > 2


def _says_something(line: str) -> bool:
    return bool(_SOMETHING.search(line))


def _is_sample(line: str) -> bool:
    return bool(_listed("samples").search(fold(line)))


def _is_sentence(line: str) -> bool:
    words = line.split()
    return len(words) >= _SENTENCE_WORDS and sum(map(str.islower, words)) * 3 >= len(words)


def _may_be_address(line: str) -> bool:
    return line != line.lower() and bool(_HOUSE.search(line)) and bool(_LONG_WORD.search(line))
