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


class ContactLink(Struct, frozen=True, array_like=True, gc=False):
    """A call or mail link that does not do what it says, or is "blind": it does not say what it dials."""

    fault: str  # other-number, other-mailbox, empty, sample, undiallable, no-scheme, no-tel or blind
    href: str
    text: str


class PageAudit(Struct, frozen=True, omit_defaults=True, gc=False):
    """What only a page's text can tell. An honest page has next to nothing here."""

    missing_words: tuple[str, ...] = ()  # the stems of its keywords tag that it has in no form
    hidden_text: str = ""  # the start of what it keeps from readers
    stuffed_text: str = ""  # the start of a line that is a heap of search phrases
    pointers: tuple[Pointer, ...] = ()
    hidden_link: str = ""  # the other site that its hidden text links to
    contact_links: tuple[ContactLink, ...] = ()
    noindex: str = ""  # the tag that keeps it out of search
    broken_json_ld: str = ""  # the place at which it stops being JSON
    incomplete_json_ld: tuple[tuple[str, str], ...] = ()  # a type, and the properties that it lacks
    unprinted: tuple[str, ...] = ()  # the owner's names and phones that its markup has and its text does not
    wrong_language: bool = False
    strange_description: bool = False  # its text has next to none of the description's words
    lead: str = ""  # of a home page: its first sentences, from which to propose a description
    old_tags: tuple[str, ...] = ()  # of a home page: those that the tags to paste would stand beside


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
    other_urls: list[str] = []  # the next few pages that have it


class AuditSummary(Struct, kw_only=True):
    """What an audit knows besides its findings."""

    pages: int = 0  # that it looked at
    gaps: list[str] = []  # what it could not check: keys of [gaps] in the wording
    title: str = ""  # proposed for the home page, where a finding asks for one
    description: str = ""  # likewise
    keywords: list[str] = []  # the home page's own, if nothing is wrong with them
    old_tags: list[str] = []  # what the home page has of the tags to paste
    unprinted: list[str] = []  # the profile's values that only a tag or a link gives, against the text
    since: str = ""  # the date of the look before, if it was compared
    mended: list[Finding] = []  # that look's findings that are gone
