"""What a source yields: pages, redirects, and the records that it passed over."""

from msgspec import Struct

MAX_PAGE_BYTES = 20 * 2**20


class Page(Struct, frozen=True):
    """One capture of an HTML page."""

    url: str
    html: bytes
    captured: int = 0  # Unix time; 0 when unknown
    origin: str = ""  # where the bytes came from: a path, or "archive#offset"
    site: str = ""  # only where the URL cannot tell: for saved files with no host


class Redirect(Struct, frozen=True):
    url: str
    target: str  # absolute
    captured: int = 0


class Skip(Struct, frozen=True):
    """A record that gave no page."""

    reason: str  # one of a few fixed phrases, so that skips can be counted
    origin: str
    damaged: bool = False  # False for what is simply not content: an image, an error page


Record = Page | Redirect | Skip
