"""Takes only a page's title and text, at a fifth of the cost of reading it."""

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from sitelore.document import decode
from sitelore.document.layout import tidy
from sitelore.document.limits import within_limits

# A site's frame is searched on its home page, and hidden text nowhere.
_LEFT_OUT = [
    'nav, body > header, footer, select, [hidden], [style*="display:none"], [style*="display: none"]'
]
_MAX_TITLE = 5000


def glance(html: bytes) -> tuple[str, list[str]]:
    tree = HTMLTree.parse(within_limits(decode(html).replace("</span><span", "</span> <span")))
    text = extract_plain_text(tree, list_bullets=False, alt_texts=False, skip_elements=_LEFT_OUT)
    return tidy(tree.title or "")[:_MAX_TITLE], list(filter(None, map(tidy, text.split("\n"))))
