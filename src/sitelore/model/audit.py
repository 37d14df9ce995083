"""What an audit keeps of a page, and what it reports."""

from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning", "notice"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "notice")  # the gravest first
Verdict = Literal["absent", "supported", "partial", "misleading"]


class Pointer(Struct, frozen=True, array_like=True, gc=False):
    """A tag that names another page as this one's original or translation."""

    tag: str  # canonical, og:url or hreflang
    url: str


class PageAudit(Struct, frozen=True, omit_defaults=True, gc=False):
    """What only a page's text can tell. An honest page has next to nothing here."""

    missing_words: tuple[str, ...] = ()  # the stems of its keywords tag that it has in no form
    hidden_text: str = ""  # the start of what it keeps from readers
    stuffed_text: str = ""  # the start of a line that is a heap of search phrases
    pointers: tuple[Pointer, ...] = ()


class DeclaredKeywords(Struct, kw_only=True):
    verdict: Verdict = "absent"
    supported: list[str] = []
    unsupported: list[str] = []


class Finding(Struct, frozen=True, kw_only=True):
    code: str
    severity: Severity
    url: str  # the first page that has the fault
    pages: int = 1  # how many of the judged pages have it
    title: str = ""
    evidence: str = ""
    fix: str = ""
    details: dict[str, str] = {}  # what the three texts quote, so that they can be put in another language


class AuditSummary(Struct, kw_only=True, omit_defaults=True):
    """What an audit knows besides its findings."""

    pages: int = 0  # that it looked at
