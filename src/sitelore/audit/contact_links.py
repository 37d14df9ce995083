"""Finds the call and mail links of a page that do not do what their text says."""

import re
from functools import lru_cache
from urllib.parse import unquote

from sitelore import packs
from sitelore.document.layout import tidy, unescape
from sitelore.document.urls import site_key
from sitelore.model.audit import ContactLink
from sitelore.model.document import Document
from sitelore.owner.spelling import mail_domain

_MAX_FAULTS = 5
_MAX_TEXT = 120
_STARTS = frozenset(("tel:", "Tel:", "TEL:", "call", "mail", "Mail", "MAIL"))
_MAILBOX = re.compile(r"[\w.+-]{1,64}@(?:[\w-]+\.)+[^\W\d_][\w-]+")
# Not one that ends in letters or stars: 1-800-555-HELP, or a number that is shown on a click.
_PRINTED_NUMBER = re.compile(r"\d(?:[ ().‐‑‒–—−/-]{0,4}+\d){6,}+(?!-[^\W\d]|[ -]?[*…Xx]|\.\.)")
_NO_NUMBER = re.compile(r"\d\d?\.\d\d ?[-–—] ?\d\d?\.\d\d|\d\d?\.\d\d?\.\d{4}|\d{4} ?[-–—] ?(?:19|20)\d\d")
_GLUED_LABEL = re.compile(r"(?<=[a-z])[A-Z][a-z-]+$")  # for screen readers, right after the address
_EXTENSION = re.compile(r"(?<=\d)\s*(?:[;,#]|[^\W\d])")
_SAMPLE_NUMBER = re.compile(r"0{7}$|1234567|(\d)\1{8}")
_TEMPLATE = re.compile(r"[{$]")  # a script fills it in
_COMPARED_DIGITS = 9  # before these stand the country's code or a trunk prefix, which may differ


def faulty_links(document: Document) -> tuple[ContactLink, ...]:
    anchors = {each: None for each in document.raw.anchors if each[0][:4] in _STARTS or "@" in each[1]}
    faults = filter(None, (_examine(href, text, document.language) for href, text in anchors))
    return tuple(dict.fromkeys(faults))[:_MAX_FAULTS]


def digits_of(number: str) -> str:
    return "".join(filter(str.isdigit, number.replace("(0)", "")))


def is_sample_number(number: str) -> bool:
    return _SAMPLE_NUMBER.search(digits_of(number)) is not None


@lru_cache(maxsize=1024)
def _examine(href: str, text: str, language: str) -> ContactLink | None:
    href, text = tidy(unquote(unescape(href[:500]))), tidy(unescape(text[:500]))
    scheme, _, target = href.partition(":")
    if _TEMPLATE.search(href):
        return None
    if scheme.lower() in ("tel", "callto"):
        fault = _call_fault(target, text)
    elif scheme.lower() == "mailto":
        fault = _mail_fault(target.lower(), _GLUED_LABEL.sub("", text).lower(), language)
    else:
        fault = "no-scheme" if _MAILBOX.fullmatch(text) and href.rpartition(":")[2] == text else ""
    return ContactLink(fault, href[:_MAX_TEXT], text[:_MAX_TEXT]) if fault else None


def _call_fault(target: str, text: str) -> str:
    dialled = digits_of(_EXTENSION.split(target)[0])
    printed = [digits_of(each) for each in _PRINTED_NUMBER.findall(text) if not _NO_NUMBER.fullmatch(each)]
    if not dialled:  # letters are an account's name
        return "empty" if text and not any(map(str.isalpha, target)) else ""
    if printed and not any(_is_same_number(dialled, each) for each in printed):
        return "other-number"
    return "sample" if is_sample_number(dialled) else ""


def _is_same_number(dialled: str, printed: str) -> bool:
    """The printed digits may go on, with an extension or a second number."""
    dialled, printed = (digits.lstrip("08") for digits in (dialled, printed))  # the trunk prefixes
    return dialled[-min(_COMPARED_DIGITS, len(printed)) :] in printed


def _mail_fault(target: str, text: str, language: str) -> str:
    if not target.strip():  # with a subject alone, it is a button that shares the page
        return "empty" if text else ""
    written = _MAILBOX.findall(target.partition("?")[0])
    printed = _MAILBOX.findall(text)
    if written and printed and not any(_plain(a).endswith(_plain(b)) for a in printed for b in written):
        return "other-mailbox"
    samples = packs.labelled("owner/words", "sample_mail", language=language)
    return "sample" if written and mail_domain(written[0]) in samples else ""


def _plain(address: str) -> str:
    mailbox, _, domain = address.partition("@")
    return f"{mailbox}@{site_key(domain)}"
