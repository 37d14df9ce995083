"""What a source yields: pages, what it found in their place, and the records that it passed over."""

from msgspec import Struct

from sitelore.model.errors import SiteloreError

MAX_PAGE_BYTES = 20 * 2**20
TEXT_ONLY = b"<html data-text-only>"  # begins a page that was made of plain text


class Page(Struct, frozen=True):
    """One capture of an HTML page."""

    url: str
    html: bytes
    captured: int = 0  # Unix time; 0 when unknown
    origin: str = ""  # where the bytes came from: a path, or "archive#offset"
    site: str = ""  # only where the URL cannot tell: for saved files with no host
    key: str | None = None  # likewise: for a saved file, which may share its URL with another
    files: tuple[tuple[str, bytes], ...] = ()  # the URL and bytes of each of its `wanted_files` so far

    def __post_init__(self) -> None:
        for name, kind in (("url", str), ("html", bytes), ("captured", int)):
            if not isinstance(value := getattr(self, name), kind):
                advice = "; use text.encode(), or sitelore.scan_html" if name == "html" else ""
                raise SiteloreError(
                    f"Page: {name} must be {kind.__name__}, not {type(value).__name__}{advice}"
                )


class Listed(Struct, frozen=True):
    """A capture of a page whose body has not been read. Its origin tells where to find it."""

    url: str
    captured: int
    origin: str  # an index adds the record's length: "archive#offset+length"
    site: str = ""
    key: str | None = None
    digest: int = 0  # 0 when unknown


class Script(Struct, frozen=True):
    """A script or a JSON file, which may hold the text of a page that is empty without it."""

    url: str
    captured: int
    origin: str
    body: bytes | None = None  # None if it has not been read
    site: str = ""


class Revisit(Struct, frozen=True):
    """An archive's word that a page was the same as when it was last captured."""

    url: str
    captured: int


class Redirect(Struct, frozen=True):
    """An answer that leads to another page. The page that was at this URL is gone."""

    url: str
    target: str  # absolute
    captured: int = 0


class Gone(Struct, frozen=True):
    """A URL that no longer has its page."""

    url: str
    captured: int = 0
    is_dead: bool = True  # it answered 404 or 410, and did not lead to another page


class Snapshot(Struct, frozen=True):
    """All the saved pages of one site in a folder, or a lone file. It comes before those pages.

    They share its date, which is that of the newest: a copy's files keep the times of their last change.
    """

    site: str
    paths: tuple[str, ...]  # of its folders, or of the file
    captured: int
    pages: frozenset[tuple[str, int | None]]  # each one's key and digest; None for a file that is unreadable
    is_whole_site: bool


class Skip(Struct, frozen=True):
    """A record that gave no page."""

    reason: str  # one of a few fixed phrases, so that skips can be counted
    origin: str
    damaged: bool = False  # False for what is simply not content: an image, an error page


Record = Page | Listed | Script | Revisit | Redirect | Gone | Snapshot | Skip
