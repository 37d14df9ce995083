"""Opens an XLSX file as the XML parts that it is, for what a reader of values does not tell."""

import posixpath
import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

Element = Any  # lxml's
Position = tuple[int, int]  # a row and a column, from 0
MAIN_PART = "xl/workbook.xml"
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)


class Package:
    def __init__(self, content: bytes) -> None:
        self.archive = ZipFile(BytesIO(content))
        self.opened: dict[str, Element] = {}
        self.workbook = self.part(MAIN_PART)
        targets = self.targets(MAIN_PART)
        sheets = self.workbook.iterfind("{*}sheets/{*}sheet")
        self.sheets = {sheet.get("name"): targets.get(relation_of(sheet), "") for sheet in sheets}
        self.styles = next((name for name in targets.values() if name.endswith("styles.xml")), None)

    def part(self, name: str) -> Element:
        if name not in self.opened:
            self.opened[name] = parse_xml(self.archive.read(name))
        return self.opened[name]

    def targets(self, name: str) -> dict[str, str]:
        """The parts and the URLs that a part refers to, by their ids."""
        folder, file = posixpath.split(name)
        if (listing := f"{folder}/_rels/{file}.rels") not in self.archive.namelist():
            return {}
        return {
            each.get("Id"): each.get("Target", "")
            if each.get("TargetMode") == "External"
            else posixpath.normpath(posixpath.join(folder, unquote(each.get("Target", "")))).lstrip("/")
            for each in parse_xml(self.archive.read(listing))
        }

    def links(self, sheet: str, height: int, width: int) -> Iterator[tuple[Position, str]]:
        """Each cell with a hyperlink. A link over a range is cut to the given size."""
        if not re.search(b"[<:]hyperlink |HYPERLINK", self.archive.read(name := self.sheets[sheet])):
            return
        targets = self.targets(name)
        for link in self.part(name).iterfind("{*}hyperlinks/{*}hyperlink"):
            if url := targets.get(relation_of(link)):
                (top, left), (bottom, right) = corners(link.get("ref"))
                for row in range(top, min(bottom + 1, height)):
                    yield from (((row, column), url) for column in range(left, min(right + 1, width)))
        for formula in self.part(name).iter("{*}f"):
            if (match := _LINK_FORMULA.search(formula.text or "")) and (at := formula.getparent().get("r")):
                yield corners(at)[0], match[1]

    def padded_numbers(self, sheet: str) -> Iterator[tuple[Position, int]]:
        """Each cell whose format shows leading zeros, as a tax number's may, and how many digits it shows."""
        if not self.styles:
            return
        styles = self.part(self.styles)
        codes = {each.get("numFmtId"): each.get("formatCode") for each in styles.iter("{*}numFmt")}
        shown = enumerate(codes.get(each.get("numFmtId"), "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
        if digits := {str(style): len(code) for style, code in shown if re.fullmatch("00+", code)}:
            for cell in self.part(self.sheets[sheet]).iter("{*}c"):
                if cell.get("s") in digits and cell.get("r"):
                    yield corners(cell.get("r"))[0], digits[cell.get("s")]


def parse_xml(content: bytes) -> Element:
    from lxml import etree

    try:
        return etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True))
    except etree.XMLSyntaxError as error:
        raise ValueError(error) from error


def relation_of(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith("}id")), "")


def corners(reference: str) -> tuple[Position, Position]:
    """The first and the last cell of "B2:D9", or twice that of "B2"."""
    found = [(int(row) - 1, column_index(letters)) for letters, row in _REFERENCE.findall(reference)]
    return found[0], found[-1]


def column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1
