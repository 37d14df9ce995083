"""Where an answer was read."""

from msgspec import Struct

from sitelore.model.message import Message


class Evidence(Struct, frozen=True):
    kind: str
    quote: str
    url: str = ""
    date: str = ""  # of the capture, as YYYY-MM-DD
    origin: str = ""
    quote_code: Message | None = None  # where the quote is sitelore's own words, and not a page's
    source: str = ""  # the embedded data or the script file that holds the quote, if the page's text does not
