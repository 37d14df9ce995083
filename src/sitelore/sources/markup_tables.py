"""Reads the HTML and the XML that many programs export under the name of an Excel file."""

import re
from collections.abc import Iterator

from sitelore.document import decode
from sitelore.sources.xlsx import Element, parse_xml

_EXCEL_XML = "{urn:schemas-microsoft-com:office:spreadsheet}"
_MOST_SPANNED = 1000


class Linked(str):
    """A cell's text that is a hyperlink."""

    url: str

    def __new__(cls, text: str, url: str = "") -> "Linked":
        linked = super().__new__(cls, text)
        linked.url = url
        return linked


def read_markup_tables(content: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each table's name and rows."""
    if re.search(rb"<(?:\w+:)?Workbook\b", content[:2000].replace(b"\0", b"")):
        for sheet in parse_xml(content.lstrip()).iter(f"{_EXCEL_XML}Worksheet"):
            yield sheet.get(f"{_EXCEL_XML}Name", ""), map(_xml_cells, sheet.iter(f"{_EXCEL_XML}Row"))
        return
    from lxml import etree

    page = etree.fromstring(decode(content).encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if page is not None:
        etree.strip_elements(page, "script", "style", with_tail=False)
        for element in page.iter("br", "p", "div", "li"):
            element.tail = f" {element.tail or ''}"
        # A table around another one only lays out the page.
        yield from (("", _html_rows(table)) for table in page.xpath("//table[not(.//table)]"))


def _html_rows(table: Element) -> Iterator[list[str]]:
    """A merged cell's text stands in its first place only, as in a spreadsheet."""
    covered: dict[int, int] = {}  # by column: the last row that a cell from above reaches
    for number, row in enumerate(table.iter("tr")):
        cells: list[str] = []
        for cell in row.iter("td", "th"):
            while covered.get(len(cells), -1) >= number:
                cells.append("")
            text = " ".join("".join(cell.itertext()).split())
            width, height = _number(cell, "colspan", 1), _number(cell, "rowspan", 1)
            covered |= dict.fromkeys(range(len(cells), len(cells) + width), number + height - 1)
            link = cell.find(".//a[@href]")
            cells += [text if link is None else Linked(text, link.get("href")), *[""] * (width - 1)]
        yield cells


def _xml_cells(row: Element) -> list[str]:
    cells: list[str] = []
    for cell in row.iter(f"{_EXCEL_XML}Cell"):
        cells += [""] * (_number(cell, f"{_EXCEL_XML}Index", 0) - 1 - len(cells))
        text = "".join(part for data in cell.iterfind("{*}Data") for part in data.itertext())
        cells.append(Linked(text, url) if (url := cell.get(f"{_EXCEL_XML}HRef")) else text)
        cells += [""] * _number(cell, f"{_EXCEL_XML}MergeAcross", 0)
    return cells


def _number(element: Element, attribute: str, least: int) -> int:
    text = element.get(attribute, "").strip()
    return max(least, min(int(text[:9]), _MOST_SPANNED)) if text.isdecimal() else least
